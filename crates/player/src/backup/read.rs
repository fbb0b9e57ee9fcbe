//! Reading a backup, a step at a time. One flaw refuses it all.

use std::ops::Range;

use chrono::DateTime;
use dobbar_engine::{Given, MAX_MOVES, Record, Swipe, text};
use dobbar_protocol::{Cause, RequestError};
use serde_json::Value;

use super::{Backup, MAX_BYTES, MAX_CLOSED_GAMES, MAX_OTHER_ENTRIES, NAME, OWNER_KEY, checksum};
use crate::{
    Arrival, GameMeta, Replaying, Resumable, SavedGame, Watched, days::is_storable,
    free::SavedFree, player::by_name,
};

const END: &str = ";end,";

/// Games are merged and stored in batches, so that no swipe waits behind a restore. A batch is
/// full when it has this many games, or this many moves.
const GAMES_PER_BATCH: usize = 500;
const MOVES_PER_BATCH: usize = 1_000_000;
/// Reading an entry costs about as much as this many moves.
const MOVES_PER_ENTRY: usize = 20;
/// No entry has more fields than a free game with every cell full.
const MOST_FIELDS: usize = 80;
const LONGEST_PREFERENCE: usize = 100;

pub struct BackupReader {
    squeezed: String,
    /// The entries that have not been read, each with a `;` before it.
    unread: Range<usize>,
    entries_read: usize,
    /// A game that is part way through, and whether it is open.
    replaying: Option<(Replaying, bool)>,
    backup: Backup,
    moves_in_last_batch: usize,
    open_games: Vec<Arrival>,
}

pub enum Progress {
    Reading(Box<BackupReader>),
    Done(Backup),
}

impl BackupReader {
    /// Finds the first whole backup in any text. Drop a large text afterwards, to save memory.
    pub fn new(bytes: &[u8]) -> Result<Box<Self>, RequestError> {
        if bytes.len() > MAX_BYTES {
            return Err(Cause::TooLarge.into());
        }
        let squeezed = text::squeeze(&text::decode(bytes));
        let unread = find_entries(&squeezed)?;
        check_counts(&squeezed[unread.clone()])?;
        Ok(Box::new(Self {
            unread,
            squeezed,
            entries_read: 0,
            replaying: None,
            backup: Backup::default(),
            moves_in_last_batch: 0,
            open_games: Vec::new(),
        }))
    }

    /// Reads it all at once.
    pub fn read(bytes: &[u8]) -> Result<Backup, RequestError> {
        let mut reader = Self::new(bytes)?;
        loop {
            match reader.step()? {
                Progress::Reading(further) => reader = further,
                Progress::Done(backup) => return Ok(backup),
            }
        }
    }

    pub fn step(mut self: Box<Self>) -> Result<Progress, RequestError> {
        let mut moves_made = 0;
        while moves_made < Replaying::MOVES_PER_STEP {
            let done = match self.replaying.take() {
                Some((replaying, is_open)) => {
                    moves_made += replaying.moves_left();
                    self.replay(replaying, is_open)
                }
                None if self.unread.is_empty() => return Ok(Progress::Done(self.finish())),
                None => {
                    moves_made += MOVES_PER_ENTRY;
                    self.read_entry().map(|()| self.free_read_text())
                }
            };
            done.ok_or_else(|| Cause::BadBackupEntry.with(self.entries_read))?;
        }
        Ok(Progress::Reading(self))
    }

    fn read_entry(&mut self) -> Option<()> {
        let entry = self.squeezed[self.unread.clone()].split(';').nth(1)?;
        self.unread.start += 1 + entry.len();
        self.entries_read += 1;
        match entry.splitn(MOST_FIELDS, ',').collect::<Vec<_>>()[..] {
            [state @ ("closed" | "open"), ref fields @ ..] => {
                self.replaying = Some((read_game(fields)?, state == "open"));
            }
            ["free", ref fields @ ..] => self.backup.free = Some(read_free(fields)?),
            ["prefer", OWNER_KEY, id] => self.backup.owner = Some(id.parse().ok()?),
            ["prefer", name, word] if word.len() <= LONGEST_PREFERENCE => {
                let value = word.parse().map_or(word.into(), Value::Bool);
                let alone = crate::from_value(&Value::from_iter([(name, value)])).ok()?;
                // A name that this version does not know is skipped.
                self.backup.settings.extend(by_name(&alone).remove_entry(name));
            }
            ref fields => self.backup.training.read_entry(fields)?,
        }
        Some(())
    }

    /// The text and the games that were read from it are never both held whole.
    fn free_read_text(&mut self) {
        if self.unread.len() < self.squeezed.len() / 2 {
            self.squeezed.truncate(self.unread.end);
            self.squeezed.drain(..self.unread.start);
            self.squeezed.shrink_to_fit();
            self.unread = 0..self.squeezed.len();
        }
    }

