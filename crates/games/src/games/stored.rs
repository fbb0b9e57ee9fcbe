//! The games' part of a save. This is a stored format: see docs/formats.md before changing it.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use litemap::LiteMap;
use serde::{Deserialize, Serialize};

use super::Games;
use crate::{Days, OpenGame, Resumable, SavedGame, race::Ghost};
use dobbar_engine::compact;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StoredGames {
    choice: String,
    games: BTreeMap<String, Resumable>,
    best: Vec<SavedGame>,
    days_tried: Days,
    days_played: Days,
    // Version 1 has none of the rest.
    #[serde(default)]
    results: BTreeMap<String, SavedGame>,
    held_until: Option<NaiveDate>,
    #[serde(default)]
    top_tiles: BTreeMap<String, u64>,
    #[serde(default)]
    abandoned_races: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ghost: Option<Ghost>,
}

impl Games {
    /// Without the games that wait to be archived.
    pub fn stored(&self) -> StoredGames {
        let games = self.slots().map(|(slot, open)| (slot.to_string(), open.resumable()));
        let results = self.results.iter().map(|(slot, game)| (slot.to_string(), game.clone()));
        let top_tiles = self.top_tiles.iter().map(|(rules, &top)| (rules.to_string(), top));
        StoredGames {
            choice: self.slot.to_string(),
            games: compact::collect(games),
            best: self.bests.values().cloned().collect(),
            days_tried: self.tried.clone(),
            days_played: self.played.clone(),
            results: compact::collect(results),
            held_until: self.held_until,
            top_tiles: compact::collect(top_tiles),
            abandoned_races: self.races.abandoned,
            ghost: self.races.ghost.clone(),
        }
    }

    /// None if it makes no sense, as when a game in it does not replay.
    pub fn from_stored(save: StoredGames, pending_archive: Vec<SavedGame>) -> Option<Self> {
        if !save.days_tried.is_valid() || !save.days_played.is_valid() {
            return None;
        }
        let mut waiting = LiteMap::new();
        for (slot, game) in save.games {
            waiting.insert(slot.parse().ok()?, game.open()?);
        }
        let slot = save.choice.parse().ok()?;
        let current = waiting.remove(&slot)?;
        let (tried, played) = (save.days_tried, save.days_played);
        let held_until = save.held_until;
        let mut games =
            Self { waiting, tried, played, held_until, ..Self::with_game(slot, current) };
        (games.races.abandoned, games.races.ghost) = (save.abandoned_races, save.ghost);
        for best in save.best {
            // Its own tile counts too, until the history has been read for a save that has none.
            games.top_tiles.insert(best.rules(), best.top);
            games.bests.insert(best.rules(), best);
        }
        for (rules, top) in save.top_tiles {
            games.top_tiles.insert(rules.parse().ok()?, top);
        }
        for (slot, result) in save.results {
            games.results.insert(slot.parse().ok()?, result);
        }
        for game in &pending_archive {
            games.history.add(game.clone());
        }
        games.pending_archive = pending_archive;
        // Version 1 did not count practice for the streak.
        for game in games.games_under_way().map(OpenGame::to_archive).collect::<Vec<_>>() {
            games.count_days(&game);
        }
        Some(games)
    }

    /// Whether any move has ever been made, as far as the save alone can say.
    pub fn has_moves(&self) -> bool {
        !self.bests.is_empty()
            || self.played.iter().next().is_some()
            || self.slots().any(|(_, open)| !open.is_untouched())
    }
}
