//! The games' part of a save. This is a stored format: see docs/formats.md before changing it.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::Games;
use crate::{Days, OpenGame, Resumable, SavedGame, Slot};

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
    rivals: Vec<SavedGame>,
    #[serde(default)]
    top_tiles: BTreeMap<String, u64>,
}

impl Games {
    /// Without the games that wait to be archived.
    pub fn stored(&self) -> StoredGames {
        let results = self.results.iter().map(|(slot, game)| (slot.to_string(), game.clone()));
        StoredGames {
            choice: self.slot.to_string(),
            games: self.slots().map(|(slot, open)| (slot.to_string(), open.resumable())).collect(),
            best: self.bests.values().cloned().collect(),
            days_tried: self.tried.clone(),
            days_played: self.played.clone(),
            results: results.collect(),
            held_until: self.held_until,
            rivals: self.rivals.clone(),
            top_tiles: self
                .top_tiles
                .iter()
                .map(|(rules, &top)| (rules.to_string(), top))
                .collect(),
        }
    }

    /// None if it makes no sense, as when a game in it does not replay.
    pub fn from_stored(save: StoredGames, pending_archive: Vec<SavedGame>) -> Option<Self> {
        if !save.days_tried.is_valid() || !save.days_played.is_valid() {
            return None;
        }
        let games =
            save.games.into_iter().map(|(slot, game)| Some((slot.parse().ok()?, game.open()?)));
        let mut waiting: BTreeMap<Slot, OpenGame> = games.collect::<Option<_>>()?;
        let (slot, current) = waiting.remove_entry(&save.choice.parse().ok()?)?;
        let results = save.results.into_iter().map(|(slot, game)| Some((slot.parse().ok()?, game)));
        // A best's own tile counts too, until the history has been read for a save that has none.
        let of_bests = save.best.iter().map(|best| Some((best.rules(), best.top)));
        let saved = save.top_tiles.iter().map(|(rules, &top)| Some((rules.parse().ok()?, top)));
        let top_tiles: Option<BTreeMap<_, _>> = of_bests.chain(saved).collect();
        let mut games = Self {
            waiting,
            bests: save.best.into_iter().map(|best| (best.rules(), best)).collect(),
            tried: save.days_tried,
            played: save.days_played,
            results: results.collect::<Option<_>>()?,
            held_until: save.held_until,
            rivals: save.rivals,
            top_tiles: top_tiles?,
            ..Self::with_game(slot, current)
        };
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
