//! The history as its screens show it: a list and a calendar.

use std::cmp::Reverse;

use chrono::{Datelike, Days, Months, NaiveDate};
use dobbar_engine::{Bikram, day};
use dobbar_protocol::{AskCalendar, AskGames, Calendar, Date, Day, Games, Listed, WatchTarget};

use crate::{Player, SavedGame, merge, to_view};

pub(super) fn started(game: &SavedGame) -> Date {
    to_view::date(day::at(game.meta.started))
}

fn listed((target, game): (WatchTarget, &SavedGame)) -> Listed {
    Listed { target, started: started(game), game: game.summary() }
}

pub(crate) fn mean_score(games: &[&SavedGame]) -> u64 {
    let sum: u128 = games.iter().map(|game| u128::from(game.score)).sum();
    (sum / games.len().max(1) as u128) as u64
}

/// Also says whether the month is one of Bikram Sambat, which is not known for every date.
pub(super) fn days_of_month(
    today: NaiveDate,
    months_back: u32,
    by_bikram: bool,
) -> (Vec<NaiveDate>, bool) {
    let bikram = Bikram::of(today).filter(|_| by_bikram);
    if let Some(days) = bikram.and_then(|today| today.days_of_month(months_back)) {
        return (days, true);
    }
    let month = today.checked_sub_months(Months::new(months_back)).unwrap_or(today);
    ((1..=31).filter_map(|number| month.with_day(number)).collect(), false)
}

impl Player {
    /// The games that the History pages show, oldest entry first.
    pub(super) fn past_games(
        &self,
        today: NaiveDate,
    ) -> impl Iterator<Item = (WatchTarget, &SavedGame)> {
        let closed = self.history.games.iter().enumerate();
        let closed = closed.map(|(place, game)| (WatchTarget::Closed(place), game));
        let lapsed = self.lapsed_games(today);
        let lapsed = lapsed.map(|(date, game)| (WatchTarget::Lapsed(to_view::date(date)), game));
        closed.chain(lapsed).filter(|(_, game)| !game.is_marker() && !self.was_a_stray_try(game))
    }

    /// Such a try is kept, but is not one of the player's games to list or to count.
    pub(crate) fn was_a_stray_try(&self, game: &SavedGame) -> bool {
        game.ranked_day().is_some_and(|date| {
            let result = self.history.day_result(date).map(|(_, result)| result);
            result.into_iter().chain(self.open_try(date)).any(|it| merge::gives_way(game, it))
        })
    }

    fn open_try(&self, date: NaiveDate) -> Option<&SavedGame> {
        self.open_ranked_games().find(|game| game.ranked_day() == Some(date))
    }

    pub fn list(&self, today: NaiveDate, ask: &AskGames) -> Games {
        let mut games = Vec::from_iter(self.past_games(today));
        games.reverse();
        games.sort_by_key(|(_, game)| Reverse(game.meta.started));
        let page = games.iter().copied().skip(ask.skip).take(ask.count);
        Games {
            listed: page.map(listed).collect(),
            total: games.len(),
            unreadable: self.history.unreadable,
        }
    }

    pub fn calendar(&self, today: NaiveDate, ask: &AskCalendar) -> Calendar {
        let (days, is_bikram) = days_of_month(today, ask.months_back, ask.by_bikram);
        Calendar {
            is_bikram,
            days: days.into_iter().map(|date| self.day(date, today)).collect(),
            streak: self.played.streak(today),
            longest_streak: self.played.longest_streak(today),
        }
    }

    /// Seven days, ending with today.
    pub fn week(&self, today: NaiveDate) -> Vec<Day> {
        let dates = (0..7).rev().filter_map(|back| today.checked_sub_days(Days::new(back)));
        dates.map(|date| self.day(date, today)).collect()
    }

    fn day(&self, date: NaiveDate, today: NaiveDate) -> Day {
        let open = self.open_try(date);
        let is_in_time = self.lapsed_games(today).all(|(lapsed, _)| lapsed != date);
        let lapsed = open.filter(|_| !is_in_time);
        let result = (self.history.day_result(date))
            .filter(|(_, closed)| open.is_none_or(|open| merge::is_days_result(closed, open)))
            .map(|(place, game)| (WatchTarget::Closed(place), game))
            .or(lapsed.map(|game| (WatchTarget::Lapsed(to_view::date(date)), game)));
        Day {
            date: to_view::date(date),
            future: date > today,
            played: self.played.contains(date),
            is_open: (open.is_some() && is_in_time) || (date == today && !self.has_tried(date)),
            top: result.map(|(_, game)| game).or(open).map(|game| game.summary().top),
            result: result.map(listed),
        }
    }
}
