//! One profile's save and history, kept in step.
//!
//! A commit adds to the history first, and then writes a save that records the history's length.
//! So a load that finds another length knows that the save is behind, and reads the history.

use std::path::Path;

use chrono::{DateTime, Utc};
use dobbar_app::{Commit, Committed, Loaded};
use dobbar_player::{SAVE_VERSION, StoredSave};
use dobbar_protocol::SaveFault;

use crate::{
    Disk,
    history_file::HistoryFile,
    save_file::{Found, SaveFile},
};

pub struct Folder {
    /// The error says why neither the real save nor a stand-in may be written.
    save: Result<SaveFile, String>,
    /// Their games have been loaded, so they go once a commit has put those in the real save.
    old_stand_ins: Vec<SaveFile>,
    history: HistoryFile,
}

impl Folder {
    /// Changes nothing on the disk.
    pub fn load(
        disk: &impl Disk,
        path: &Path,
        with_history: bool,
        now: DateTime<Utc>,
    ) -> (Self, Loaded) {
        let open = |name: &str| SaveFile::open(disk, path.join(name), now);
        // While the real save cannot be read, each version of the app writes to a stand-in.
        let stand_in = |version| open(&format!("save-v{version}.json"));
        let (real_file, real) = open("save.json");
        let (mut loaded, mut old_stand_ins) = (Loaded::default(), Vec::new());
        loaded.warnings.extend(real.unread.clone());
        let (save, found) = if real.unread.is_some() {
            let (file, mut found) = stand_in(SAVE_VERSION);
            // A new stand-in starts from the real save's previous copy, if that can be read.
            found.latest = found.latest.or(real.latest);
            (found.unread.take().map_or(Ok(file), |warning| Err(warning.detail)), found)
        } else {
            for (file, Found { latest, is_damaged, unread }) in (1..=SAVE_VERSION).map(stand_in) {
                if unread.is_none() && (latest.is_some() || is_damaged) {
                    old_stand_ins.push(file);
                }
                loaded.stand_ins.extend(latest.map(|whole| whole.player.into()));
                loaded.warnings.extend(unread);
            }
            (Ok(real_file), real)
        };
        if found.is_damaged {
            let has_copy = found.latest.is_some();
            let fault =
                if has_copy { SaveFault::UsedPreviousSave } else { SaveFault::NoUsableSave };
            loaded.warnings.push(fault.with(""));
        }

        let is_only_save = loaded.warnings.is_empty() && loaded.stand_ins.is_empty();
        let committed = found.latest.as_ref().and_then(|whole| whole.history_bytes);
        let mut history = HistoryFile::new(path.join("history.jsonl"));
        match history.open(disk, committed.filter(|_| is_only_save), with_history) {
            Ok(games) => loaded.history = games,
            Err(why) => loaded.warnings.push(SaveFault::CannotReadHistory.with(why)),
        }
        loaded.player = found.latest.map(|whole| whole.player);
        (Self { save, old_stand_ins, history }, loaded)
    }

    pub(crate) fn read_history(&self, disk: &impl Disk) -> Result<Vec<u8>, String> {
        self.history.read(disk)
    }

    pub fn commit(&mut self, disk: &impl Disk, commit: Commit) -> Committed {
        let Commit { save, closed_games, is_inseparable } = commit;
        if let Err(why) = self.history.sync_what_was_found(disk) {
            return Committed { is_archived: false, result: Err(why) };
        }
        let must_wait = is_inseparable && !closed_games.is_empty();
        let archived = self.history.append(disk, if must_wait { &[] } else { &closed_games });
        let is_archived = archived.is_ok() && !must_wait;
        let unfiled = if is_archived { Vec::new() } else { closed_games };
        let save = StoredSave { save, history_bytes: self.history.accounted(), unfiled };
        let saved =
            self.save.as_mut().map_err(|why| why.clone()).and_then(|it| it.write(disk, save));
        if saved.is_ok() {
            self.old_stand_ins.retain(|file| file.remove(disk).is_err());
        }
        Committed { is_archived, result: saved.and(archived) }
    }
}
