//! Taking in games from a backup, the account or another save. Merging never erases.

use chrono::NaiveDate;
use dobbar_engine::{Rules, Swipe, compact};

use super::{Games, Notice};
use crate::{
    Moment, OpenGame, Origin, Resumable, SavedGame, Slot,
    merge::{self, Addition, Known, Place},
};

/// A game from elsewhere, which has been replayed.
#[derive(Debug, Clone, PartialEq)]
pub enum Arrival {
    Closed(SavedGame),
    Open(Box<Resumable>),
}

impl Arrival {
    pub fn game(&self) -> &SavedGame {
        match self {
            Self::Closed(game) => game,
            Self::Open(open) => &open.game,
        }
    }

    /// Merge in this order. An open game must not compete for a slot with one that is about to be
    /// closed, and practice takes only the slots that ranked games leave.
    pub fn order(&self) -> u8 {
        match self {
            Self::Closed(_) => 0,
            Self::Open(open) if open.game.meta.is_ranked() => 1,
            Self::Open(_) => 2,
        }
    }
}

impl Games {
    /// False if nothing changed. Load the history first.
    pub fn merge(&mut self, arrival: Arrival, moment: &mut Moment) -> bool {
        let day = arrival.game().ranked_day();
        let had_ending = day.is_some_and(|date| self.has_ending(date));
        let changed = match arrival {
            Arrival::Closed(game) if game.meta.is_ranked() => self.merge_ranked(game, None, moment),
            Arrival::Closed(game) => self.merge_closed_practice(game, moment),
            Arrival::Open(open) => match open.open().filter(|open| !open.is_untouched()) {
                Some(open) if open.meta().is_ranked() => {
                    self.merge_ranked(open.saved().clone(), Some(open), moment)
                }
                Some(open) => self.merge_practice(open, moment),
                None => false,
            },
        };
        self.has_experience |= changed;
        if let Some(date) = day {
            self.refill_day(date, !had_ending, moment);
        }
        changed
    }

    /// As [`Self::merge`], for practice that has not been touched here since another device took it
    /// up. Any undo there is followed too.
    pub fn follow(&mut self, arrival: Arrival, moment: &mut Moment) {
        let is_same = |open: &OpenGame| open.saved().identity() == arrival.game().identity();
        let slot = self.slots().find_map(|(slot, open)| is_same(open).then_some(slot));
        let open = if let Arrival::Open(open) = &arrival { open.clone().open() } else { None };
        match slot.zip(open.filter(OpenGame::is_under_way)) {
            Some((slot, open)) => {
                self.put(slot, open);
                self.notify(slot, Notice::CarriedOn);
            }
            None => _ = self.merge(arrival, moment),
        }
    }

    /// Every game, in the order for merging.
    pub fn arrivals(&self) -> Vec<Arrival> {
        let closed = self.closed_games().cloned().map(Arrival::Closed);
        let open = self.games_under_way().map(|open| Arrival::Open(open.resumable().into()));
        let mut arrivals = Vec::from_iter(closed.chain(open));
        compact::sort_by_key(&mut arrivals, Arrival::order);
        arrivals
    }

    /// Whether all of this game's moves are here.
    pub fn holds(&self, game: &SavedGame) -> bool {
        self.history.covers(game)
            || self.games_under_way().any(|it| it.saved_with_redo().covers(game))
    }

    fn merge_closed_practice(&mut self, game: SavedGame, moment: &mut Moment) -> bool {
        let is_new = self.archive(game.clone(), moment);
        if let Some(slot) = self.end_open_game_for(&game, moment) {
            self.notify(slot, Notice::ClosedElsewhere);
        }
        is_new
    }

