//! tauri-plugin-store, used one whole file at a time, and the lock on its folder.
//!
//! The plugin writes in place, takes a damaged file for an empty one, and rewrites every open
//! store at exit. So auto-save is off, loading is explicit, and no store stays open.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::Path,
};

use dobbar_store::{Entries, JsonFiles, read_json};
use tauri::{AppHandle, Runtime};
use tauri_plugin_store::{Error, Store, StoreExt};

pub struct Plugin<R: Runtime>(pub AppHandle<R>);

impl<R: Runtime> JsonFiles for Plugin<R> {
    fn load(&self, path: &Path) -> io::Result<Entries> {
        self.with_store(path, |store| {
            store.reload().map(|()| store.entries().into_iter().collect())
        })
    }

    fn save(&self, path: &Path, entries: Entries) -> io::Result<()> {
        self.with_store(path, |store| {
            entries.into_iter().for_each(|(key, value)| store.set(key, value));
            store.save()
        })
    }
}

impl<R: Runtime> Plugin<R> {
    fn with_store<T>(
        &self,
        path: &Path,
        work: impl FnOnce(&Store<R>) -> Result<T, Error>,
    ) -> io::Result<T> {
        let builder = self.0.store_builder(path).create_new().disable_auto_save();
        let built = builder.deserialize(|file| Ok(read_json(file)?.into_iter().collect())).build();
        let result = built.and_then(|store| {
            let result = work(&store);
            store.close_resource();
            result
        });
        result.map_err(|error| match error {
            Error::Io(error) => error,
            Error::Deserialize(error) => io::Error::new(io::ErrorKind::InvalidData, error),
            other => io::Error::other(other),
        })
    }
}

/// The single-instance plugin needs a session bus on Linux; this lock holds without one. A disk
/// that cannot be locked is no reason to stop play.
pub fn lock(folder: &Path) -> io::Result<Option<File>> {
    let lock = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock"))).ok();
    match lock.as_ref().map(File::try_lock) {
        Some(Err(TryLockError::WouldBlock)) => Err(io::Error::other("it is already running")),
        _ => Ok(lock),
    }
}

#[cfg(test)]
mod tests {
    use tauri::test::{mock_builder, mock_context, noop_assets};

    use super::*;

    #[test]
    fn the_plugin_tells_missing_damaged_and_unreadable_files_apart() {
        let builder = mock_builder().plugin(tauri_plugin_store::Builder::new().build());
        let plugin = Plugin(builder.build(mock_context(noop_assets())).unwrap().handle().clone());
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("guest/save.json");
        let failure = |path: &Path| plugin.load(path).unwrap_err().kind();

        assert_eq!(failure(&path), io::ErrorKind::NotFound);
        let entries = Entries::from_iter([("version".into(), 2.into())]);
        plugin.save(&path, entries.clone()).unwrap();
        assert_eq!(plugin.load(&path).unwrap(), entries);
        for damaged in [&b""[..], b"{\"version\":", b"[]", b"\xff"] {
            fs::write(&path, damaged).unwrap();
            assert_eq!(failure(&path), io::ErrorKind::InvalidData);
        }
        assert!(
            ![io::ErrorKind::NotFound, io::ErrorKind::InvalidData]
                .contains(&failure(folder.path()))
        );
    }

    #[test]
    fn a_second_copy_of_the_app_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let first = lock(folder.path()).unwrap();
        assert!(lock(folder.path()).is_err());
        drop(first);
        assert!(lock(folder.path()).is_ok());
    }
}
