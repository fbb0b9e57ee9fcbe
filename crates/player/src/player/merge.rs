//! Taking in games from a backup or from the account. Merging never erases.

use chrono::NaiveDate;
use dobbar_engine::Deal;

use super::{Moment, Player, Seat};
use crate::{History, Kept, play::Play};

impl Player {
    /// Works out bests and days again, for when the save is older than the history.
    pub fn recall(&mut self, history: &History, moment: Moment) {
        for kept in history.games() {
            self.count(kept);
            self.vacate_for(kept, 0, moment);
        }
    }

    /// Adds a closed game. False if nothing changed.
    pub fn merge_closed(&mut self, kept: Kept, history: &mut History, moment: Moment) -> bool {
        let is_new = history.add(kept.clone());
        if is_new {
            self.file(kept.clone());
            // A mere copy, closed on another device for want of a seat, must not end the game here.
            self.vacate_for(&kept, 1, moment);
        }
        is_new
    }

    /// Adds a game that was still being played, in its seat if that is free, or else closed.
    pub(crate) fn merge_open(&mut self, kept: Kept, history: &mut History, moment: Moment) -> bool {
        let namesake = self.seats().find(|(_, play)| play.label.id == kept.label.id);
        let namesake = namesake.map(|(seat, play)| (seat, play.kept_with_redo()));
        let seat = match namesake {
            Some((_, here)) if here.covers(&kept) => return false,
            _ if history.covers(&kept) => return false,
            Some((seat, here)) => kept.covers(&here).then_some(seat),
            None => self.free_seat_for(&kept, moment).filter(|_| !history.knows(kept.label.id)),
        };
        match (seat, kept.replay()) {
            (Some(seat), Ok(game)) if !game.is_over() => {
                self.count_day(&kept);
                self.put(seat, Play::new(kept.label, game));
                true
            }
            _ => self.merge_closed(kept, history, moment),
        }
    }

    fn free_seat_for(&self, kept: &Kept, moment: Moment) -> Option<Seat> {
        let own = match (kept.deal(), kept.label.ranked) {
            (Deal::Daily(date), true) if self.is_too_late_for(date, moment) => return None,
            (Deal::Daily(date), true) => Some(Seat::Day(date)),
            (Deal::Daily(date), false) => {
                let is_another_try = date == moment.today() && self.tried.contains(date);
                is_another_try.then_some(Seat::Day(date))
            }
            (Deal::Seed(_), _) => (!kept.label.summit).then_some(Seat::New(kept.rules())),
        };
        let spare = (!kept.label.ranked).then_some(Seat::Visit);
        own.into_iter().chain(spare).find(|&seat| !self.at(seat).is_some_and(Play::is_under_way))
    }

    fn is_too_late_for(&self, date: NaiveDate, moment: Moment) -> bool {
        self.tried.contains(date) || self.tried.latest(moment.today()) > Some(date)
    }

    /// Deals afresh where a closed game is a seat's game, at least `ahead` moves further on, or
    /// shows that the day's try which a seat offers is already spent.
    fn vacate_for(&mut self, kept: &Kept, ahead: usize, moment: Moment) {
        let outdated = |(seat, play): &(Seat, &Play)| match play.is_untouched() {
            true => play.label.ranked && kept.ranked_day().map(Seat::Day) == Some(*seat),
            false => {
                let is_same = play.label == kept.label && play.label.ranked;
                let is_ahead = kept.letters().len() >= play.game.moves().len() + ahead;
                is_same && is_ahead && !play.game.is_over() && kept.covers(&play.kept())
            }
        };
        let seat = self.seats().find(outdated).map(|(seat, _)| seat);
        if let Some(seat) = seat {
            // One merge may deal several games, and each needs an id and a seed of its own.
            let salt = kept.label.id.0;
            let id = crate::GameId(moment.id.0 ^ salt);
            self.put(seat, self.fresh(seat, Moment { id, seed: moment.seed ^ salt, ..moment }));
        }
    }

    /// The games that are being played, as kept games. One undone to its start keeps its moves.
    pub(crate) fn open_games(&self) -> impl Iterator<Item = Kept> + '_ {
        let kept = |play: &Play| {
            if play.game.moves().is_empty() { play.kept_with_redo() } else { play.kept() }
        };
        self.plays().filter(|play| play.is_under_way()).map(kept)
    }

    /// The best closed game for each set of rules.
    pub fn bests(&self) -> impl Iterator<Item = &Kept> {
        self.bests.values()
    }
}
