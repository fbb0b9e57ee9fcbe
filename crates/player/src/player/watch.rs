//! Watching a closed or pasted game, and playing on from it.

use dobbar_engine::{Deal, Record, Rules};
use dobbar_protocol::{Cause, Frame, Pasted, Problem, Replay};

use super::{Moment, Player, Seat};
use crate::{Kept, Label, draw, play::Play};

impl Player {
    pub fn watch_finished(&mut self) -> Result<Replay, Problem> {
        if !self.play.game.is_over() {
            return Err(Cause::NotPossible.into());
        }
        Ok(self.watch(Play::new(self.play.label, self.play.game.clone())))
    }

    /// A game from another device may have the deal of one that is still open here.
    pub fn watch_kept(
        &mut self,
        kept: &Kept,
        as_help: bool,
        moment: Moment,
    ) -> Result<Replay, Problem> {
        let game = kept.replay().map_err(draw::problem)?;
        self.reveal(kept.deal(), as_help, moment)?;
        Ok(self.watch(Play::new(kept.label, game)))
    }

    fn watch(&mut self, play: Play) -> Replay {
        let replay =
            Replay { about: play.label.about(&play.game), last: draw::frame(&play.game, None) };
        self.watched = Some(play);
        replay
    }

    pub fn seek(&mut self, moves: usize) -> Result<Frame, Problem> {
        let watched = self.watched.as_mut().ok_or(Cause::NotPossible)?;
        let made = watched.seek(moves);
        Ok(draw::frame(&watched.game, made))
    }

    /// The whole of the watched game, wherever the scrubber is.
    pub fn watched_record(&self) -> Result<Record, Problem> {
        let watched = self.watched.as_ref().filter(|play| !play.label.summit);
        let watched = watched.ok_or(Cause::NotPossible)?;
        let mut record = watched.game.record().clone();
        record.moves.extend(watched.undone.iter().rev());
        Ok(record)
    }

    pub(super) fn play_on(&mut self, moves: usize, moment: Moment) -> Result<(), Problem> {
        let mut watched = self.watched.clone().ok_or(Cause::NotPossible)?;
        watched.seek(moves);
        let label = Label { summit: watched.label.summit, ..moment.label(false) };
        self.sit(Seat::Visit, Play::new(label, watched.game));
        Ok(())
    }

    /// Starts a challenge, or shows a record.
    pub fn paste(&mut self, text: &str, as_help: bool, moment: Moment) -> Result<Pasted, Problem> {
        self.notice_the_date(moment);
        let record: Record = text.parse().map_err(draw::problem)?;
        if record.deal.date().is_some_and(|date| date > moment.today()) {
            return Err(Cause::FutureDate.into());
        }
        let game = record.replay().map_err(draw::problem)?;
        let is_challenge = record.moves.is_empty();
        if let (Deal::Daily(date), true) =
            (record.deal, is_challenge && record.rules == Rules::CLASSIC)
        {
            self.open_day(date, moment)?;
            return Ok(Pasted::Started);
        }
        self.reveal(record.deal, as_help, moment)?;
        if is_challenge {
            self.visit(game, Moment { id: crate::GameId(!moment.id.0), ..moment });
            return Ok(Pasted::Started);
        }
        Ok(Pasted::Watching(self.watch(Play::new(moment.label(false), game))))
    }

    /// Seeing a deal closes its open ranked game, which the player must have accepted.
    fn reveal(&mut self, deal: Deal, as_help: bool, moment: Moment) -> Result<(), Problem> {
        let Some(seat) = self.seat_at_stake(deal, moment) else { return Ok(()) };
        if !as_help {
            return Err(Cause::WouldBeHelp.into());
        }
        let ranked = self.at(seat).cloned().unwrap_or_else(|| self.fresh(seat, moment));
        // This moment's id may just have gone to `ranked`, and may next go to a visit.
        let label = Label::new(crate::GameId(moment.seed), moment.now, false);
        self.put(seat, Play { label, ..ranked.clone() });
        self.close_as_helped(ranked);
        Ok(())
    }

    /// The seat of the open ranked game whose luck this deal would give away.
    fn seat_at_stake(&self, deal: Deal, moment: Moment) -> Option<Seat> {
        let open = |play: &Play| play.label.ranked && !play.game.is_over();
        let seated = self.seats().find(|(_, play)| play.game.deal() == deal && open(play));
        let today = moment.today();
        let untried = deal == Deal::Daily(today) && !self.tried.contains(today);
        seated.map(|(seat, _)| seat).or(untried.then_some(Seat::Day(today)))
    }
}
