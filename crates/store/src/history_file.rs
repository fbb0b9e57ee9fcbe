//! The file of closed games. What has been committed to it is never changed.

use std::{io, path::PathBuf};

use dobbar_games::{History, SavedGame};

use crate::{Disk, describe, if_there};

pub(crate) struct HistoryFile {
    path: PathBuf,
    /// Its length, if the player in memory takes account of every game in it.
    accounted: Option<u64>,
    /// Where an append that never finished begins. It is cut off before the next.
    torn_from: Option<u64>,
    /// It has games that the load found and no commit had synced.
    needs_sync: bool,
}

impl HistoryFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path, accounted: None, torn_from: None, needs_sync: false }
    }

    /// `committed` is the length that the latest save took account of. If that is not the file's,
    /// or if `is_wanted`, the file is read.
    pub fn open(
        &mut self,
        disk: &impl Disk,
        committed: Option<u64>,
        is_wanted: bool,
    ) -> Result<Option<History>, String> {
        self.accounted = committed.filter(|&bytes| self.length(disk).is_ok_and(|it| it == bytes));
        if self.accounted.is_some() && !is_wanted {
            return Ok(None);
        }
        let mut entries = self.read(disk)?;
        let whole_lines = entries.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        // An editor may have dropped the last line's end.
        let is_torn = History::read(&entries[whole_lines..]).games().is_empty();
        if whole_lines < entries.len()
            && is_torn
            && committed.is_some_and(|it| it <= whole_lines as u64)
        {
            entries.truncate(whole_lines);
            self.torn_from = Some(whole_lines as u64);
        }
        self.needs_sync = self.accounted.is_none() && !entries.is_empty();
        self.accounted = Some(entries.len() as u64);
        Ok(Some(History::read(&entries)))
    }

    pub fn accounted(&self) -> Option<u64> {
        self.accounted
    }

    fn length(&self, disk: &impl Disk) -> io::Result<u64> {
        Ok(if_there(disk.length(&self.path))?.unwrap_or(0))
    }

    pub fn read(&self, disk: &impl Disk) -> Result<Vec<u8>, String> {
        let read = if_there(disk.read(&self.path)).map_err(|error| describe(&self.path, &error));
        let mut entries = read?.unwrap_or_default();
        entries.truncate(self.torn_from.map_or(usize::MAX, |length| length as usize));
        Ok(entries)
    }

    /// Makes sure that a power cut cannot take away games that the save is about to rely on.
    pub fn sync_what_was_found(&mut self, disk: &impl Disk) -> Result<(), String> {
        if self.needs_sync {
            disk.sync(&self.path).map_err(|error| describe(&self.path, &error))?;
            disk.sync_folder(&self.path);
            self.needs_sync = false;
        }
        Ok(())
    }

    pub fn append(&mut self, disk: &impl Disk, games: &[SavedGame]) -> Result<(), String> {
        if games.is_empty() && self.torn_from.is_none() {
            return Ok(());
        }
        let appended = self.try_to_append(disk, games);
        if appended.is_err() {
            // On a full disk, the part that fitted would take the room that the save needs.
            let _ = self.cut_torn_end(disk);
        }
        appended.map_err(|error| describe(&self.path, &error))
    }

    fn try_to_append(&mut self, disk: &impl Disk, games: &[SavedGame]) -> io::Result<()> {
        self.cut_torn_end(disk)?;
        let (entries, length) = (History::entries(games)?, self.length(disk)?);
        self.torn_from = Some(length);
        disk.append(&self.path, &entries)?;
        disk.sync(&self.path)?;
        disk.sync_folder(&self.path);
        self.torn_from = None;
        self.accounted = self.accounted.map(|_| length + entries.len() as u64);
        Ok(())
    }

    fn cut_torn_end(&mut self, disk: &impl Disk) -> io::Result<()> {
        if let Some(length) = self.torn_from.filter(|&it| self.length(disk).ok() != Some(it)) {
            if_there(disk.truncate(&self.path, length))?;
        }
        self.torn_from = None;
        Ok(())
    }
}
