//! Turns `locales/*.toml` into one function for each string, so that a missing string, variant or
//! placeholder fails the build, and an unused string fails the lints.

use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    error::Error,
    fmt::Write,
    fs,
    path::Path,
};

use toml::{Table, Value};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// A locale's entries by table and name. The table is `text`, or else an enum of the protocol.
type Entries<'a> = BTreeMap<(&'a str, &'a str), &'a Value>;

fn main() -> Outcome<()> {
    println!("cargo::rerun-if-changed=locales");
    // With these, crates/bundle can move parts of the code into files of their own.
    println!("cargo::rustc-link-arg-bins=--emit-relocs");
    let mut locales = Vec::new();
    for entry in fs::read_dir("locales")? {
        let path = entry?.path();
        let code = path.file_stem().and_then(|stem| stem.to_str()).ok_or("bad locale name")?;
        locales.push((code.to_owned(), fs::read_to_string(&path)?.parse::<Table>()?));
    }
    locales.sort_by_key(|(code, _)| (code != "en", code.clone()));
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("languages.rs"), languages(&locales)?)?;
    Ok(fs::write(Path::new(&out).join("say.rs"), functions(&entries(&locales[0].1))?)?)
}

fn entries(locale: &Table) -> Entries<'_> {
    let mut entries = Entries::new();
    for (table, contents) in locale {
        for (name, value) in contents.as_table().into_iter().flatten() {
            entries.insert((table, name), value);
        }
    }
    entries
}

/// The strings of one entry, each with its variant if it has one.
fn strings(value: &Value) -> Vec<(&str, &str)> {
    match value {
        Value::Table(variants) => variants
            .iter()
            .filter_map(|(variant, text)| Some((variant.as_str(), text.as_str()?)))
            .collect(),
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        single => single.as_str().map(|text| ("", text)).into_iter().collect(),
    }
}

/// In order of first appearance.
fn placeholders(text: &str) -> Vec<&str> {
    let mut names: Vec<&str> = Vec::new();
    for (name, _) in text.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// What every translation of an entry must have in common.
fn outline<'a>(value: &&'a Value) -> Vec<(&'a str, BTreeSet<&'a str>)> {
    let outline = |(variant, text)| (variant, placeholders(text).into_iter().collect());
    strings(value).into_iter().map(outline).collect()
}

fn languages(locales: &[(String, Table)]) -> Outcome<String> {
    let english = entries(&locales[0].1);
    let mut source = format!("pub static LANGUAGES: [Language; {}] = [", locales.len());
    let mut files = String::new();
    for (code, locale) in locales {
        let own = entries(locale);
        let differs = |key: &&_| english.get(*key).map(outline) != own.get(*key).map(outline);
        if let Some((table, name)) = english.keys().chain(own.keys()).find(differs) {
            return Err(format!("{code}.toml: `{table}.{name}` does not match en.toml").into());
        }
        write!(source, "Language {{ code: {code:?}, ")?;
        for field in ["name", "digits", "separator", "later_groups", "bikram_first"] {
            let value = locale.get(field).ok_or(format!("{code}.toml has no `{field}`"))?;
            write!(source, "{field}: {value}, ")?;
        }
        let texts = own.into_values().flat_map(strings).map(|(_, text)| text);
        let texts = Vec::from_iter(texts).join("\t");
        let fetch = if code == "en" {
            "Some(\"\")".into()
        } else {
            writeln!(
                files,
                "#[wasm_split_helpers::wasm_split(language_{code}, fallible)] fn fetch_{code}()
                 -> Result<Texts, wasm_split_helpers::SplitLoaderError> {{ Ok({texts:?}) }}"
            )?;
            format!("fetch_{code}().await.ok()")
        };
        write!(source, "western_texts: OnceLock::new(), texts: OnceLock::new(), ")?;
        write!(source, "fetch: || Box::pin(async {{ {fetch} }}) }},")?;
    }
    Ok(source + "];" + &files)
}

fn functions(english: &Entries) -> Outcome<String> {
    let (mut source, mut first) = (String::new(), 0);
    for (&(table, name), value) in english {
        let strings = strings(value);
        let (selector, position) = match value {
            // No wildcard arm, so the compiler names any variant that has no words.
            Value::Table(_) => {
                let arm =
                    |(at, (variant, _))| format!("dobbar_protocol::{table}::{variant} => {at},");
                let arms: String = (0..).zip(strings.iter().copied()).map(arm).collect();
                (
                    format!("variant: dobbar_protocol::{table},"),
                    format!("match variant {{ {arms} }}"),
                )
            }
            // For what is numbered by nature: months, weekdays and notes.
            Value::Array(_) => ("nth: usize,".into(), format!("nth % {}", strings.len())),
            _ => (String::new(), "0".into()),
        };
        let all_text = Vec::from_iter(strings.iter().map(|&(_, text)| text)).join("\t");
        let text = format!("text({all_text:?}, {first}, {position})");
        let mut names = placeholders(&all_text);
        // Sorted, so that a new variant cannot swap the arguments of existing calls.
        if value.is_table() {
            names.sort_unstable();
        }
        let list = |item: fn(&&str) -> String| names.iter().map(item).collect::<String>();
        let arguments = list(|name| format!("{name}: impl AsRef<str>,"));
        let pairs = list(|name| format!("({name:?}, {name}.as_ref()),"));
        let (returns, body) = match names.is_empty() {
            true => ("&'static str", text),
            false => ("String", format!("fill({text}, &[{pairs}])")),
        };
        writeln!(source, "pub fn {name}({selector}{arguments}) -> {returns} {{ {body} }}")?;
        first += strings.len();
    }
    Ok(source)
}
