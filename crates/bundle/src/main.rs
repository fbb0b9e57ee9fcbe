//! `dobbar-bundle interface|split|whole WASM OUT`, run in the checkout by `scripts/building`.

use std::{env, error::Error, fs, path::Path};

use wasm_bindgen_cli_support::{Bindgen, Output};

type Outcome = Result<(), Box<dyn Error>>;

const COPIED: [&str; 4] = ["LICENSE", "public/fonts", "public/licences", "src/boot.js"];

fn main() -> Outcome {
    match &Vec::from_iter(env::args())[..] {
        [_, kind, wasm, out] if kind == "interface" => interface(wasm.as_ref(), out.as_ref()),
        [_, kind, wasm, out] if kind == "split" => split(wasm.as_ref(), out.as_ref()),
        [_, kind, wasm, out] if kind == "whole" => Ok(bindings(wasm.as_ref())?.generate(out)?),
        _ => Err("usage: dobbar-bundle interface|split|whole WASM OUT".into()),
    }
}

fn bindings(wasm: &Path) -> Result<Bindgen, Box<dyn Error>> {
    let mut bindings = Bindgen::new();
    bindings.input_path(wasm).web(true)?.remove_name_section(true).remove_producers_section(true);
    bindings.omit_default_module_path(false);
    Ok(bindings)
}

/// Code that is only reached through a `wasm_split` function goes into a file of its own.
fn split(wasm: &Path, out: &Path) -> Outcome {
    let name = wasm.file_stem().and_then(|name| name.to_str()).ok_or("a path with no name")?;
    let (whole, main) = (fs::read(wasm)?, out.join(format!("{name}.wasm")));
    let mut split = wasm_split_cli_support::Options::new(&whole);
    (split.output_dir, split.main_out_path) = (out, &main);
    let glue = format!("./{name}.js");
    (split.main_module, split.link_name) = (&glue, "./load-parts.js");
    wasm_split_cli_support::transform(split)?;
    // The other files are linked to this one through the exports that the linker made.
    let mut bound = bindings(&main)?.keep_lld_exports(true).demangle(false).generate_output()?;
    let script = trim_links(&mut bound);
    bound.emit(out)?;
    fs::write(out.join(glue), script)?;
    Ok(fs::remove_file(main)?)
}

/// Shortens what joins the wasm to its script, and gives the script that goes with it.
fn trim_links(bound: &mut Output) -> String {
    let (mut script, wasm) = (bound.js().to_owned(), bound.wasm_mut());
    // Each name ends in a hash, which cannot be compressed.
    for (number, import) in wasm.imports.iter_mut().enumerate() {
        let key = format!(" {}: ", import.name);
        if script.matches(&import.name).count() == 1 && script.contains(&key) {
            import.name = format!("_{number}");
            script = script.replace(&key, &format!(" {}: ", import.name));
        }
    }
    // Leptos brings these for streaming from a server. Once they are not exported, their code goes.
    let unused = wasm.exports.iter().filter(|export| export.name.contains("intounderlying"));
    Vec::from_iter(unused.map(|it| it.id())).into_iter().for_each(|it| wasm.exports.delete(it));
    script
}

fn interface(wasm: &Path, out: &Path) -> Outcome {
    split(wasm, out)?;
    let page = fs::read_to_string("src/index.html")?;
    let icons = fs::read_to_string("src/icons.svg")?;
    fs::write(out.join("index.html"), page.replace("<!-- icons.svg -->", &icons))?;
    join_styles(out)?;
    COPIED.into_iter().try_for_each(|name| copy_into(out, name.as_ref()))
}

/// One request at launch, in place of one for each file, and with no comments.
fn join_styles(out: &Path) -> Outcome {
    let (list, mut joined) = (fs::read_to_string("src/styles.css")?, String::new());
    for name in list.lines().filter_map(|line| line.strip_prefix("@import \"")?.strip_suffix("\";"))
    {
        joined += &fs::read_to_string(Path::new("src").join(name))?;
    }
    let code = joined.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, code)| code));
    let lines = code.flat_map(str::lines).map(str::trim).filter(|line| !line.is_empty());
    let mut styles = Vec::from_iter(lines).join(" ");
    for (loose, tight) in [(" { ", "{"), ("; }", "}"), ("} ", "}"), ("; ", ";"), (": ", ":")] {
        styles = styles.replace(loose, tight);
    }
    Ok(fs::write(out.join("styles.css"), styles)?)
}

fn copy_into(folder: &Path, source: &Path) -> Outcome {
    let copy = folder.join(source.file_name().ok_or("a path with no name")?);
    if source.is_file() {
        return Ok(fs::copy(source, copy).map(drop)?);
    }
    fs::create_dir_all(&copy)?;
    fs::read_dir(source)?.try_for_each(|entry| copy_into(&copy, &entry?.path()))
}
