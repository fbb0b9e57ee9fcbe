//! Writing a backup.

use dobbar_engine::{BACKUP_TAG, checksum, compact, text};
use dobbar_games::{GameMeta, Kind, OpenGame, SavedGame};
use serde_json::Value;

use super::TIMES_FIELD;
use crate::{Player, preferences::by_name};

const VERSION: u8 = 3;

/// A copy of all that goes into a backup, which is quick to take and can be written elsewhere.
pub struct BackupWriter {
    closed: Vec<SavedGame>,
    open: Vec<SavedGame>,
    progress: Vec<String>,
    /// The entries that no account carries.
    others: Vec<String>,
}

impl BackupWriter {
    /// Load the player's history first.
    pub fn new(player: &Player) -> Self {
        let free = player.free.saved().map(|free| {
            let tiles: String = free.tiles.iter().map(|tile| format!(", {tile}")).collect();
            format!("free-game, {}, {}, {}{tiles}", free.changes, free.set, free.cells)
        });
        let settings =
            by_name(player.preferences.settings()).into_iter().filter_map(|(name, value)| {
                match value {
                    Value::Bool(on) => Some(format!("prefer, {name}, {on}")),
                    Value::String(word)
                        if word.chars().all(|c| c.is_ascii_alphabetic() || c == '-') =>
                    {
                        Some(format!("prefer, {name}, {word}"))
                    }
                    _ => None,
                }
            });
        let signed_in = player.account.iter().filter(|account| account.signed_out.is_none());
        let account = signed_in.map(|account| format!("account, {}", account.id));
        let races = Some(player.games.abandoned_races())
            .filter(|&count| count > 0)
            .map(|count| format!("abandoned-races, {count}"));
        let progress = player.identity.entry().into_iter().chain(free).chain(races);
        let mut open: Vec<SavedGame> =
            player.games.games_under_way().map(OpenGame::to_archive).collect();
        compact::sort_by_key(&mut open, |game| game.meta.id);
        Self {
            closed: player.games.closed_games().cloned().collect(),
            open,
            progress: progress
                .chain(player.training.entries())
                .chain(player.friends.entries())
                .collect(),
            others: settings.chain(account).collect(),
        }
    }

    /// Not counting markers.
    pub fn count_games(&self) -> usize {
        self.closed.iter().chain(&self.open).filter(|game| game.is_game()).count()
    }

    /// What an account carries as entries. Ranked games and markers go by their own route, on which
    /// the server checks them, so only their times are here.
    pub fn for_account(self) -> impl Iterator<Item = String> {
        let games =
            [(false, self.closed), (true, self.open)].into_iter().flat_map(|(is_open, games)| {
                games.into_iter().filter_map(move |game| {
                    practice_entry(&game, is_open)
                        .or_else(|| Some(format!("times,{},{}", game.meta.id, game.times()?)))
                })
            });
        games.chain(self.progress.into_iter().map(|entry| text::squeeze(&entry)))
    }

    pub fn write(self) -> String {
        let closed = self.closed.iter().map(|game| game_entry("closed", game));
        let open = self.open.iter().map(|game| game_entry("open", game));
        let mut backup = format!("{BACKUP_TAG}{VERSION}");
        let mut sum = checksum::of(backup.as_bytes());
        for entry in closed.chain(open).chain(self.progress).chain(self.others) {
            let entry = format!(";\n{entry}");
            sum = checksum::extended(sum, text::squeeze(&entry).as_bytes());
            backup.push_str(&entry);
        }
        backup + &format!(";\nend, {sum:08x};\n")
    }
}

/// As an account carries it. None for a ranked game or a marker.
pub fn practice_entry(game: &SavedGame, is_open: bool) -> Option<String> {
    (game.is_game() && !game.meta.is_ranked())
        .then(|| text::squeeze(&game_entry(if is_open { "open" } else { "closed" }, game)))
}

fn game_entry(state: &str, game: &SavedGame) -> String {
    let GameMeta { id, started, kind } = game.meta;
    let kind = match kind {
        Kind::Ranked => "ranked",
        Kind::Practice => "practice",
        Kind::Summit => "summit",
    };
    let (millis, rules, deal) = (started.timestamp_millis(), game.rules(), game.deal());
    let given = game.given_text().map_or(String::new(), |given| format!(", {given}"));
    let times = game.times().map_or(String::new(), |times| format!(", {TIMES_FIELD}{times}"));
    format!("{state}, {id}, {millis}, {kind}, {rules}, {deal}, {}{given}{times}", game.letters())
}
