//! Reading a backup, a step at a time. One flaw refuses it all.

use std::{collections::VecDeque, ops::Range};

use chrono::DateTime;
use dobbar_engine::{BACKUP_TAG, Given, MAX_MOVES, Record, Swipe, checksum, compact, text};
use dobbar_friends::Friends;
use dobbar_games::{
    Arrival, GameMeta, Kind, Replaying, Resumable, SavedGame, Watched, is_storable,
};
use dobbar_learning::{SavedFree, Training};
use dobbar_protocol::{Cause, RequestError};
use dobbar_views::to_view;
use serde_json::Value;

use super::{Author, Backup, MAX_OTHER_ENTRIES, TIMES_FIELD};
use crate::{
    Identity,
    preferences::{by_name, fold_old_silence},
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

/// So much of a file is enough to say whether it starts as a backup does.
pub const FIRST_BYTES: usize = 4096;

/// A backup has no limit, so that whatever is written can be read. Anything else has a message's.
pub fn is_too_large(bytes: u64, text: &str) -> bool {
    let start = || text::squeeze(&text[..text.floor_char_boundary(FIRST_BYTES)]);
    bytes > text::MAX_BYTES as u64 && !start().contains(BACKUP_TAG)
}

pub struct BackupReader {
    squeezed: String,
    /// For each backup, the entries that have not been read, each with a `;` before it.
    unread: VecDeque<Range<usize>>,
    // These two are of the backup that is being read.
    training: Training,
    author: Author,
    entries_read: usize,
    /// A game that is part way through, and whether it is open.
    replaying: Option<(Replaying, bool)>,
    backup: Backup,
    moves_in_last_batch: usize,
    open_games: Vec<Arrival>,
}

pub enum Progress {
    Reading(Box<BackupReader>),
    Done(Box<Backup>),
}

impl BackupReader {
    /// Finds every whole backup in any text. Drop a large text afterwards, to save memory.
    pub fn new(text: &str) -> Result<Box<Self>, RequestError> {
        if is_too_large(text.len() as u64, text) {
            return Err(Cause::TooLarge.into());
        }
        let squeezed = text::squeeze(text);
        let (whole, flaws): (Vec<_>, Vec<_>) = find_entries(&squeezed).partition(Result::is_ok);
        let unread = VecDeque::from_iter(whole.into_iter().flatten());
        if unread.is_empty() {
            let flaw = flaws.into_iter().find_map(Result::err).unwrap_or(Cause::NoBackup);
            let rich =
                text::check_plain(text).err().filter(|it| *it == dobbar_engine::Error::RichText);
            return Err(rich.map_or(flaw.into(), to_view::error));
        }
        unread.iter().try_for_each(|entries| check_count(&squeezed[entries.clone()]))?;
        Ok(Self::of(squeezed, unread, flaws.len()))
    }

    fn of(squeezed: String, unread: VecDeque<Range<usize>>, skipped: usize) -> Box<Self> {
        Box::new(Self {
            unread,
            squeezed,
            training: Training::default(),
            author: Author::default(),
            entries_read: 0,
            replaying: None,
            backup: Backup { skipped, ..Backup::default() },
            moves_in_last_batch: 0,
            open_games: Vec::new(),
        })
    }

    /// Reads it all at once.
    pub fn read(text: &str) -> Result<Backup, RequestError> {
        Self::new(text)?.read_all()
    }

    /// One entry from an account, as a backup that has nothing else. None if it is not understood.
    pub fn read_one(entry: &str) -> Option<Backup> {
        let unread = VecDeque::from_iter(std::iter::once(0..entry.len() + 1));
        Self::of(format!(";{entry}"), unread, 0).read_all().ok()
    }

    fn read_all(mut self: Box<Self>) -> Result<Backup, RequestError> {
        loop {
            match self.step()? {
                Progress::Reading(further) => self = further,
                Progress::Done(backup) => return Ok(*backup),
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
                None if self.unread.is_empty() => return Ok(Progress::Done(self.finish().into())),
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
        let unread = self.unread.front_mut()?;
        let Some(entry) = self.squeezed[unread.clone()].split(';').nth(1) else {
            self.backup.training.merge(&std::mem::take(&mut self.training));
            self.backup.authors.push(std::mem::take(&mut self.author));
            return self.unread.pop_front().map(drop);
        };
        unread.start += 1 + entry.len();
        self.entries_read += 1;
        if entry.starts_with(Friends::ENTRY_TAG) {
            return self.backup.friends.read_entry(entry);
        }
        match entry.splitn(MOST_FIELDS, ',').collect::<Vec<_>>()[..] {
            [state @ ("closed" | "open"), ref fields @ ..] => {
                self.replaying = Some((read_game(fields)?, state == "open"));
            }
            ["free", ref fields @ ..] => self.backup.free = Some(read_free("0", fields)?),
            ["free-game", changes, ref fields @ ..] => {
                self.backup.free = Some(read_free(changes, fields)?)
            }
            ["player", id, renamings, name] => {
                self.author.identity = Identity::read_entry(id, renamings, name)?
            }
            ["times", id, times] => self.backup.times.push((id.parse().ok()?, times.parse().ok()?)),
            ["abandoned-races", count] => {
                self.backup.abandoned_races = self.backup.abandoned_races.max(count.parse().ok()?);
            }
            ["account", id] => self.author.account = Some(id.into()),
            ["prefer", "sound", "false"] => fold_old_silence(&mut self.backup.settings),
            ["prefer", name, word] if word.len() <= LONGEST_PREFERENCE => {
                let value = word.parse().map_or(word.into(), Value::Bool);
                let alone =
                    crate::from_value(&Value::Object(compact::collect([(name.into(), value)])))
                        .ok()?;
                // A name that this version does not know is skipped.
                self.backup.settings.extend(by_name(&alone).remove_entry(name));
            }
            ref fields => self.training.read_entry(fields)?,
        }
        Some(())
    }

    /// The text and the games that were read from it are never both held whole.
    fn free_read_text(&mut self) {
        let read = self.unread.front().map_or(self.squeezed.len(), |unread| unread.start);
        if read > self.squeezed.len() / 2 {
            self.squeezed.drain(..read);
            self.squeezed.shrink_to_fit();
            self.unread.iter_mut().for_each(|it| *it = it.start - read..it.end - read);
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
        compact::sort_by_key(&mut open_games, Arrival::order);
        open_games.into_iter().for_each(|arrival| self.add(arrival));
        self.backup
    }
}

/// For each backup, where its entries lie if its checksum is right.
fn find_entries(squeezed: &str) -> impl Iterator<Item = Result<Range<usize>, Cause>> {
    let starts = squeezed.match_indices(BACKUP_TAG).map(|(start, _)| start);
    starts.zip(squeezed.split(BACKUP_TAG).skip(1)).filter_map(|(start, candidate)| {
        let after_name = start + BACKUP_TAG.len();
        let Some((version, _)) = candidate.split_once(';') else {
            return matches!(candidate, "1" | "2" | "3").then_some(Err(Cause::BackupCutShort));
        };
        // The name followed by anything but a version, as in a file's name, starts nothing.
        Some(match (version.parse::<u32>().ok()?, candidate.split_once(END)) {
            (1..=3, Some((body, end))) => {
                let sum = checksum::of(&squeezed.as_bytes()[start..after_name + body.len()]);
                match end.starts_with(&format!("{sum:08x}")) {
                    true => Ok(after_name + version.len()..after_name + body.len()),
                    false if end.contains(';') => Err(Cause::BackupAltered),
                    false => Err(Cause::BackupCutShort),
                }
            }
            (1..=3, None) => Err(Cause::BackupCutShort),
            _ => Err(Cause::NewerBackup),
        })
    })
}

fn check_count(entries: &str) -> Result<(), Cause> {
    let is_unlimited = |it: &&str| it.starts_with("closed,") || it.starts_with(Friends::ENTRY_TAG);
    let others = entries.split(';').skip(1).filter(|it| !is_unlimited(it)).count();
    (others <= MAX_OTHER_ENTRIES).then_some(()).ok_or(Cause::TooLarge)
}

fn read_game(fields: &[&str]) -> Option<Replaying> {
    let (last, others) = fields.split_last()?;
    let (fields, times) = match last.strip_prefix(TIMES_FIELD) {
        Some(times) => (others, Some(times.parse().ok()?)),
        None => (fields, None),
    };
    let [id, millis, kind, rules, deal, letters, ref given @ ..] = *fields else { return None };
    let kind = match kind {
        "ranked" => Kind::Ranked,
        "practice" => Kind::Practice,
        "summit" => Kind::Summit,
        _ => return None,
    };
    let started = DateTime::from_timestamp_millis(millis.parse().ok()?)?;
    if !is_storable(started) || letters.len() > MAX_MOVES {
        return None;
    }
    let meta = GameMeta::new(id.parse().ok()?, started, kind);
    let moves = Swipe::from_letters(letters)?;
    let record = Record { rules: rules.parse().ok()?, deal: deal.parse().ok()?, moves };
    let given = match *given {
        [] => None,
        [given] => Some(
            given
                .parse::<Given>()
                .ok()
                .filter(|it| it.opening.rules() == record.rules && kind == Kind::Practice)?,
        ),
        _ => return None,
    };
    Some(Replaying::given(meta, record, given).timed(times))
}

fn read_free(changes: &str, fields: &[&str]) -> Option<SavedFree> {
    let [set, cells, ref tiles @ ..] = *fields else { return None };
    let tiles = tiles.iter().map(|tile| tile.parse().ok()).collect::<Option<_>>()?;
    let free = SavedFree {
        set: set.into(),
        cells: cells.parse().ok()?,
        tiles,
        changes: changes.parse().ok()?,
    };
    free.open().map(|_| free)
}
