//! Races, and the best times that any ranked game can set.

use dobbar_engine::{Deal, Game, Rules, Split, Times};

use super::Games;
use crate::{
    Consent, GameId, Kind, Moment, OpenGame, Refusal, SavedGame, Slot,
    race::{self, Ghost},
};

/// A race that was given up is kept only if it set the best time for this tile or a larger one.
const WORTH_KEEPING: u64 = 512;

#[derive(Debug, Default)]
pub(super) struct Races {
    pub abandoned: u32,
    /// Of the friend's race that is in the slot.
    pub ghost: Option<Ghost>,
    /// The race that the last one replaced, with how things stood. It counts only until the next move.
    replaced: Option<(OpenGame, Option<Ghost>, u32)>,
}

impl Games {
    /// Of the race on the board.
    pub fn race_target(&self) -> Option<u64> {
        let game = self.current.game();
        race::target(game.rules(), game.deal()).filter(|_| self.slot == Slot::Race)
    }

    pub fn ghost(&self) -> Option<&Ghost> {
        self.races.ghost.as_ref()
    }

    pub fn abandoned_races(&self) -> u32 {
        self.races.abandoned
    }

    /// For the count of another device's.
    pub fn merge_abandoned_races(&mut self, count: u32) {
        self.races.abandoned = count.max(self.races.abandoned);
    }

    pub fn start_race(
        &mut self,
        rules: Rules,
        target: u64,
        moment: &mut Moment,
    ) -> Result<(), Refusal> {
        race::targets(rules).find(|&it| it == target).ok_or(Refusal::NotPossible)?;
        let game = Game::new(rules, race::deal(target, moment.new_id()));
        self.begin_race(OpenGame::new(moment.new_meta(Kind::Ranked), game), None, moment);
        Ok(())
    }

    /// Its luck is known, so it is practice.
    pub fn race_a_friend(
        &mut self,
        rules: Rules,
        deal: Deal,
        ghost: Ghost,
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<(), Refusal> {
        self.note_activity(moment);
        // An answer to the player's own race takes that race's place, so it has nothing to give away.
        if self.slot_at_stake(deal, moment) != Some(Slot::Race) {
            self.reveal(deal, consent, moment)?;
        }
        self.begin_race(
            OpenGame::new(moment.new_meta(Kind::Practice), Game::new(rules, deal)),
            Some(ghost),
            moment,
        );
        Ok(())
    }

    /// Whether these are the player's own splits. Load the history first.
    pub fn has_raced(&self, deal: Deal, ghost: &Ghost) -> bool {
        let games = self.closed_games().chain(self.slots().map(|(_, open)| open.saved()));
        games.filter(|game| game.deal() == deal).filter_map(SavedGame::times).any(|times| {
            times.splits.iter().map(|it| &it.millis).take(ghost.splits.len()).eq(&ghost.splits)
        })
    }

    pub(super) fn race_again(&mut self, moment: &mut Moment) {
        let ghost = self.races.ghost.clone();
        let next = match ghost {
            Some(_) => self.current.again(moment.new_meta(Kind::Practice)),
            None => self.fresh(Slot::Race, moment),
        };
        self.begin_race(next, ghost, moment);
    }

    /// On the board and to the tile of the last one.
    pub(super) fn fresh_race(&self, moment: &mut Moment) -> (Rules, Deal) {
        let last = self.at(Slot::Race).map(OpenGame::game);
        let last = last.and_then(|it| Some((it.rules(), race::target(it.rules(), it.deal())?)));
        let (rules, target) = last.unwrap_or((Rules::CLASSIC, 2048));
        (rules, race::deal(target, moment.new_id()))
    }

    fn begin_race(&mut self, game: OpenGame, ghost: Option<Ghost>, moment: &Moment) {
        let ghost = std::mem::replace(&mut self.races.ghost, ghost);
        match self.at(Slot::Race).cloned() {
            // A second press of R must not put the race before it out of reach.
            Some(last) if last.is_untouched() => {}
            last => {
                self.races.replaced =
                    last.filter(OpenGame::is_under_way).map(|it| (it, ghost, self.races.abandoned))
            }
        }
        self.start(Slot::Race, game, moment);
    }

    pub fn can_take_back_restart(&self) -> bool {
        self.slot == Slot::Race && self.current.is_untouched() && self.races.replaced.is_some()
    }

    pub fn take_back_restart(&mut self) {
        let can = self.can_take_back_restart();
        if let Some((game, ghost, abandoned)) = self.races.replaced.take_if(|_| can) {
            (self.races.ghost, self.races.abandoned) = (ghost, abandoned);
            self.put(Slot::Race, game);
        }
    }

    /// Adds a game that was played here to the history, unless it is a race that was given up.
    pub(super) fn retire(&mut self, game: SavedGame, moment: &Moment) {
        if race::target(game.rules(), game.deal()).is_some_and(|tile| game.top < tile) {
            self.races.abandoned = self.races.abandoned.saturating_add(1);
            let is_best = |it: &Split| {
                let mut others =
                    self.timed_games(game.rules()).filter(|other| other.0.meta != game.meta);
                it.tile >= WORTH_KEEPING
                    && others.all(|(_, times)| {
                        times.split(it.tile).is_none_or(|other| other.millis > it.millis)
                    })
            };
            if !game.meta.is_ranked()
                || !game.times().is_some_and(|times| times.splits.iter().any(is_best))
            {
                return;
            }
        }
        self.archive(game, moment);
    }

    /// The ranked games with times, open or closed. Load the history first.
    pub fn timed_games(&self, rules: Rules) -> impl Iterator<Item = (&SavedGame, &Times)> {
        let games = self.closed_games().chain(self.open_ranked_games());
        games
            .filter(move |it| it.meta.is_ranked() && it.rules() == rules)
            .filter_map(|it| Some((it, it.times()?)))
    }

    /// For a ranked game that has come from an account, which carries its times apart.
    pub fn add_times(&mut self, id: GameId, times: &Times, moment: &Moment) {
        let fits = |game: &SavedGame| {
            game.meta.id == id && game.times().is_none() && game.moves() == times.moves()
        };
        let closed = self.history.with_id(id).find(|it| fits(it.1));
        if let Some((meta, Ok(game))) = closed.map(|(_, game)| (game.meta, game.replay())) {
            self.archive(SavedGame::new(meta, &game.with_times(times.clone())), moment);
        }
        let slot = self.slots().find_map(|(slot, open)| fits(open.saved()).then_some(slot));
        slot.and_then(|slot| self.at_mut(slot))
            .into_iter()
            .for_each(|open| open.set_times(times.clone()));
    }
}