    /// Closes the open game that this closed game puts an end to, and returns its slot.
    pub(super) fn end_open_game_for(
        &mut self,
        closed: &SavedGame,
        moment: &mut Moment,
    ) -> Option<Slot> {
        let is_ended = |open: &OpenGame| match (closed.meta.is_ranked(), open.meta().is_ranked()) {
            (true, true) => merge::ends(closed, open.saved()),
            // Practice goes on if it was only set aside elsewhere, or was taken back here.
            (false, false) => {
                closed.over && open.next_redo().is_none() && closed.covers(open.saved())
            }
            _ => false,
        };
        let slot = [Slot::of(closed), Slot::Practice]
            .into_iter()
            .find(|&slot| self.under_way_at(slot).is_some_and(is_ended))?;
        self.end_open_game(slot, closed, moment);
        Some(slot)
    }

    /// If `closed` is this game played to its end, the slot shows that ending.
    fn end_open_game(&mut self, slot: Slot, closed: &SavedGame, moment: &mut Moment) {
        let Some(open) = self.at(slot) else { return };
        let finished = closed.letters().strip_prefix(open.saved().letters());
        let finished = finished
            .filter(|_| closed.over && closed.covers(open.saved()))
            .and_then(|rest| open.game().clone().after(&Swipe::from_letters(rest)?).ok());
        self.archive(open.saved().clone(), moment);
        let next = match finished {
            Some(game) => OpenGame::new(closed.meta, game),
            None => self.fresh(slot, moment),
        };
        self.put(slot, next);
    }

    fn has_ending(&self, date: NaiveDate) -> bool {
        self.result_of(date).is_some_and(|result| result.over)
    }

    /// Replaces a day's unplayed game if its try turns out to be spent, and its finished one if
    /// another turns out to be the result.
    fn refill_day(&mut self, date: NaiveDate, is_ending_new: bool, moment: &mut Moment) {
        let slot = Slot::Day(date);
        let result = self.results.get(&slot).filter(|result| result.over);
        let shown = self.at(slot).filter(|open| open.meta().is_ranked() && open.game().is_over());
        if result.zip(shown).is_some_and(|(result, shown)| !result.covers(shown.saved())) {
            let result = self.fresh(slot, moment);
            self.put(slot, result);
            return self.notify(slot, Notice::ClosedElsewhere);
        }
        let Some(unplayed) = self.at(slot).filter(|open| open.is_untouched()) else { return };
        // Practice on the board may be a further try that the player asked for after seeing the ending.
        let shows_ending = self.has_ending(date) && (is_ending_new || slot != self.slot);
        if self.has_tried(date) && (unplayed.meta().is_ranked() || shows_ending) {
            let game = self.fresh(slot, moment);
            self.put(slot, game);
        }
    }

    pub(super) fn refill_days(&mut self, moment: &mut Moment) {
        for slot in self.slots().map(|(slot, _)| slot).collect::<Vec<_>>() {
            if let Slot::Day(date) = slot {
                self.refill_day(date, false, moment);
            }
        }
    }

    fn open_ranked_at(&self, slot: Slot) -> Option<&OpenGame> {
        self.under_way_at(slot).filter(|open| open.meta().is_ranked())
    }

    fn notify(&mut self, slot: Slot, notice: Notice) {
        if slot == self.slot {
            self.notice = Some(notice);
        }
    }

    /// With `open`, the game is still being played on the device that it comes from.
    fn merge_ranked(
        &mut self,
        game: SavedGame,
        open: Option<OpenGame>,
        moment: &mut Moment,
    ) -> bool {
        let slot = Slot::of(&game);
        let result = game.ranked_day().and_then(|date| self.history.day_result(date));
        let known = Known {
            held: self.open_ranked_at(slot).map(OpenGame::saved),
            is_closed: self.history.covers(&game),
            is_finished: self.history.has_finished(&game),
            result: result.map(|(_, game)| game),
        };
        let plan = merge::plan(&game, open.is_some(), known);
        let Some(open) = open.filter(|_| plan.place == Place::Slot) else {
            let is_new = plan.place == Place::History && self.archive(game.clone(), moment);
            if plan.closes_held {
                self.end_open_game(slot, &game, moment);
                self.notify(slot, Notice::ClosedElsewhere);
            }
            return is_new;
        };
        self.close_practice_on(&game, moment);
        match self.put(slot, open).filter(OpenGame::is_under_way) {
            Some(practice) if !practice.meta().is_ranked() => {
                self.move_aside(practice, slot, moment)
            }
            Some(shorter) if plan.closes_held => self.close(&shorter, moment),
            _ => {}
        }
        self.notify(slot, Notice::CarriedOn);
        true
    }

