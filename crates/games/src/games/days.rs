//! What the passing of days does to the daily games.

use chrono::{NaiveDate, TimeDelta};
use dobbar_engine::{Deal, Rules, day};

use super::{Games, Notice};
use crate::{Consent, Moment, OpenGame, Refusal, SavedGame, Slot};

/// After this long away, the player has come back for today's game.
const LONG_PAUSE: TimeDelta = TimeDelta::hours(1);

/// A game that has lapsed is closed for good once this many later days have been played. The clock
/// alone never closes one, since it may be wrong.
const LATER_DAYS_TO_CLOSE: usize = 7;

/// Whether a day's standings have closed.
fn has_expired(date: NaiveDate, today: NaiveDate) -> bool {
    day::at(day::standings_close(date)) <= today
}

impl Games {
    /// Another day's game stays on the board only while it is being played or looked at.
    pub fn follow_the_date(&mut self, moment: &mut Moment) {
        let has_paused = self.last_action.is_none_or(|at| (moment.now - at).abs() >= LONG_PAUSE);
        self.last_action.get_or_insert(moment.now);
        let Slot::Day(date) = self.slot else { return };
        let (today, meta) = (moment.today(), self.current.meta());
        // "Start again" after midnight asks for practice on the old deal, so that board stays.
        let is_asked_for = !meta.is_ranked() && day::at(meta.started) == today;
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

    /// Call before anything that the player does.
    pub fn note_activity(&mut self, moment: &mut Moment) {
        self.follow_the_date(moment);
        self.last_action = Some(moment.now);
        let today = moment.today();
        if matches!(self.slot, Slot::Day(date) if has_expired(date, today))
            && self.current.is_at_stake()
        {
            self.move_on_to_today(moment);
            self.notice = Some(Notice::StandingsClosed);
        }
        let played = &self.played;
        let is_long_gone = |&(slot, game): &(&Slot, &OpenGame)| match *slot {
            Slot::Day(date) if has_expired(date, today) => {
                !game.is_under_way() || played.count_after(date, today) >= LATER_DAYS_TO_CLOSE
            }
            _ => false,
        };
        let gone = Vec::from_iter(self.waiting.iter().filter(is_long_gone).map(|(&slot, _)| slot));
        for game in Vec::from_iter(gone.iter().filter_map(|slot| self.waiting.remove(slot))) {
            self.close(&game, moment);
        }
    }

    /// Whether this slot's game was left until its day's standings had closed. It is shown as a
    /// closed game, but waits in its slot in case the clock is put right.
    pub(super) fn has_lapsed(&self, slot: Slot, today: NaiveDate) -> bool {
        slot != self.slot && matches!(slot, Slot::Day(date) if has_expired(date, today))
    }

    pub fn lapsed_games(&self, today: NaiveDate) -> impl Iterator<Item = (NaiveDate, &SavedGame)> {
        self.slots().filter_map(move |(slot, open)| match slot {
            Slot::Day(date) if self.has_lapsed(slot, today) && open.is_under_way() => {
                Some((date, open.saved()))
            }
            _ => None,
        })
    }

    /// Practice that followed a finished game is no unfinished game.
    pub fn unfinished_yesterday(&self, moment: &Moment) -> Option<NaiveDate> {
        let yesterday = moment.today().pred_opt()?;
        let slot = Slot::Day(yesterday);
        let was_finished = self.results.get(&slot).is_some_and(|result| result.over);
        self.under_way_at(slot)
            .filter(|open| open.meta().is_ranked() || !was_finished)
            .map(|_| yesterday)
    }

    pub fn open_day(
        &mut self,
        date: NaiveDate,
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<(), Refusal> {
        self.check_available(Deal::Daily(date), moment)?;
        let (slot, today) = (Slot::Day(date), moment.today());
        if date < today && (self.under_way_at(slot).is_none() || self.has_lapsed(slot, today)) {
            return self.practise(Rules::CLASSIC, Deal::Daily(date), consent, moment);
        }
        if self.is_held(date) {
            return Err(Refusal::WaitsForSave);
        }
        self.choose(slot, moment);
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
    pub fn check_available(&self, deal: Deal, moment: &Moment) -> Result<(), Refusal> {
        match deal.date() {
            Some(date) if date > moment.today() => Err(Refusal::FutureDate),
            Some(date) if self.is_held(date) && !has_expired(date, moment.today()) => {
                Err(Refusal::WaitsForSave)
            }
            _ => Ok(()),
        }
    }
}