    fn replay(&mut self, replaying: Replaying, is_open: bool) -> Option<()> {
        if replaying.moves_left() > Replaying::MOVES_PER_STEP {
            let mut further = replaying.step().ok()?;
            further.drop_old_checkpoints();
            self.replaying = Some((further, is_open));
            return Some(());
        }
        let Watched { meta, game } = replaying.finish().ok()?;
        if is_open {
            self.open_games.push(Arrival::Open(Resumable::new(meta, &game).into()));
        } else {
            self.add(Arrival::Closed(SavedGame::new(meta, &game)));
        }
        Some(())
    }

    fn add(&mut self, arrival: Arrival) {
        let moves = arrival.game().moves();
        match self.backup.batches.back_mut() {
            Some(batch)
                if batch.len() < GAMES_PER_BATCH && self.moves_in_last_batch < MOVES_PER_BATCH =>
            {
                batch.push(arrival);
                self.moves_in_last_batch += moves;
            }
            _ => {
                self.backup.batches.push_back(vec![arrival]);
                self.moves_in_last_batch = moves;
            }
        }
    }

    fn finish(mut self) -> Backup {
        let mut open_games = std::mem::take(&mut self.open_games);
        open_games.sort_by_key(Arrival::order);
        open_games.into_iter().for_each(|arrival| self.add(arrival));
        self.backup
    }
}

/// Where the entries of the first backup whose checksum is right lie.
fn find_entries(squeezed: &str) -> Result<Range<usize>, Cause> {
    let (mut flaw, mut start) = (None, squeezed.find(NAME).unwrap_or(0));
    for candidate in squeezed.split(NAME).skip(1) {
        let (whole, after_name) = (start, start + NAME.len());
        start = after_name + candidate.len();
        let Some((version, _)) = candidate.split_once(';') else {
            flaw = flaw.or(matches!(candidate, "1" | "2").then_some(Cause::BackupCutShort));
            continue;
        };
        let found = match (version.parse::<u32>(), candidate.split_once(END)) {
            (Ok(1 | 2), Some((body, end))) => {
                let mut hasher = crc32fast::Hasher::new();
                hasher.update(&squeezed.as_bytes()[whole..after_name + body.len()]);
                if end.starts_with(&checksum(hasher)) {
                    return Ok(after_name + version.len()..after_name + body.len());
                }
                if end.contains(';') { Cause::BackupAltered } else { Cause::BackupCutShort }
            }
            (Ok(1 | 2), None) => Cause::BackupCutShort,
            (Ok(_), _) => Cause::NewerBackup,
            // The name followed by anything but a version, as in a file's name, starts nothing.
            (Err(_), _) => continue,
        };
        flaw = flaw.or(Some(found));
    }
    Err(flaw.unwrap_or(Cause::NoBackup))
}

fn check_counts(entries: &str) -> Result<(), Cause> {
    let closed = entries.matches(";closed,").count();
    let others = entries.matches(';').count() - closed;
    let fits = closed <= MAX_CLOSED_GAMES && others <= MAX_OTHER_ENTRIES;
    fits.then_some(()).ok_or(Cause::TooLarge)
}

fn read_game(fields: &[&str]) -> Option<Replaying> {
    let [
        id,
        millis,
        kind @ ("ranked" | "practice" | "summit"),
        rules,
        deal,
        letters,
        ref given @ ..,
    ] = *fields
    else {
        return None;
    };
    let started = DateTime::from_timestamp_millis(millis.parse().ok()?)?;
    if !is_storable(started) || letters.len() > MAX_MOVES {
        return None;
    }
    let meta = GameMeta::new(id.parse().ok()?, started, kind == "ranked");
    let moves = Swipe::from_letters(letters)?;
    let record = Record { rules: rules.parse().ok()?, deal: deal.parse().ok()?, moves };
    let given = match *given {
        [] => None,
        [given] => Some(
            given
                .parse::<Given>()
                .ok()
                .filter(|it| it.opening.rules() == record.rules && kind == "practice")?,
        ),
        _ => return None,
    };
    Some(Replaying::given(GameMeta { summit: kind == "summit", ..meta }, record, given))
}

fn read_free(fields: &[&str]) -> Option<SavedFree> {
    let [set, cells, ref tiles @ ..] = *fields else { return None };
    let tiles = tiles.iter().map(|tile| tile.parse().ok()).collect::<Option<_>>()?;
    let free = SavedFree { set: set.into(), cells: cells.parse().ok()?, tiles };
    free.open().map(|_| free)
}
