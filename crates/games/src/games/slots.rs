//! Which game is on the board, and which wait in their slots.

use chrono::NaiveDate;
use dobbar_engine::{Deal, Game, Rules};

use super::Games;
use crate::{Consent, Kind, Moment, OpenGame, Refusal, SavedGame, Slot};

impl Games {
    pub fn slots(&self) -> impl Iterator<Item = (Slot, &OpenGame)> {
        let waiting = self.waiting.iter().map(|(&slot, game)| (slot, game));
        [(self.slot, &self.current)].into_iter().chain(waiting)
    }

    /// The game on the board first.
    pub fn games_in_slots(&self) -> impl Iterator<Item = &Game> {
        self.slots().map(|(_, open)| open.game())
    }

    /// Apart from a race that has yet to make its tile, which may be given up at any moment.
    pub fn games_under_way(&self) -> impl Iterator<Item = &OpenGame> {
        let kept =
            self.slots().filter(|(slot, open)| *slot != Slot::Race || !open.is_unfinished_race());
        kept.map(|(_, open)| open).filter(|open| open.is_under_way())
    }

    /// The ranked games that help would close.
    pub(super) fn games_at_stake(&self, today: NaiveDate) -> impl Iterator<Item = (Slot, &Game)> {
        let live = self.slots().filter(move |&(slot, _)| !self.has_lapsed(slot, today));
        live.filter(|(_, open)| open.is_at_stake()).map(|(slot, open)| (slot, open.game()))
    }

    pub fn open_ranked_games(&self) -> impl Iterator<Item = &SavedGame> {
        self.games_under_way().filter(|open| open.meta().is_ranked()).map(OpenGame::saved)
    }

    /// The day's ranked game, if it is under way.
    pub fn open_try(&self, date: NaiveDate) -> Option<&SavedGame> {
        self.open_ranked_games().find(|game| game.ranked_day() == Some(date))
    }

    pub(super) fn at(&self, slot: Slot) -> Option<&OpenGame> {
        if slot == self.slot { Some(&self.current) } else { self.waiting.get(&slot) }
    }

    pub(super) fn at_mut(&mut self, slot: Slot) -> Option<&mut OpenGame> {
        if slot == self.slot { Some(&mut self.current) } else { self.waiting.get_mut(&slot) }
    }

    pub fn under_way_at(&self, slot: Slot) -> Option<&OpenGame> {
        self.at(slot).filter(|open| open.is_under_way())
    }

    /// Puts a game in a slot without bringing it to the board. Returns the one that was there.
    pub(super) fn put(&mut self, slot: Slot, mut game: OpenGame) -> Option<OpenGame> {
        if !game.is_untouched() {
            self.count_days(game.saved());
        }
        if matches!(slot, Slot::New(_) | Slot::Race) {
            self.results.remove(&slot);
        }
        match self.at_mut(slot) {
            Some(held) => {
                game.turn = game.turn.max(held.turn + 1);
                Some(std::mem::replace(held, game))
            }
            None => self.waiting.insert(slot, game),
        }
    }

    /// As [`Self::put`], and closes the game that was there.
    pub(super) fn replace(&mut self, slot: Slot, game: OpenGame, moment: &Moment) {
        if let Some(displaced) = self.put(slot, game) {
            self.close(&displaced, moment);
        }
    }

    /// Starts a game on the board, closing any that had its slot.
    pub(super) fn start(&mut self, slot: Slot, game: OpenGame, moment: &Moment) {
        self.replace(slot, game, moment);
        self.resume(slot);
    }

    /// A game that ended was archived on its last move, and an untouched one has nothing to keep.
    pub(super) fn close(&mut self, game: &OpenGame, moment: &Moment) {
        if game.is_under_way() {
            self.retire(game.to_archive(), moment);
        }
    }

    /// Brings a slot's game to the board. False if the slot is empty.
    pub fn resume(&mut self, slot: Slot) -> bool {
        if let Some(game) = self.waiting.remove(&slot) {
            let left = std::mem::replace(&mut self.current, game);
            let left_slot = std::mem::replace(&mut self.slot, slot);
            // An idle day's slot is filled again when it is next chosen.
            if left.is_under_way() || !matches!(left_slot, Slot::Day(_)) {
                self.waiting.insert(left_slot, left);
            }
        }
        self.slot == slot
    }

    pub fn choose(&mut self, slot: Slot, moment: &mut Moment) {
        if !self.resume(slot) {
            let game = self.fresh(slot, moment);
            self.start(slot, game, moment);
        }
    }

    /// As [`Self::choose`], but a classic game that is over gives way to a fresh deal, as its tab says.
    pub fn choose_new(&mut self, rules: Rules, moment: &mut Moment) {
        self.choose(Slot::New(rules), moment);
        if rules == Rules::CLASSIC && self.current.game().is_over() {
            self.play_again(moment);
        }
    }

    /// The game that an empty slot gets. A day that was played to its end shows that ending.
    pub(super) fn fresh(&self, slot: Slot, moment: &mut Moment) -> OpenGame {
        let (rules, deal, kind) = match slot {
            Slot::Day(date) => {
                let finished = self.results.get(&slot).filter(|result| result.over);
                if let Some((result, Ok(game))) = finished.map(|result| (result, result.replay())) {
                    return OpenGame::new(result.meta, game);
                }
                let kind = if self.has_tried(date) { Kind::Practice } else { Kind::Ranked };
                (Rules::CLASSIC, Deal::Daily(date), kind)
            }
            Slot::New(rules) => (rules, moment.new_deal(), Kind::Ranked),
            Slot::Race => {
                let (rules, deal) = self.fresh_race(moment);
                (rules, deal, Kind::Ranked)
            }
            Slot::Practice => (Rules::CLASSIC, moment.new_deal(), Kind::Practice),
        };
        OpenGame::new(moment.new_meta(kind), Game::new(rules, deal))
    }

    pub(super) fn resume_practice_if(&mut self, is_wanted: impl Fn(&OpenGame) -> bool) -> bool {
        self.under_way_at(Slot::Practice).is_some_and(is_wanted) && self.resume(Slot::Practice)
    }

    /// Opens a deal as practice, or returns to the practice game that has it.
    pub(super) fn practise(
        &mut self,
        rules: Rules,
        deal: Deal,
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<(), Refusal> {
        if self
            .resume_practice_if(|open| (open.game().rules(), open.game().deal()) == (rules, deal))
        {
            return Ok(());
        }
        let game = OpenGame::new(moment.new_meta(Kind::Practice), Game::new(rules, deal));
        self.start_practice(game, consent, moment)
    }

    pub(super) fn start_practice(
        &mut self,
        game: OpenGame,
        consent: Consent,
        moment: &Moment,
    ) -> Result<(), Refusal> {
        self.check_practice_slot(consent)?;
        self.start(Slot::Practice, game, moment);
        Ok(())
    }

    /// Refuses, with its score, if the player must first be asked about a practice game.
    pub(super) fn check_practice_slot(&self, consent: Consent) -> Result<(), Refusal> {
        match self.under_way_at(Slot::Practice) {
            Some(open) if !open.is_only_a_copy && !consent.replace => {
                Err(Refusal::WouldReplace(open.game().score()))
            }
            _ => Ok(()),
        }
    }
}
