//! tauri-plugin-store, used one whole file at a time.
//!
//! The plugin writes in place, takes a damaged file for an empty one, and rewrites every open
//! store at exit. So auto-save is off, loading is explicit, and no store stays open.

use std::{io, path::Path};

use serde_json::{Map, Value};
use tauri::{AppHandle, Runtime};
use tauri_plugin_store::{Error, Store, StoreExt};

pub type Entries = Map<String, Value>;

pub trait Stores: Send {
    fn load(&self, path: &Path) -> io::Result<Entries>;
    fn save(&self, path: &Path, entries: Entries) -> io::Result<()>;
}

impl<R: Runtime> Stores for AppHandle<R> {
    fn load(&self, path: &Path) -> io::Result<Entries> {
        with_store(self, path, |store| {
            store.reload().map(|()| store.entries().into_iter().collect())
        })
    }

    fn save(&self, path: &Path, entries: Entries) -> io::Result<()> {
        with_store(self, path, |store| {
            entries.into_iter().for_each(|(key, value)| store.set(key, value));
            store.save()
        })
    }
}

fn with_store<R: Runtime, T>(
    app: &AppHandle<R>,
    path: &Path,
    work: impl FnOnce(&Store<R>) -> Result<T, Error>,
) -> io::Result<T> {
    let built = app.store_builder(path).create_new().disable_auto_save().build();
    let result = built.and_then(|store| {
        let result = work(&store);
        store.close_resource();
        result
    });
    result.map_err(|error| match error {
        Error::Io(error) => error,
        other => io::Error::other(other),
    })
}
