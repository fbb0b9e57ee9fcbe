//! Writes each reader's seeds into a folder of its name, inside the given one.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let corpus = PathBuf::from(env::args_os().nth(1).ok_or(io::Error::other("name a folder"))?);
    for (name, seeds, _) in dobbar_fuzz::READERS {
        fs::create_dir_all(corpus.join(name))?;
        for (number, seed) in seeds().into_iter().enumerate() {
            fs::write(corpus.join(name).join(format!("seed-{number}")), seed)?;
        }
    }
    Ok(())
}