    /// Practice on a ranked game's deal would give its luck away. In the history it can be
    /// watched only as help.
    fn close_practice_on(&mut self, ranked: &SavedGame, moment: &mut Moment) {
        let shares_luck = |(slot, open): (Slot, &OpenGame)| {
            (!open.meta().is_ranked() && open.game().deal() == ranked.deal()).then_some(slot)
        };
        for slot in self.slots().filter_map(shares_luck).collect::<Vec<_>>() {
            let next = self.fresh(slot, moment);
            self.replace(slot, next, moment);
        }
    }

    /// Practice that has lost its slot goes on in the practice slot, unless a longer one is there.
    fn move_aside(&mut self, practice: OpenGame, from: Slot, moment: &Moment) {
        if self.holds_longer(Slot::Practice, &practice.to_archive()) {
            return self.close(&practice, moment);
        }
        self.replace(Slot::Practice, practice, moment);
        if from == self.slot {
            self.resume(Slot::Practice);
        }
    }

    fn holds_longer(&self, slot: Slot, game: &SavedGame) -> bool {
        self.under_way_at(slot).is_some_and(|held| merge::stays_open(&held.to_archive(), game))
    }

    fn merge_practice(&mut self, open: OpenGame, moment: &mut Moment) -> bool {
        let game = open.to_archive();
        let same_id = self.slots().filter(|(_, here)| here.meta().id == game.meta.id);
        let same_id: Vec<_> = same_id.map(|(slot, here)| (slot, here.saved_with_redo())).collect();
        let addition = merge::addition(&game, same_id.iter().map(|(slot, here)| (*slot, here)));
        if self.history.covers(&game) {
            return false;
        }
        if addition == Addition::Known {
            // An ending that Redo came back to is kept only under its first id, which would never
            // tell the other device that this game is over.
            let mut over = same_id.into_iter().filter(|it| self.under_way_at(it.0).is_none());
            let ended = over.find(|(_, here)| here.covers(&game));
            return ended.is_some_and(|(_, ended)| self.archive(ended, moment));
        }
        let is_unseen_luck = self.check_available(game.deal(), moment).is_err()
            || self.slot_at_stake(game.deal(), moment).is_some();
        if game.over || is_unseen_luck || game.origin() == Origin::Imported {
            return self.merge_closed_practice(game, moment);
        }
        if let Addition::Replaces(slot) = addition {
            self.put(slot, open);
            self.notify(slot, Notice::CarriedOn);
            return true;
        }
        let slot = self.free_own_slot(&game, moment).unwrap_or(Slot::Practice);
        let is_being_played = slot == self.slot && self.current.is_under_way();
        if is_being_played || self.holds_longer(slot, &game) {
            return self.archive(game, moment);
        }
        self.replace(slot, open, moment);
        self.notify(slot, Notice::CarriedOn);
        true
    }

    /// The slot in which a practice copy of this game would have been made, if it is free.
    fn free_own_slot(&self, game: &SavedGame, moment: &Moment) -> Option<Slot> {
        let slot = Slot::of(game);
        let fits = match slot {
            Slot::Day(date) => date == moment.today() && game.rules() == Rules::CLASSIC,
            _ => game.origin() == Origin::Dealt,
        };
        (fits && self.under_way_at(slot).is_none()).then_some(slot)
    }

    /// Takes in everything of another save's. Load the history first.
    pub fn absorb(&mut self, other: &Self, moment: &mut Moment) {
        for arrival in other.arrivals() {
            self.merge(arrival, moment);
        }
        self.merge_abandoned_races(other.abandoned_races());
        other.played.iter().for_each(|date| self.played.insert(date));
        other.tried.iter().for_each(|date| self.tried.insert(date));
        self.refill_days(moment);
    }
}
