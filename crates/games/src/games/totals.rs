//! Closed games, and the bests, days and results that follow from them.

use chrono::NaiveDate;
use dobbar_engine::{Rules, compact};

use super::Games;
use crate::{Days, Entry, History, Moment, SavedGame, Slot, merge};

/// The save holds the results of this many days, the nearest to today. Only two can be on the board,
/// and the others leave room for a clock that is wrong.
const DAYS_WITH_RESULTS: usize = 4;

impl Games {
    /// Adds a closed game to the history. False if it was there already.
    pub(super) fn archive(&mut self, game: SavedGame, moment: &Moment) -> bool {
        self.count(&game, moment);
        let is_new = self.history.add(game.clone());
        if is_new {
            self.pending_archive.push(game);
        }
        is_new
    }

    fn count(&mut self, game: &SavedGame, moment: &Moment) {
        self.count_days(game);
        self.has_experience |= !matches!(game.entry(), Entry::SpentTry(_));
        if !game.is_ranked_game() {
            return;
        }
        if self.bests.get(&game.rules()).is_none_or(|best| merge::is_better(game, best)) {
            self.bests.insert(game.rules(), game.clone());
        }
        let top = self.top_tiles.entry(game.rules()).or_default();
        *top = game.top.max(*top);
        let Some(date) = game.ranked_day() else { return };
        let held = self.results.get(&Slot::Day(date));
        if held.is_none_or(|held| merge::is_days_result(game, held)) {
            self.results.insert(Slot::Day(date), game.clone());
        }
        let (today, slots) = (moment.today(), self.results.keys());
        let dates =
            slots.filter_map(|&slot| if let Slot::Day(date) = slot { Some(date) } else { None });
        let mut dates = Vec::from_iter(dates);
        compact::sort_by_key(&mut dates, |&date| (date - today).abs());
        for date in dates.into_iter().skip(DAYS_WITH_RESULTS) {
            self.results.remove(&Slot::Day(date));
        }
    }

    pub(super) fn count_days(&mut self, game: &SavedGame) {
        game.ranked_day().into_iter().for_each(|date| self.tried.insert(date));
        game.played_day().into_iter().for_each(|date| self.played.insert(date));
    }

    /// Takes the stored history, and mends whatever the save had missed of it: bests, days, and
    /// open games that have in fact been closed.
    pub fn load_history(&mut self, mut history: History, moment: &mut Moment) {
        for game in self.history.games() {
            history.add(game.clone());
        }
        let games = history.games().to_vec();
        self.history = history;
        games.iter().for_each(|game| self.count(game, moment));
        games.iter().for_each(|game| _ = self.end_open_game_for(game, moment));
        self.refill_days(moment);
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Before this many games are merged.
    pub fn reserve(&mut self, games: usize) {
        self.history.reserve(games);
    }

    /// Closed games that are waiting to be stored in the history, oldest first.
    pub fn pending_archive(&self) -> &[SavedGame] {
        &self.pending_archive
    }

    /// The first `count` pending games are safely in the stored history.
    pub fn mark_archived(&mut self, count: usize) {
        self.pending_archive.drain(..count.min(self.pending_archive.len()));
    }

    /// A ranked game counts while it is still being played.
    pub fn best(&self, rules: Rules) -> u64 {
        let open = self
            .slots()
            .map(|(_, open)| open)
            .filter(|open| open.meta().is_ranked() && !open.is_unfinished_race());
        let scores = open.map(|open| open.game()).filter(|game| game.rules() == rules);
        let closed = self.bests.get(&rules).map(|best| best.score);
        scores.map(|game| game.score()).chain(closed).max().unwrap_or(0)
    }

    /// The largest tile of any closed ranked game.
    pub fn top_tile(&self, rules: Rules) -> u64 {
        self.top_tiles.get(&rules).copied().unwrap_or(0)
    }

    /// The closed ranked game to show beside the one on the board, if that is another game.
    pub fn result(&self) -> Option<&SavedGame> {
        // A try that has given way to the one on the board is no result.
        let stands = |result: &&SavedGame| {
            !self.current.meta().is_ranked() || merge::is_days_result(result, self.current.saved())
        };
        self.results.get(&self.slot).filter(|it| it.meta != self.current.meta()).filter(stands)
    }

    /// For a day near today, without reading the history.
    pub fn result_of(&self, date: NaiveDate) -> Option<&SavedGame> {
        self.results.get(&Slot::Day(date))
    }

    /// Such a try is kept, but is not one of the player's games to list or to count.
    pub fn was_a_stray_try(&self, game: &SavedGame) -> bool {
        game.ranked_day().is_some_and(|date| {
            let result = self.history.day_result(date).map(|(_, result)| result);
            result.into_iter().chain(self.open_try(date)).any(|it| merge::gives_way(game, it))
        })
    }

    /// The best closed game for each set of rules.
    pub fn bests(&self) -> impl Iterator<Item = &SavedGame> {
        self.bests.values()
    }

    /// The history, and any best whose entry there was damaged.
    pub fn closed_games(&self) -> impl Iterator<Item = &SavedGame> {
        self.history.games().iter().chain(self.bests().filter(|best| !self.history.covers(best)))
    }

    /// Closed or open, not counting markers.
    pub fn count_games(&self) -> usize {
        self.closed_games().filter(|game| game.is_game()).count() + self.games_under_way().count()
    }

    pub fn has_tried(&self, date: NaiveDate) -> bool {
        self.tried.contains(date)
    }

    /// The days that count for the streak.
    pub fn days_played(&self) -> &Days {
        &self.played
    }

    /// Days that count for the streak although no ranked game shows it.
    pub fn practice_days(&self) -> impl Iterator<Item = NaiveDate> {
        self.played.iter().filter(|&date| {
            let is_open =
                self.under_way_at(Slot::Day(date)).is_some_and(|open| open.meta().is_ranked());
            !is_open && self.history.day_result(date).is_none()
        })
    }
}
