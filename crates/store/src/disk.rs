//! The few things that are ever done to a file. The simulation puts a faulty disk in their place.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use serde_json::{Map, Value};

pub type Entries = Map<String, Value>;

/// Whole files that each hold one JSON object. The app's are tauri-plugin-store's.
pub trait JsonFiles {
    /// A file that is read but is no such object fails with [`io::ErrorKind::InvalidData`].
    fn load(&self, path: &Path) -> io::Result<Entries>;
    /// It writes in place, so a kill may leave a part.
    fn save(&self, path: &Path, entries: Entries) -> io::Result<()>;
}

/// A write may be lost in a power cut until `sync`, and a change of name until `sync_folder`.
pub trait Disk: JsonFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
    fn length(&self, path: &Path) -> io::Result<u64>;
    /// The names in a folder.
    fn list(&self, folder: &Path) -> io::Result<Vec<String>>;
    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;
    fn truncate(&self, path: &Path, length: u64) -> io::Result<()>;
    fn sync(&self, path: &Path) -> io::Result<()>;
    /// Of the folder that holds `path`. Some systems cannot, and need not.
    fn sync_folder(&self, path: &Path);
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// As [`replace`], and it makes the folder.
    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;
}

pub struct RealDisk<J>(pub J);

/// The same files as the store plugin's, for programs that have no Tauri.
pub struct PlainJson;

/// Writes a whole file, readable by its owner alone, or leaves the old one as it was.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    sync_folder(path);
    Ok(())
}

fn sync_folder(path: &Path) {
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        let _ = folder.sync_all();
    }
}

fn make_folder(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// Also as an editor may have saved it again, with a byte-order mark.
pub fn read_json(file: &[u8]) -> serde_json::Result<Entries> {
    serde_json::from_slice(dobbar_engine::text::decode("", file).as_bytes())
}

impl JsonFiles for PlainJson {
    fn load(&self, path: &Path) -> io::Result<Entries> {
        read_json(&fs::read(path)?)
            .map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
    }

    fn save(&self, path: &Path, entries: Entries) -> io::Result<()> {
        make_folder(path)?;
        fs::write(path, serde_json::to_vec_pretty(&entries)?)
    }
}

impl<J: JsonFiles> JsonFiles for RealDisk<J> {
    fn load(&self, path: &Path) -> io::Result<Entries> {
        self.0.load(path)
    }

    fn save(&self, path: &Path, entries: Entries) -> io::Result<()> {
        self.0.save(path, entries)
    }
}

impl<J: JsonFiles> Disk for RealDisk<J> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        fs::read(path)
    }

    fn length(&self, path: &Path) -> io::Result<u64> {
        Ok(fs::metadata(path)?.len())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect()
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        make_folder(path)?;
        File::options().create(true).append(true).open(path)?.write_all(bytes)
    }

    fn truncate(&self, path: &Path, length: u64) -> io::Result<()> {
        File::options().write(true).open(path)?.set_len(length)
    }

    fn sync(&self, path: &Path) -> io::Result<()> {
        File::options().write(true).open(path)?.sync_all()
    }

    fn sync_folder(&self, path: &Path) {
        sync_folder(path);
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        make_folder(path)?;
        replace(path, bytes)
    }
}
