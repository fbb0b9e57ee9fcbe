//! Which of the player's games is their result, for a day or for any other luck.

use chrono::NaiveDate;
use dobbar_engine::{Deal, Rules};

use super::Games;
use crate::{Moment, Origin, SavedGame, Slot, merge};

impl Games {
    /// The day's ranked try, once it counts. With its place in the history, unless it has only
    /// lapsed. Load the history first.
    pub fn result_on(
        &self,
        date: NaiveDate,
        today: NaiveDate,
    ) -> Option<(Option<usize>, &SavedGame)> {
        let open = self.open_try(date);
        let closed = self.history.day_result(date).filter(|it| merge::result_stands(it.1, open));
        let lapsed = open.filter(|_| self.has_lapsed(Slot::Day(date), today));
        closed.map(|(place, game)| (Some(place), game)).or(lapsed.map(|game| (None, game)))
    }

    /// The ranked game with this luck, or else the first practice that was played to its end. Load
    /// the history first.
    pub fn result_with(&self, rules: Rules, deal: Deal, today: NaiveDate) -> Option<&SavedGame> {
        let date = deal.date().filter(|_| rules == Rules::CLASSIC);
        if let Some((_, result)) = date.and_then(|date| self.result_on(date, today)) {
            return Some(result);
        }
        let counts = |game: &&SavedGame| match game.meta.is_ranked() {
            true => date.is_none(),
            false => game.over && game.origin() == Origin::Dealt,
        };
        let alike = self.closed_games().filter(|game| (game.rules(), game.deal()) == (rules, deal));
        (alike.filter(|game| game.is_game()).filter(counts))
            .min_by_key(|game| (!game.meta.is_ranked(), game.meta.started))
    }

    /// Whether a game with this luck waits for the player: a ranked try, or practice under way.
    pub fn has_to_play(&self, rules: Rules, deal: Deal, moment: &Moment) -> bool {
        let practice = self.under_way_at(Slot::Practice).map(|open| open.game());
        self.slot_at_stake(deal, moment).is_some()
            || practice.is_some_and(|game| (game.rules(), game.deal()) == (rules, deal))
    }
}
