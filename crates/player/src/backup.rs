//! Everything that a player has, as one text. This is a stored format: see docs/formats.md.
//!
//! Entries end with `;` and their fields are parted by `,`. Case and white space mean nothing, so
//! a backup survives being wrapped, quoted or pasted into a chat.

use chrono::DateTime;
use dobbar_engine::{Record, Swipe, text};
use dobbar_protocol::{Cause, Problem, Restored, Settings};
use serde_json::{Map, Value};

use crate::{History, Kept, Label, Moment, Player, free::SavedFree};

pub const MAX_BYTES: usize = 256 << 20;

const NAME: &str = "dobbar-backup";
const END: &str = ";end,";

#[derive(Debug, Default, PartialEq)]
pub struct Backup {
    closed: Vec<Kept>,
    open: Vec<Kept>,
    free: Option<SavedFree>,
    settings: Settings,
}

fn squeezed(bytes: &[u8]) -> String {
    let mut text = text::tidy(bytes);
    text.retain(|c| c != ' ');
    text
}

fn checksum(squeezed: &str) -> String {
    format!("{:08x}", crc32fast::hash(squeezed.as_bytes()))
}

impl Backup {
    pub fn of(player: &Player, history: &History) -> Self {
        // A best score is in the history too, unless its entry there was damaged.
        let bests = player.bests().filter(|best| !history.covers(best));
        Self {
            closed: history.games().iter().chain(bests).cloned().collect(),
            open: player.open_games().collect(),
            free: player.free.saved(),
            settings: player.settings.clone(),
        }
    }

    pub fn games(&self) -> usize {
        self.closed.len() + self.open.len()
    }

    pub fn write(&self) -> String {
        let mut entries = vec![format!("{NAME}1")];
        entries.extend(self.closed.iter().map(|kept| game_entry("closed", kept)));
        entries.extend(self.open.iter().map(|kept| game_entry("open", kept)));
        entries.extend(self.free.iter().map(|free| {
            let tiles: String = free.tiles.iter().map(|tile| format!(", {tile}")).collect();
            format!("free, {}, {}{tiles}", free.set, free.cells)
        }));
        if let Ok(Value::Object(settings)) = serde_json::to_value(&self.settings) {
            entries.extend(settings.iter().filter_map(|(name, value)| match value {
                Value::Bool(on) => Some(format!("prefer, {name}, {on}")),
                Value::String(word)
                    if word.chars().all(|c| c.is_ascii_alphabetic() || c == '-') =>
                {
                    Some(format!("prefer, {name}, {word}"))
                }
                _ => None,
            }));
        }
        let body = entries.join(";\n");
        format!("{body};\nend, {};\n", checksum(&squeezed(body.as_bytes())))
    }

    /// Finds the first whole backup in any text and replays its games. One flaw refuses it all.
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        if bytes.len() > MAX_BYTES {
            return Err(Cause::TooLarge.into());
        }
        let text = squeezed(bytes);
        let mut flaw = None;
        // The name followed by anything but a version, as in a file's name, starts nothing.
        for candidate in text.split(NAME).skip(1) {
            let Some((version, _)) = candidate.split_once(';') else {
                flaw = flaw.or((candidate == "1").then_some(Cause::BackupCutShort));
                continue;
            };
            let found = match (version.parse::<u32>(), candidate.split_once(END)) {
                (Ok(1), Some((body, end)))
                    if end.starts_with(&checksum(&format!("{NAME}{body}"))) =>
                {
                    return Self::from_entries(body.split(';').skip(1));
                }
                (Ok(1), Some((_, end))) if end.contains(';') => Cause::BackupAltered,
                (Ok(1), _) => Cause::BackupCutShort,
                (Ok(_), _) => Cause::NewerBackup,
                (Err(_), _) => continue,
            };
            flaw = flaw.or(Some(found));
        }
        Err(flaw.unwrap_or(Cause::NoBackup).into())
    }

    fn from_entries<'a>(entries: impl Iterator<Item = &'a str>) -> Result<Self, Problem> {
        let (mut backup, mut settings) = (Self::default(), Map::new());
        for (number, entry) in (1..).zip(entries) {
            let bad = || Cause::BadBackupEntry.about(number);
            match entry.split(',').collect::<Vec<_>>()[..] {
                ["closed", ref fields @ ..] => {
                    backup.closed.push(read_game(fields).ok_or_else(bad)?)
                }
                ["open", ref fields @ ..] => backup.open.push(read_game(fields).ok_or_else(bad)?),
                ["free", ref fields @ ..] => backup.free = Some(read_free(fields).ok_or_else(bad)?),
                ["prefer", name, word] => {
                    settings.insert(name.into(), word.parse().map_or(word.into(), Value::Bool));
                    backup.settings =
                        serde_json::from_value(settings.clone().into()).map_err(|_| bad())?;
                }
                _ => return Err(bad()),
            }
        }
        Ok(backup)
    }

    /// Preferences and the free game are taken only where the device has none of its own.
    pub fn restore(self, player: &mut Player, history: &mut History, moment: Moment) -> Restored {
        let mut restored = Restored { games: self.games(), new: 0 };
        for kept in self.closed {
            restored.new += usize::from(player.merge_closed(kept, history, moment));
        }
        for kept in self.open {
            restored.new += usize::from(player.merge_open(kept, history, moment));
        }
        let demonstrated = player.settings.demonstrated.clone();
        if player.settings
            == (Settings { demonstrated: demonstrated.clone(), ..Settings::default() })
        {
            player.settings = Settings { demonstrated, ..self.settings };
        }
        if player.free.game.as_ref().is_none_or(|game| game.tiles().is_empty()) {
            player.free.game = self.free.and_then(|free| free.open()).or(player.free.game.take());
        }
        restored
    }
}

fn game_entry(state: &str, kept: &Kept) -> String {
    let Label { id, started, ranked, summit } = kept.label;
    let kind = match (ranked, summit) {
        (true, _) => "ranked",
        (false, false) => "practice",
        (false, true) => "summit",
    };
    let (millis, rules, deal) = (started.timestamp_millis(), kept.rules(), kept.deal());
    format!("{state}, {id}, {millis}, {kind}, {rules}, {deal}, {}", kept.letters())
}

fn read_game(fields: &[&str]) -> Option<Kept> {
    let [id, millis, kind @ ("ranked" | "practice" | "summit"), rules, deal, letters] = *fields
    else {
        return None;
    };
    let started = DateTime::from_timestamp_millis(millis.parse().ok()?)?;
    let label =
        Label { id: id.parse().ok()?, started, ranked: kind == "ranked", summit: kind == "summit" };
    let moves = letters.chars().map(Swipe::from_letter).collect::<Option<_>>()?;
    let record = Record { rules: rules.parse().ok()?, deal: deal.parse().ok()?, moves };
    Kept::checked(label, &record)
        .ok()
        .filter(|_| (0..=9999).contains(&chrono::Datelike::year(&started)))
}

fn read_free(fields: &[&str]) -> Option<SavedFree> {
    let [set, cells, ref tiles @ ..] = *fields else { return None };
    let tiles = tiles.iter().map(|tile| tile.parse().ok()).collect::<Option<_>>()?;
    let free = SavedFree { set: set.into(), cells: cells.parse().ok()?, tiles };
    free.open().map(|_| free)
}
