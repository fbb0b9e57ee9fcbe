//! Puts the site's files into the server, if `DOBBAR_BUILT_IN_SITE` names their folder.
//! Building the site needs Node.js, so a plain `cargo install` gives a server without it.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=DOBBAR_BUILT_IN_SITE");
    let mut rows = String::new();
    if let Ok(folder) = env::var("DOBBAR_BUILT_IN_SITE") {
        println!("cargo::rerun-if-changed={folder}");
        for entry in walkdir::WalkDir::new(&folder).sort_by_file_name() {
            let file = entry?.into_path();
            if file.is_file() {
                let name = file.strip_prefix(&folder)?.to_string_lossy().replace('\\', "/");
                rows += &format!("({name:?}, include_bytes!({file:?})),\n");
            }
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("site.rs"), format!("&[{rows}]"))?)
}
