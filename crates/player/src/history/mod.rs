//! Every closed game, merged by id.

mod entry;
mod pages;

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;

use crate::{
    GameId, SavedGame,
    merge::{self, Addition},
};

#[derive(Debug, Default)]
pub struct History {
    /// A game keeps its place for good, so the interface can name it by that.
    games: Vec<SavedGame>,
    places: BTreeSet<(GameId, usize)>,
    day_results: BTreeMap<NaiveDate, usize>,
    /// Entries in the file that are damaged, or from a newer version.
    unreadable: usize,
}

impl History {
    pub fn games(&self) -> &[SavedGame] {
        &self.games
    }

    /// False if nothing changed.
    pub(crate) fn add(&mut self, game: SavedGame) -> bool {
        let place = match self.addition(&game) {
            Addition::Known => return false,
            Addition::Replaces(place) => place,
            Addition::New => self.games.len(),
        };
        if let Some(date) = game.ranked_day().filter(|_| !game.is_marker())
            && self.day_result(date).is_none_or(|(_, held)| merge::is_days_result(&game, held))
        {
            self.day_results.insert(date, place);
        }
        self.places.insert((game.meta.id, place));
        match self.games.get_mut(place) {
            Some(shorter) => *shorter = game,
            None => self.games.push(game),
        }
        true
    }

    fn addition(&self, game: &SavedGame) -> Addition<usize> {
        let same_id = self.places.range((game.meta.id, 0)..=(game.meta.id, usize::MAX));
        merge::addition(game, same_id.map(|&(_, place)| (place, &self.games[place])))
    }

    pub fn covers(&self, game: &SavedGame) -> bool {
        self.addition(game) == Addition::Known
    }

    /// Games with a move, and their places.
    fn played(&self) -> impl Iterator<Item = (usize, &SavedGame)> {
        self.games.iter().enumerate().filter(|(_, game)| !game.is_marker())
    }

    /// The closed try that counts for a day, and its place.
    pub fn day_result(&self, date: NaiveDate) -> Option<(usize, &SavedGame)> {
        self.day_results.get(&date).map(|&place| (place, &self.games[place]))
    }

    pub fn day_results(&self) -> impl Iterator<Item = &SavedGame> {
        self.day_results.values().map(|&place| &self.games[place])
    }
}
