//! Which game is on the board. Each game in progress has a seat, so switching loses nothing.

use chrono::NaiveDate;
use dobbar_engine::{Deal, Game, Rules};
use dobbar_protocol::{Cause, Problem};

use super::{Moment, Player};
use crate::play::Play;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Seat {
    Day(NaiveDate),
    New(Rules),
    /// Practice from elsewhere sits here, so it never displaces a ranked game.
    Visit,
}

impl Player {
    pub(super) fn seats(&self) -> impl Iterator<Item = (Seat, &Play)> {
        let waiting = self.waiting.iter().map(|(&seat, play)| (seat, play));
        [(self.seat, &self.play)].into_iter().chain(waiting)
    }

    pub(crate) fn plays(&self) -> impl Iterator<Item = &Play> {
        self.seats().map(|(_, play)| play)
    }

    pub(super) fn at(&self, seat: Seat) -> Option<&Play> {
        if seat == self.seat { Some(&self.play) } else { self.waiting.get(&seat) }
    }

    /// Puts a game in a seat without bringing it to the board. Returns the one that sat there.
    pub(super) fn put(&mut self, seat: Seat, play: Play) -> Option<Play> {
        match seat == self.seat {
            true => Some(std::mem::replace(&mut self.play, play)),
            false => self.waiting.insert(seat, play),
        }
    }

    /// Starts a game on the board, closing any that had its seat.
    pub(super) fn sit(&mut self, seat: Seat, play: Play) {
        if let Some(displaced) = self.put(seat, play) {
            self.close(displaced);
        }
        self.resume(seat);
    }

    /// Brings a seat's game to the board. False if the seat is empty.
    pub(super) fn resume(&mut self, seat: Seat) -> bool {
        if let Some(play) = self.waiting.remove(&seat) {
            let left = std::mem::replace(&mut self.play, play);
            self.waiting.insert(std::mem::replace(&mut self.seat, seat), left);
            let today = self.last_seen;
            self.waiting.retain(|&seat, play| match seat {
                Seat::Day(date) => play.is_under_way() || (date == today && !play.is_untouched()),
                _ => true,
            });
        }
        self.seat == seat
    }

    pub(super) fn notice_the_date(&mut self, moment: Moment) {
        if std::mem::replace(&mut self.last_seen, moment.today()) != moment.today() {
            self.move_on_if_idle(moment);
        }
    }

    /// With no daily game under way, today's opens unasked.
    pub(super) fn move_on_if_idle(&mut self, moment: Moment) {
        let on_another_day = matches!(self.seat, Seat::Day(date) if date != moment.today());
        if on_another_day && !self.play.is_under_way() {
            self.choose_today(moment);
        }
    }

    pub(super) fn unfinished_day_before(&self, today: NaiveDate) -> Option<NaiveDate> {
        let unfinished = self.seats().filter_map(|(seat, play)| match seat {
            Seat::Day(date) if date < today && play.is_under_way() => Some(date),
            _ => None,
        });
        unfinished.max()
    }

    pub(super) fn choose_today(&mut self, moment: Moment) {
        let today = moment.today();
        let begun = self.at(Seat::Day(today)).is_some_and(|play| !play.is_untouched());
        let is_ranked = |&date: &_| self.at(Seat::Day(date)).is_some_and(|play| play.label.ranked);
        let unfinished = self.unfinished_day_before(today).filter(is_ranked);
        let date = unfinished.filter(|_| !begun).unwrap_or(today);
        self.choose(Seat::Day(date), moment);
    }

    pub(super) fn choose_new(&mut self, rules: Rules, moment: Moment) {
        self.choose(Seat::New(rules), moment);
    }

    fn choose(&mut self, seat: Seat, moment: Moment) {
        if !self.resume(seat) {
            self.sit(seat, self.fresh(seat, moment));
        }
    }

    /// The game that an empty seat gets.
    pub(super) fn fresh(&self, seat: Seat, moment: Moment) -> Play {
        let (rules, deal, ranked) = match seat {
            Seat::Day(date) => (Rules::CLASSIC, Deal::Daily(date), !self.tried.contains(date)),
            Seat::New(rules) => (rules, Deal::Seed(moment.seed), true),
            Seat::Visit => (Rules::CLASSIC, Deal::Seed(moment.seed), false),
        };
        Play::new(moment.label(ranked), Game::new(rules, deal))
    }

    pub(super) fn open_day(&mut self, date: NaiveDate, moment: Moment) -> Result<(), Problem> {
        if date > moment.today() {
            return Err(Cause::FutureDate.into());
        }
        if date == moment.today() || self.at(Seat::Day(date)).is_some_and(Play::is_under_way) {
            self.choose(Seat::Day(date), moment);
        } else {
            self.visit(Game::new(Rules::CLASSIC, Deal::Daily(date)), moment);
        }
        Ok(())
    }

    pub(super) fn visit(&mut self, game: Game, moment: Moment) {
        self.sit(Seat::Visit, Play::new(moment.label(false), game));
    }

    pub(super) fn play_again(&mut self, moment: Moment) {
        match self.seat {
            // Each date has one ranked try, and it is not thrown away.
            Seat::Day(_) if self.play.label.ranked && !self.play.game.is_over() => {}
            Seat::Day(_) | Seat::New(_) => self.sit(self.seat, self.fresh(self.seat, moment)),
            Seat::Visit => {
                let mut game = self.play.game.clone();
                game.rewind(0);
                let label = crate::Label { summit: self.play.label.summit, ..moment.label(false) };
                self.sit(Seat::Visit, Play::new(label, game));
            }
        }
    }

    /// Starting on a day's game closes those of earlier days. Later days, which only a wrong
    /// clock leaves behind, keep waiting.
    pub(super) fn close_days_before(&mut self, date: NaiveDate) {
        let earlier = self.waiting.extract_if(..Seat::Day(date), |_, _| true);
        for (_, play) in earlier.collect::<Vec<_>>() {
            self.close(play);
        }
    }
}
