//! Turns `locales/*.toml` into one function for each string, so that a missing string or
//! placeholder fails the build, and an unused one fails the lints.

use std::{collections::BTreeSet, env, error::Error, fmt::Write, fs, path::Path};

use toml::{Table, Value};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    println!("cargo::rerun-if-changed=locales");
    let mut locales = Vec::new();
    for entry in fs::read_dir("locales")? {
        let path = entry?.path();
        let code = path.file_stem().and_then(|stem| stem.to_str()).ok_or("bad locale name")?;
        locales.push((code.to_owned(), fs::read_to_string(&path)?.parse::<Table>()?));
    }
    locales.sort_by_key(|(code, _)| (code != "en", code.clone()));
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("languages.rs"), languages(&locales)?)?;
    Ok(fs::write(Path::new(&out).join("say.rs"), functions(texts(&locales[0].1)?)?)?)
}

fn texts(locale: &Table) -> Outcome<&Table> {
    Ok(locale.get("text").and_then(Value::as_table).ok_or("no [text]")?)
}

/// One string, or the strings of a list.
fn strings(value: &Value) -> Vec<&str> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(Value::as_str).collect()
}

fn placeholders(text: &str) -> Vec<&str> {
    let mut names: Vec<&str> = Vec::new();
    for (name, _) in text.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

fn languages(locales: &[(String, Table)]) -> Outcome<String> {
    fn outline(value: &Value) -> Vec<BTreeSet<&str>> {
        strings(value).into_iter().map(|text| placeholders(text).into_iter().collect()).collect()
    }
    let english = texts(&locales[0].1)?;
    let mut source = String::from("&[");
    for (code, locale) in locales {
        let own = texts(locale)?;
        let differs = |key: &&String| english.get(*key).map(outline) != own.get(*key).map(outline);
        if let Some(key) = english.keys().chain(own.keys()).find(differs) {
            return Err(
                format!("{code}.toml: `{key}` is missing, or does not match en.toml").into()
            );
        }
        write!(source, "Language {{ code: {code:?}, ")?;
        for field in ["name", "digits", "separator", "later_groups"] {
            write!(
                source,
                "{field}: {}, ",
                locale.get(field).ok_or(format!("{code}: no {field}"))?
            )?;
        }
        write!(source, "texts: &{:?} }},", own.values().flat_map(strings).collect::<Vec<_>>())?;
    }
    Ok(source + "]")
}

fn functions(english: &Table) -> Outcome<String> {
    let (mut source, mut at) = (String::new(), 0);
    for (key, value) in english {
        let count = strings(value).len();
        let names = value.as_str().map(placeholders).unwrap_or_default();
        let signature_and_body = if value.is_array() {
            format!("(index: usize) -> &'static str {{ text({at} + index % {count}) }}")
        } else if names.is_empty() {
            format!("() -> &'static str {{ text({at}) }}")
        } else {
            let list = |item: fn(&&str) -> String| names.iter().map(item).collect::<String>();
            let arguments = list(|name| format!("{name}: impl AsRef<str>,"));
            let pairs = list(|name| format!("({name:?}, {name}.as_ref()),"));
            format!("({arguments}) -> String {{ fill(text({at}), &[{pairs}]) }}")
        };
        writeln!(source, "pub fn {key}{signature_and_body}")?;
        at += count;
    }
    Ok(source)
}
