//! `dobbar-bundle interface|worker WASM OUT`, run in the checkout by `scripts/building`.

use std::{env, error::Error, fs, path::Path};

use wasm_bindgen_cli_support::Bindgen;

type Outcome = Result<(), Box<dyn Error>>;

const COPIED: [&str; 4] = ["LICENSE", "public/fonts", "public/licences", "src/boot.js"];

fn main() -> Outcome {
    match &Vec::from_iter(env::args())[..] {
        [_, kind, wasm, out] if kind == "interface" => interface(wasm.as_ref(), out.as_ref()),
        [_, kind, wasm, out] if kind == "worker" => Ok(bindings(wasm.as_ref())?.generate(out)?),
        _ => Err("usage: dobbar-bundle interface|worker WASM OUT".into()),
    }
}

fn bindings(wasm: &Path) -> Result<Bindgen, Box<dyn Error>> {
    let mut bindings = Bindgen::new();
    bindings.input_path(wasm).web(true)?.remove_name_section(true).remove_producers_section(true);
    bindings.omit_default_module_path(false);
    Ok(bindings)
}

fn interface(wasm: &Path, out: &Path) -> Outcome {
    let (whole, main) = (fs::read(wasm)?, out.join("dobbar-ui.wasm"));
    let mut split = wasm_split_cli_support::Options::new(&whole);
    (split.output_dir, split.main_out_path) = (out, &main);
    (split.main_module, split.link_name) = ("./dobbar-ui.js", "./load-pages.js");
    wasm_split_cli_support::transform(split)?;
    // The pages' file is linked to this one through the exports that the linker made.
    bindings(&main)?.keep_lld_exports(true).demangle(false).generate(out)?;
    fs::remove_file(main)?;

    let page = fs::read_to_string("src/index.html")?;
    let icons = fs::read_to_string("src/icons.svg")?;
    fs::write(out.join("index.html"), page.replace("<!-- icons.svg -->", &icons))?;
    join_styles(out)?;
    COPIED.into_iter().try_for_each(|name| copy_into(out, name.as_ref()))
}

/// One request at launch, in place of one for each file.
fn join_styles(out: &Path) -> Outcome {
    let (list, mut joined) = (fs::read_to_string("src/styles.css")?, String::new());
    for name in list.lines().filter_map(|line| line.strip_prefix("@import \"")?.strip_suffix("\";"))
    {
        joined += &fs::read_to_string(Path::new("src").join(name))?;
    }
    Ok(fs::write(out.join("styles.css"), joined)?)
}

fn copy_into(folder: &Path, source: &Path) -> Outcome {
    let copy = folder.join(source.file_name().ok_or("a path with no name")?);
    if source.is_file() {
        return Ok(fs::copy(source, copy).map(drop)?);
    }
    fs::create_dir_all(&copy)?;
    fs::read_dir(source)?.try_for_each(|entry| copy_into(&copy, &entry?.path()))
}
