//! Watching a closed or pasted game, and playing on from it, without giving away unseen luck.

use dobbar_engine::{Deal, Game, Record, Rules};
use dobbar_protocol::{
    Cause, Consent, Frame, GameHandle, GameSummary, Origin, Replay, RequestError,
};

use super::Player;
use crate::{GameMeta, Moment, SavedGame, Slot, open_game::OpenGame, to_view};

/// A whole game that has been replayed.
#[derive(Debug, Clone)]
pub struct Watched {
    pub meta: GameMeta,
    pub game: Game,
}

impl Watched {
    pub fn saved(&self) -> SavedGame {
        SavedGame::new(self.meta, &self.game)
    }

    pub fn summary(&self) -> GameSummary {
        self.meta.summary(&self.game)
    }

    pub fn replay(&self, handle: GameHandle) -> Replay {
        Replay { handle, game: self.summary(), last: to_view::frame(&self.game, None) }
    }

    pub fn frame(&self, moves: usize, with_motion: bool) -> Frame {
        let mut game = self.game.clone();
        let last = moves.checked_sub(1).filter(|&last| with_motion && last < game.moves().len());
        let taken_back = game.rewind(last.unwrap_or(moves));
        let made = last.and_then(|_| game.play(taken_back[0]));
        to_view::frame(&game, made)
    }

    /// None unless it was dealt.
    pub fn record(&self) -> Option<&Record> {
        (self.meta.origin(&self.game) == Origin::Dealt).then(|| self.game.record())
    }
}

impl Player {
    /// The game on the board, if it is over.
    pub fn finished_game(&self) -> Option<Watched> {
        let (meta, game) = (self.current.meta(), self.current.game());
        game.is_over().then(|| Watched { meta, game: game.clone() })
    }

    /// None unless it was dealt.
    pub fn record_on_the_board(&self) -> Option<&Record> {
        let game = self.current.game();
        (self.current.meta().origin(game) == Origin::Dealt).then(|| game.record())
    }

    /// Opens the deal of a record that has no moves.
    pub fn take_challenge(
        &mut self,
        Record { rules, deal, .. }: Record,
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<(), RequestError> {
        self.note_activity(moment);
        self.check_available(deal, moment)?;
        if let (Deal::Daily(date), Rules::CLASSIC) = (deal, rules) {
            return self.open_day(date, consent, moment);
        }
        match self.slot_at_stake(deal, moment) {
            Some(slot) if slot == Slot::New(rules) || consent.play_first => {
                self.choose(slot, moment)
            }
            at_stake => {
                // Asked before any help is taken, so that a "no" here has cost nothing.
                if at_stake.is_some() && consent.help {
                    self.check_practice_slot(consent)?;
                }
                self.reveal(deal, consent, moment)?;
                self.practise(rules, deal, consent, moment)?;
            }
        }
        Ok(())
    }

    /// False if the player chose to play first: their own game is then on the board.
    pub fn begin_watching(
        &mut self,
        watched: &Watched,
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<bool, RequestError> {
        self.note_activity(moment);
        let deal = watched.game.deal();
        if let Some(slot) = self.slot_at_stake(deal, moment).filter(|_| consent.play_first) {
            self.check_available(deal, moment)?;
            self.choose(slot, moment);
            self.keep_rival(watched.saved());
            return Ok(false);
        }
        // The player's own try at a day that the clock had reached too soon hides nothing.
        let is_own_try = watched.meta.ranked && self.slot_at_stake(deal, moment).is_none();
        if !is_own_try {
            self.reveal(deal, consent, moment)?;
        }
        Ok(true)
    }

    pub(super) fn play_on(
        &mut self,
        watched: &Watched,
        moves: usize,
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<(), RequestError> {
        let mut game = watched.game.clone();
        game.rewind(moves);
        if game.is_over() {
            return Err(Cause::NotPossible.into());
        }
        // Another program's tiles fit only the moves that were made.
        if watched.meta.origin(&game) == Origin::Imported {
            return self.play_from(game.board().clone(), consent, moment);
        }
        // Help cannot be taken back, so every other reason to refuse comes first.
        self.check_practice_slot(consent)?;
        self.reveal(game.deal(), consent, moment)?;
        let meta = GameMeta { summit: watched.meta.summit, ..moment.new_meta(false) };
        self.start_practice(OpenGame::copy(meta, game), consent, moment)
    }

    /// Seeing a deal closes its open ranked game. Without consent this refuses, with its score.
    fn reveal(
        &mut self,
        deal: Deal,
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<(), RequestError> {
        self.check_available(deal, moment)?;
        let Some(slot) = self.slot_at_stake(deal, moment) else { return Ok(()) };
        if !consent.help {
            return Err(
                Cause::WouldBeHelp.with(self.at(slot).map_or(0, |open| open.game().score()))
            );
        }
        if self.at(slot).is_none() {
            let untried = self.fresh(slot, moment);
            self.put(slot, untried);
        }
        self.turn_to_practice(slot, moment);
        Ok(())
    }

    /// The slot of the ranked game, open or not yet begun, whose luck this deal would give away.
    pub(super) fn slot_at_stake(&self, deal: Deal, moment: &Moment) -> Option<Slot> {
        let today = moment.today();
        let open = self.games_at_stake(today).find(|(_, game)| game.deal() == deal);
        let is_untried = deal == Deal::Daily(today) && !self.has_tried(today);
        open.map(|(slot, _)| slot).or(is_untried.then_some(Slot::Day(today)))
    }
}
