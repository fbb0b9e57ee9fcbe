//! A save: written under a scratch name, synced, then renamed over the real one, whose previous
//! copy is kept. A kill at any instant leaves a whole save under one of the three names.

use std::{
    io,
    path::{Path, PathBuf},
};

use chrono::{DateTime, Utc};
use dobbar_player::{Player, SaveError, StoredSave};
use dobbar_protocol::{SaveFault, SaveWarning};

use crate::{Disk, describe, if_there};

pub(crate) struct SaveFile {
    path: PathBuf,
    /// Renames that must come before the first write, which would destroy those files.
    repairs: Vec<(PathBuf, PathBuf)>,
    written: Option<StoredSave>,
}

/// A save that makes sense.
pub(crate) struct Whole {
    pub player: Player,
    pub history_bytes: Option<u64>,
}

/// What a search of one save's names turned up.
#[derive(Default)]
pub(crate) struct Found {
    pub latest: Option<Whole>,
    /// A copy that was later than `latest` is damaged.
    pub is_damaged: bool,
    /// A copy that may be later could not be read, so none of these names may be written to.
    pub unread: Option<SaveWarning>,
}

enum Reading {
    Whole(Box<Whole>),
    Missing,
    Damaged,
    Unread(SaveWarning),
}

impl SaveFile {
    pub fn open(disk: &impl Disk, path: PathBuf, now: DateTime<Utc>) -> (Self, Found) {
        let mut file = Self { path, repairs: Vec::new(), written: None };
        let mut found = Found::default();
        for path in [file.path.clone(), file.previous()] {
            match read(disk, &path) {
                Reading::Whole(whole) => found.latest = Some(*whole),
                Reading::Missing if path == file.path => found.latest = file.read_scratch(disk),
                Reading::Missing => {}
                Reading::Damaged => {
                    let name = format!("damaged-{}.json", now.format("%Y%m%d-%H%M%S%3f"));
                    file.repairs.push((path.clone(), path.with_extension(name)));
                    found.is_damaged = true;
                }
                Reading::Unread(warning) => _ = found.unread.get_or_insert(warning),
            }
            if found.latest.is_some() {
                break;
            }
        }
        if let (Some(earlier), Some(_)) = (&mut found.latest, &found.unread) {
            earlier.player.games.forget_held_days();
        }
        (file, found)
    }

    /// After a kill between the two renames. If it cannot be used nothing is lost, because its
    /// commit never succeeded.
    fn read_scratch(&mut self, disk: &impl Disk) -> Option<Whole> {
        let Reading::Whole(whole) = read(disk, &self.scratch()) else { return None };
        self.repairs.push((self.scratch(), self.path.clone()));
        Some(*whole)
    }

    fn scratch(&self) -> PathBuf {
        self.path.with_extension("next.json")
    }

    fn previous(&self) -> PathBuf {
        self.path.with_extension("previous.json")
    }

    pub fn write(&mut self, disk: &impl Disk, save: StoredSave) -> Result<(), String> {
        if self.written.as_ref() != Some(&save) {
            self.written = None;
            self.replace(disk, &save).map_err(|error| describe(&self.path, &error))?;
            self.written = Some(save);
        }
        Ok(())
    }

    fn replace(&mut self, disk: &impl Disk, save: &StoredSave) -> io::Result<()> {
        while let Some((from, to)) = self.repairs.last() {
            // The scratch copy may not have been synced before the kill.
            if *to == self.path {
                disk.sync(from)?;
            }
            if_there(disk.rename(from, to))?;
            disk.sync_folder(to);
            self.repairs.pop();
        }
        let scratch = self.scratch();
        disk.save(&scratch, save.to_entries()?)?;
        disk.sync(&scratch)?;
        if_there(disk.rename(&self.path, &self.previous()))?;
        disk.rename(&scratch, &self.path)?;
        disk.sync_folder(&self.path);
        Ok(())
    }

    /// For a stand-in whose games are in the real save now. Damaged copies are still set aside.
    pub fn remove(&self, disk: &impl Disk) -> io::Result<()> {
        for (from, to) in &self.repairs {
            if_there(disk.rename(from, to))?;
        }
        for path in [self.previous(), self.scratch(), self.path.clone()] {
            if_there(disk.remove(&path))?;
        }
        disk.sync_folder(&self.path);
        Ok(())
    }
}

fn read(disk: &impl Disk, path: &Path) -> Reading {
    let save = match disk.load(path) {
        Ok(entries) => StoredSave::from_entries(entries),
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Reading::Missing,
        Err(error) if error.kind() == io::ErrorKind::InvalidData => return Reading::Damaged,
        Err(error) => return Reading::Unread(SaveFault::CannotRead.with(describe(path, &error))),
    };
    match save {
        Ok(save) => {
            let history_bytes = save.history_bytes;
            let whole = Player::from_save(save).map(|player| Whole { player, history_bytes });
            whole.map_or(Reading::Damaged, |whole| Reading::Whole(Box::new(whole)))
        }
        Err(SaveError::Damaged) => Reading::Damaged,
        Err(SaveError::Newer) => Reading::Unread(SaveFault::NewerSave.with("")),
    }
}
