//! What the passing of days does to the daily games.

use chrono::{NaiveDate, TimeDelta};
use dobbar_engine::{Deal, Rules, day};
use dobbar_protocol::{Cause, Consent, Notice, RequestError};

use super::Player;
use crate::{Moment, Slot};

/// After this long away, the player has come back for today's game.
const LONG_PAUSE: TimeDelta = TimeDelta::hours(1);

fn has_expired(date: NaiveDate, moment: &Moment) -> bool {
    moment.now >= day::standings_close(date)
}

impl Player {
    /// Another day's game stays on the board only while it is being played or looked at.
    pub(super) fn follow_the_date(&mut self, moment: &mut Moment) {
        let has_paused = self.last_action.is_none_or(|at| (moment.now - at).abs() >= LONG_PAUSE);
        self.last_action.get_or_insert(moment.now);
        let Slot::Day(date) = self.slot else { return };
        let (today, meta) = (moment.today(), self.current.meta());
        // "Start again" after midnight asks for practice on the old deal, so that board stays.
        let is_asked_for = !meta.ranked && day::at(meta.started) == today;
        let is_idle = has_paused || (self.current.is_untouched() && !is_asked_for);
        if self.is_held(date) || (date != today && is_idle) {
            self.move_on_to_today(moment);
        }
    }

    fn move_on_to_today(&mut self, moment: &mut Moment) {
        let today = moment.today();
        let slot = if self.is_held(today) { Slot::New(Rules::CLASSIC) } else { Slot::Day(today) };
        self.choose(slot, moment);
    }

    /// Call before anything that the player does. Games expire here, and not as soon as the date
    /// changes, so that a clock that is wrong for a moment closes nothing.
    pub fn note_activity(&mut self, moment: &mut Moment) {
        self.follow_the_date(moment);
        self.last_action = Some(moment.now);
        if matches!(self.slot, Slot::Day(date) if has_expired(date, moment))
            && self.current.is_at_stake()
        {
            self.move_on_to_today(moment);
            self.notice = Some(Notice::StandingsClosed);
        }
        let is_expired =
            |slot: &Slot, _: &mut _| matches!(*slot, Slot::Day(date) if has_expired(date, moment));
        for (_, game) in self.waiting.extract_if(.., is_expired).collect::<Vec<_>>() {
            self.close(&game, moment);
        }
    }

    pub(super) fn unfinished_yesterday(&self, moment: &Moment) -> Option<NaiveDate> {
        let yesterday = moment.today().pred_opt()?;
        self.under_way_at(Slot::Day(yesterday)).map(|_| yesterday)
    }

    pub(super) fn open_day(
        &mut self,
        date: NaiveDate,
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<(), RequestError> {
        self.check_available(Deal::Daily(date), moment)?;
        if date < moment.today() && self.under_way_at(Slot::Day(date)).is_none() {
            return self.practise(Rules::CLASSIC, Deal::Daily(date), consent, moment);
        }
        if self.is_held(date) {
            return Err(Cause::WaitsForSave.into());
        }
        self.choose(Slot::Day(date), moment);
        Ok(())
    }

    /// Says whether some file that may hold a daily game could not be read at this launch. If so,
    /// the days up to the first such launch are held back, so that none gets a second ranked try.
    pub fn hold_days(&mut self, has_unreadable_file: bool, moment: &Moment) {
        self.held_until = has_unreadable_file.then(|| self.held_until.unwrap_or(moment.today()));
    }

    /// Call on a previous copy when the later one cannot be read. Later days may have been played
    /// in that one, so the hold has to start again from today.
    pub fn forget_held_days(&mut self) {
        self.held_until = None;
    }

    fn is_held(&self, date: NaiveDate) -> bool {
        self.held_until.is_some_and(|until| date <= until)
    }

    /// Refuses a future day's luck, and a held day's while its ranked game may still be open.
    pub(super) fn check_available(&self, deal: Deal, moment: &Moment) -> Result<(), RequestError> {
        match deal.date() {
            Some(date) if date > moment.today() => Err(Cause::FutureDate.into()),
            Some(date) if self.is_held(date) && !has_expired(date, moment) => {
                Err(Cause::WaitsForSave.into())
            }
            _ => Ok(()),
        }
    }
}
