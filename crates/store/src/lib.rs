//! Carries out the core's storage effects in a folder of files. Whatever step fails, and whichever
//! is the last, the next load has every commit that succeeded, and a file that could not be read is
//! never written over. docs/formats.md describes the files. Internal.

mod disk;
mod folder;
mod history_file;
mod profiles;
mod save_file;

use std::{collections::BTreeMap, io, path::PathBuf};

pub use disk::{Disk, Entries, JsonFiles, PlainJson, RealDisk, read_json, replace};
use dobbar_app::{Commit, Committed, Input, Profile, Storage, Unpacking};
use dobbar_games::History;
pub use folder::Folder;
pub use profiles::{folder_of, list_profiles};

pub struct Store<D> {
    disk: D,
    data_folder: PathBuf,
    account_file: PathBuf,
    loaded: BTreeMap<Profile, Folder>,
}

impl<D: Disk> Store<D> {
    /// `private_folder` is for the account's token, which the system should not back up.
    pub fn new(disk: D, data_folder: PathBuf, private_folder: PathBuf) -> Self {
        let account_file = private_folder.join("account.json");
        Self { disk, data_folder, account_file, loaded: BTreeMap::new() }
    }

    /// Returns the result for the core, if it wants one.
    pub fn carry_out(&mut self, storage: Storage) -> Option<Input> {
        Some(match storage {
            Storage::ListProfiles(ticket) => {
                ticket.done(list_profiles(&self.disk, &self.data_folder))
            }
            Storage::RemoveProfile(profile, ticket) => {
                self.loaded.remove(&profile);
                ticket.done(profiles::remove(&self.disk, &folder_of(&self.data_folder, profile)))
            }
            Storage::Load { profile, with_history, now, ticket } => {
                let (folder, loaded) = Folder::load(
                    &self.disk,
                    &folder_of(&self.data_folder, profile),
                    with_history,
                    now,
                );
                self.loaded.insert(profile, folder);
                ticket.done(loaded)
            }
            Storage::ReadHistory(profile, ticket) => {
                let folder = self.loaded.get(&profile).ok_or_else(not_loaded);
                let entries = folder.and_then(|folder| folder.read_history(&self.disk));
                ticket.done(entries.map(|it| Box::new(move || History::read(&it)) as Unpacking))
            }
            Storage::Commit(profile, commit, ticket) => ticket.done(self.commit(profile, *commit)),
            Storage::ReadAccount(ticket) => {
                let file = if_there(self.disk.read(&self.account_file));
                ticket.done(file.map_err(|error| error.to_string()))
            }
            Storage::WriteAccount { json, must_replace } => {
                self.write_account(&json, must_replace);
                return None;
            }
            Storage::ReadCache(name, ticket) => {
                let file = if_there(self.disk.read(&self.data_folder.join(name)));
                ticket.done(file.map_err(|error| error.to_string()))
            }
            Storage::WriteCache(name, text) => {
                let error =
                    self.disk.replace(&self.data_folder.join(&name), text.as_bytes()).err()?;
                log::warn!("cannot write {name}: {error}");
                return None;
            }
        })
    }

    pub fn commit(&mut self, profile: Profile, commit: Commit) -> Committed {
        match self.loaded.get_mut(&profile) {
            Some(folder) => folder.commit(&self.disk, commit),
            None => Committed { is_archived: false, result: Err(not_loaded()) },
        }
    }

    fn write_account(&self, json: &[u8], must_replace: bool) {
        let Err(error) = self.disk.replace(&self.account_file, json) else { return };
        log::error!("cannot write the account file: {error}");
        if must_replace && let Err(error) = if_there(self.disk.remove(&self.account_file)) {
            log::error!("cannot remove the account file: {error}");
        }
    }
}

fn not_loaded() -> String {
    "the profile has not been loaded".into()
}

/// A missing file is no error.
fn if_there<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

/// For the player: the system's words, and the name of the file that they are about.
fn describe(path: &std::path::Path, error: &io::Error) -> String {
    format!("{}: {error}", path.file_name().unwrap_or_default().display())
}
