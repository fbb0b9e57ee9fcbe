//! Watching a closed or pasted game, and playing on from it, without giving away unseen luck.

use dobbar_engine::{Deal, Record, Rules};

use super::Games;
use crate::{Consent, Moment, OpenGame, Origin, Refusal, Slot, Watched};

impl Games {
    /// Opens the deal of a record that has no moves.
    pub fn take_challenge(
        &mut self,
        Record { rules, deal, .. }: Record,
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<(), Refusal> {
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
    ) -> Result<bool, Refusal> {
        self.note_activity(moment);
        let deal = watched.game.deal();
        if let Some(slot) = self.slot_at_stake(deal, moment).filter(|_| consent.play_first) {
            self.check_available(deal, moment)?;
            self.choose(slot, moment);
            return Ok(false);
        }
        // The player's own try at a day that the clock had reached too soon hides nothing.
        let is_own_try = watched.meta.is_ranked() && self.slot_at_stake(deal, moment).is_none();
        if !is_own_try {
            self.reveal(deal, consent, moment)?;
        }
        Ok(true)
    }

    pub fn play_on(
        &mut self,
        watched: &Watched,
        moves: usize,
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<(), Refusal> {
        let mut game = watched.game.clone();
        game.rewind(moves);
        if game.is_over() {
            return Err(Refusal::NotPossible);
        }
        // Another program's tiles fit only the moves that were made.
        if watched.meta.origin(&game) == Origin::Imported {
            return self.play_from(game.board().clone(), consent, moment);
        }
        // Help cannot be taken back, so every other reason to refuse comes first.
        self.check_practice_slot(consent)?;
        self.reveal(game.deal(), consent, moment)?;
        let meta = moment.new_meta(watched.meta.kind.for_practice());
        self.start_practice(OpenGame::copy(meta, game), consent, moment)
    }

    /// For a player who has had today's try on a device that this one knows nothing of.
    pub fn spend_unbegun_try(&mut self, moment: &mut Moment) -> Result<(), Refusal> {
        let (today, consent) = (moment.today(), Consent { help: true, ..Consent::default() });
        if self.has_tried(today) {
            Ok(())
        } else {
            self.reveal(Deal::Daily(today), consent, moment)
        }
    }

    /// Seeing a deal closes its open ranked game. Without consent this refuses, with its score.
    pub(super) fn reveal(
        &mut self,
        deal: Deal,
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<(), Refusal> {
        self.check_available(deal, moment)?;
        let Some(slot) = self.slot_at_stake(deal, moment) else { return Ok(()) };
        if !consent.help {
            return Err(Refusal::WouldBeHelp(self.at(slot).map_or(0, |open| open.game().score())));
        }
        if self.at(slot).is_none() {
            let untried = self.fresh(slot, moment);
            self.put(slot, untried);
        }
        self.turn_to_practice(slot, moment);
        Ok(())
    }

    /// The slot of the ranked game, open or not yet begun, whose luck this deal would give away.
    pub fn slot_at_stake(&self, deal: Deal, moment: &Moment) -> Option<Slot> {
        let today = moment.today();
        let open = self.games_at_stake(today).find(|(_, game)| game.deal() == deal);
        let is_untried = deal == Deal::Daily(today) && !self.has_tried(today);
        open.map(|(slot, _)| slot).or(is_untried.then_some(Slot::Day(today)))
    }
}
