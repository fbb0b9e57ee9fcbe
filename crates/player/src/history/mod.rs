//! Every closed game, merged by id.

mod entry;
mod pages;

use std::collections::{BTreeMap, HashMap};

use chrono::NaiveDate;

use crate::{GameId, Kept};

#[derive(Debug, Default)]
pub struct History {
    /// A game keeps its place for good, so the interface can name it by that.
    games: Vec<Kept>,
    places: HashMap<GameId, Vec<usize>>,
    /// Entries in the file that are damaged, or from a newer version.
    unreadable: usize,
}

impl History {
    pub fn games(&self) -> &[Kept] {
        &self.games
    }

    /// A longer record replaces its own prefix. If one id went two ways, both are kept.
    /// False if nothing changed.
    pub fn add(&mut self, kept: Kept) -> bool {
        if self.covers(&kept) {
            return false;
        }
        let places = self.places.entry(kept.label.id).or_default();
        match places.iter().find(|&&place| kept.covers(&self.games[place])) {
            Some(&place) => self.games[place] = kept,
            None => {
                places.push(self.games.len());
                self.games.push(kept);
            }
        }
        true
    }

    pub(crate) fn covers(&self, kept: &Kept) -> bool {
        let mut places = self.places.get(&kept.label.id).into_iter().flatten();
        places.any(|&place| self.games[place].covers(kept))
    }

    pub(crate) fn knows(&self, id: GameId) -> bool {
        self.places.contains_key(&id)
    }

    /// Games with a move, and their places. One without only marks a day's try as spent.
    fn played(&self) -> impl Iterator<Item = (usize, &Kept)> {
        self.games.iter().enumerate().filter(|(_, kept)| !kept.letters().is_empty())
    }

    /// Each day's result, which is its earliest ranked try, and that game's place.
    pub fn day_results(&self) -> BTreeMap<NaiveDate, (usize, &Kept)> {
        let mut results = BTreeMap::new();
        for (place, kept) in self.played() {
            if let Some(date) = kept.ranked_day() {
                let result = results.entry(date).or_insert((place, kept));
                if kept.precedence() < result.1.precedence() {
                    *result = (place, kept);
                }
            }
        }
        results
    }
}
