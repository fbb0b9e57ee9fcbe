//! The save: written to a scratch file, flushed, then renamed over the real one, whose previous
//! copy is kept. A kill at any instant leaves a whole save under one of those names.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use dobbar_player::{Player, SAVE_VERSION, Save};
use dobbar_protocol::Trouble;
use serde_json::Value;

use super::store::{Entries, Stores};
use crate::clock;

pub struct SaveFile {
    stores: Box<dyn Stores>,
    path: PathBuf,
    /// A damaged save is still under the real name, and must move before anything is written.
    damaged: bool,
    written: Option<Save>,
}

enum Found {
    Whole(Box<Player>),
    Missing,
    Damaged,
    Newer,
}

impl SaveFile {
    /// Finds the latest whole save, and what the player should be told about the search.
    pub fn open(stores: Box<dyn Stores>, folder: &Path) -> (Self, Option<Player>, Vec<Trouble>) {
        let mut file =
            Self { stores, path: folder.join("save.json"), damaged: false, written: None };
        let mut troubles = Vec::new();
        let mut found = file.read(&file.path);
        let mut fallbacks = vec![file.previous()];
        if matches!(found, Found::Missing) {
            // Killed between the two renames, or else a first launch.
            fallbacks.insert(0, file.scratch());
        }
        let is_newer = |found: &Found| matches!(found, Found::Newer);
        let lacks_own = !matches!(found, Found::Whole(_));
        if is_newer(&found) || lacks_own && fallbacks.iter().any(|path| is_newer(&file.read(path)))
        {
            // Leave the newer version's files alone, and keep this one's games beside them.
            troubles.push(Trouble::NewerSave);
            file.path.set_file_name(format!("save-v{SAVE_VERSION}.json"));
            fallbacks.insert(0, file.previous());
            found = file.read(&file.path);
        }
        file.damaged = matches!(found, Found::Damaged | Found::Newer);
        let player =
            found.whole().or_else(|| fallbacks.iter().find_map(|path| file.read(path).whole()));
        if file.damaged {
            troubles.push(if player.is_some() {
                Trouble::UsedPreviousSave
            } else {
                Trouble::NoUsableSave
            });
        }
        (file, player, troubles)
    }

    fn scratch(&self) -> PathBuf {
        self.path.with_extension("next.json")
    }

    fn previous(&self) -> PathBuf {
        self.path.with_extension("previous.json")
    }

    fn read(&self, path: &Path) -> Found {
        let mut entries = match self.stores.load(path) {
            Ok(entries) => entries,
            Err(error) if error.kind() == ErrorKind::NotFound => return Found::Missing,
            Err(_) => return Found::Damaged,
        };
        if entries.get("version").and_then(Value::as_u64) > Some(SAVE_VERSION) {
            return Found::Newer;
        }
        if entries.remove("checksum") != Some(checksum(&entries)) {
            return Found::Damaged;
        }
        let save = serde_json::from_value(entries.into()).ok();
        let player = save.and_then(|save| Player::open(save, clock::moment()));
        player.map_or(Found::Damaged, |player| Found::Whole(Box::new(player)))
    }

    pub fn write(&mut self, save: Save) -> io::Result<()> {
        if self.written.as_ref() == Some(&save) {
            return Ok(());
        }
        if self.damaged {
            let stamp = clock::moment().now.format("%Y%m%d-%H%M%S%3f");
            rename_if_there(
                &self.path,
                &self.path.with_extension(format!("damaged-{stamp}.json")),
            )?;
            self.damaged = false;
        }
        let mut entries: Entries = serde_json::from_value(serde_json::to_value(&save)?)?;
        entries.insert("version".into(), SAVE_VERSION.into());
        entries.insert("checksum".into(), checksum(&entries));
        let scratch = self.scratch();
        self.stores.save(&scratch, entries)?;
        File::options().write(true).open(&scratch)?.sync_all()?;
        rename_if_there(&self.path, &self.previous())?;
        fs::rename(&scratch, &self.path)?;
        super::sync_folder(&self.path);
        self.written = Some(save);
        Ok(())
    }
}

impl Found {
    fn whole(self) -> Option<Player> {
        match self {
            Self::Whole(player) => Some(*player),
            _ => None,
        }
    }
}

fn rename_if_there(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to).or_else(|e| if e.kind() == ErrorKind::NotFound { Ok(()) } else { Err(e) })
}

/// CRC-32 of the compact JSON with sorted keys. A flipped bit often leaves JSON that parses.
fn checksum(entries: &Entries) -> Value {
    let mut value = Value::Object(entries.clone());
    value.sort_all_objects();
    format!("{:08x}", crc32fast::hash(value.to_string().as_bytes())).into()
}
