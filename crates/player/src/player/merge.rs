//! Taking in games from a backup, the account or another save. Merging never erases.

use dobbar_engine::{Rules, Swipe};
use dobbar_protocol::{Notice, Settings};
use serde_json::{Map, Value};

use super::Player;
use crate::{
    Moment, Resumable, SavedGame, Slot,
    free::SavedFree,
    merge::{self, Placement},
    open_game::OpenGame,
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
            Self::Open(open) if open.game.meta.ranked => 1,
            Self::Open(_) => 2,
        }
    }
}

pub(crate) fn by_name(settings: &Settings) -> Map<String, Value> {
    match serde_json::to_value(settings) {
        Ok(Value::Object(settings)) => settings,
        _ => Map::new(),
    }
}

impl Player {
    /// False if nothing changed. Load the history first.
    pub fn merge(&mut self, arrival: Arrival, moment: &mut Moment) -> bool {
        let changed = match arrival {
            Arrival::Closed(game) => self.merge_closed(game, moment),
            Arrival::Open(open) => match open.open() {
                Some(open) if open.is_untouched() => false,
                Some(open) if open.meta().ranked => self.merge_ranked(open, moment),
                Some(open) => self.merge_practice(open, moment),
                None => false,
            },
        };
        self.refill_days(moment);
        changed
    }

    fn merge_closed(&mut self, game: SavedGame, moment: &mut Moment) -> bool {
        let is_new = self.archive(game.clone(), moment);
        self.end_open_game_for(&game, moment);
        is_new
    }

    /// Clears the slot of an open ranked game that this closed game puts an end to.
    pub(super) fn end_open_game_for(&mut self, closed: &SavedGame, moment: &mut Moment) {
        let slot = Slot::of(closed);
        let Some(open) = self.open_ranked_at(slot).filter(|_| closed.meta.ranked) else { return };
        if !merge::ends(closed, open.saved()) {
            return;
        }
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
        self.notify(slot, Notice::ClosedElsewhere);
    }

    /// Replaces any day's unplayed ranked game whose try turns out to be spent.
    pub(super) fn refill_days(&mut self, moment: &mut Moment) {
        let is_spent = |(slot, open): (Slot, &OpenGame)| match slot {
            Slot::Day(date) if open.is_untouched() && self.has_tried(date) => {
                let has_ending = self.results.get(&slot).is_some_and(|result| result.over);
                (open.meta().ranked || (has_ending && slot != self.slot)).then_some(slot)
            }
            _ => None,
        };
        for slot in self.slots().filter_map(is_spent).collect::<Vec<_>>() {
            let game = self.fresh(slot, moment);
            self.put(slot, game);
        }
    }

    fn open_ranked_at(&self, slot: Slot) -> Option<&OpenGame> {
        self.under_way_at(slot).filter(|open| open.meta().ranked)
    }

    fn notify(&mut self, slot: Slot, notice: Notice) {
        if slot == self.slot {
            self.notice = Some(notice);
        }
    }

    fn merge_ranked(&mut self, open: OpenGame, moment: &mut Moment) -> bool {
        let (game, slot) = (open.saved().clone(), Slot::of(open.saved()));
        let held = self.open_ranked_at(slot).map(OpenGame::saved);
        let result = game.ranked_day().and_then(|date| self.history.day_result(date));
        let is_closed = self.history.covers(&game);
        let placement = merge::placement(&game, held, is_closed, result.map(|(_, game)| game));
        match placement {
            Placement::Ignore => return false,
            Placement::Close => return self.merge_closed(game, moment),
            Placement::Open | Placement::Displace => {}
        }
        self.close_practice_on(&game, moment);
        match self.put(slot, open).filter(OpenGame::is_under_way) {
            Some(practice) if !practice.meta().ranked => self.move_aside(practice, slot, moment),
            Some(shorter) if placement == Placement::Displace => self.close(&shorter, moment),
            _ => {}
        }
        self.notify(slot, Notice::CarriedOn);
        true
    }

    /// Practice on a ranked game's deal would give its luck away. In the history it can be
    /// watched only as help.
    fn close_practice_on(&mut self, ranked: &SavedGame, moment: &mut Moment) {
        let shares_luck = |(slot, open): (Slot, &OpenGame)| {
            (!open.meta().ranked && open.game().deal() == ranked.deal()).then_some(slot)
        };
        for slot in self.slots().filter_map(shares_luck).collect::<Vec<_>>() {
            let next = self.fresh(slot, moment);
            if let Some(practice) = self.put(slot, next) {
                self.close(&practice, moment);
            }
        }
    }

    /// Practice that has lost its slot goes on in the practice slot, if that is free.
    fn move_aside(&mut self, practice: OpenGame, from: Slot, moment: &Moment) {
        if self.under_way_at(Slot::Practice).is_some() {
            return self.close(&practice, moment);
        }
        self.put(Slot::Practice, practice);
        if from == self.slot {
            self.resume(Slot::Practice);
        }
    }

    fn merge_practice(&mut self, open: OpenGame, moment: &mut Moment) -> bool {
        let game = open.to_archive();
        let namesake = self.slots().find(|(_, here)| here.meta().id == game.meta.id);
        let namesake = namesake.map(|(slot, here)| (slot, here.saved_with_redo()));
        if namesake.as_ref().is_some_and(|(_, here)| here.covers(&game))
            || self.history.covers(&game)
        {
            return false;
        }
        let is_unseen_luck = game.deal().date().is_some_and(|date| date > moment.today())
            || self.slot_at_stake(game.deal(), moment).is_some();
        if game.over || is_unseen_luck {
            return self.archive(game, moment);
        }
        if let Some((slot, _)) = namesake.filter(|(_, here)| game.covers(here)) {
            self.put(slot, open);
            return true;
        }
        let slot = self.free_own_slot(&game, moment).unwrap_or(Slot::Practice);
        if self.under_way_at(slot).is_some_and(|held| merge::stays_open(&held.to_archive(), &game))
        {
            return self.archive(game, moment);
        }
        if let Some(shorter) = self.put(slot, open) {
            self.close(&shorter, moment);
        }
        true
    }

    /// The slot in which a practice copy of this game would have been made, if it is free.
    fn free_own_slot(&self, game: &SavedGame, moment: &Moment) -> Option<Slot> {
        let slot = Slot::of(game);
        let fits = match slot {
            Slot::Day(date) => date == moment.today() && game.rules() == Rules::CLASSIC,
            _ => !game.meta.summit,
        };
        (fits && self.under_way_at(slot).is_none()).then_some(slot)
    }

    /// Takes each setting that the player has not set on this device.
    pub(crate) fn merge_settings(&mut self, theirs: &Map<String, Value>) {
        let (mut settings, defaults) = (by_name(&self.settings), by_name(&Settings::default()));
        for (name, value) in &mut settings {
            let is_set = self.changed_settings.contains(name) || defaults.get(name) != Some(value);
            if let Some(theirs) = theirs.get(name).filter(|_| !is_set) {
                value.clone_from(theirs);
            }
        }
        if let Ok(settings) = serde_json::from_value(settings.into()) {
            self.settings = settings;
        }
    }

    /// Takes a free game if this device has none of its own.
    pub(crate) fn merge_free(&mut self, theirs: Option<&SavedFree>) {
        if self.free.game.as_ref().is_none_or(|game| game.tiles().is_empty()) {
            self.free.game = theirs.and_then(SavedFree::open).or(self.free.game.take());
        }
    }

    /// Takes in everything of another save's. Load the history first.
    pub fn absorb(&mut self, other: &Self, moment: &mut Moment) {
        let closed = other.closed_games().cloned().map(Arrival::Closed);
        let open = other.games_under_way().map(|open| Arrival::Open(open.resumable().into()));
        let mut arrivals: Vec<Arrival> = closed.chain(open).collect();
        arrivals.sort_by_key(Arrival::order);
        for arrival in arrivals {
            self.merge(arrival, moment);
        }
        other.played.iter().for_each(|date| self.played.insert(date));
        self.merge_settings(&by_name(&other.settings));
        self.merge_free(other.free.saved().as_ref());
        self.owner = self.owner.take().or(other.owner.clone());
    }
}
