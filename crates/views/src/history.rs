//! The history as its screens show it: a list and a calendar.

use std::cmp::Reverse;

use chrono::{Datelike, Days, Months, NaiveDate};
use dobbar_engine::{Bikram, compact, day};
use dobbar_games::{Games, SavedGame};
use dobbar_protocol::{AskCalendar, AskGames, Calendar, Date, Day, GameList, Listed, WatchTarget};

use crate::{summary, to_view};

pub(crate) fn started(game: &SavedGame) -> Date {
    to_view::date(day::at(game.meta.started))
}

fn listed((target, game): (WatchTarget, &SavedGame)) -> Listed {
    Listed { target, started: started(game), game: summary::of_saved(game) }
}

pub(crate) fn mean_score(games: &[&SavedGame]) -> u64 {
    let sum: u128 = games.iter().map(|game| u128::from(game.score)).sum();
    (sum / games.len().max(1) as u128) as u64
}

/// Also says whether the month is one of Bikram Sambat, which is not known for every date.
pub(crate) fn days_of_month(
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

/// The games that the History pages show, oldest entry first.
pub fn past_games(
    games: &Games,
    today: NaiveDate,
) -> impl Iterator<Item = (WatchTarget, &SavedGame)> {
    let closed = games.history().games().iter().enumerate();
    let closed = closed.map(|(place, game)| (WatchTarget::Closed(place), game));
    let lapsed = games.lapsed_games(today);
    let lapsed = lapsed.map(|(date, game)| (WatchTarget::Lapsed(to_view::date(date)), game));
    closed.chain(lapsed).filter(|(_, game)| game.is_game() && !games.was_a_stray_try(game))
}

pub fn list(games: &Games, today: NaiveDate, ask: &AskGames) -> GameList {
    let mut past = Vec::from_iter(past_games(games, today));
    past.reverse();
    compact::sort_by_key(&mut past, |(_, game)| Reverse(game.meta.started));
    let page = past.iter().skip(ask.skip).take(ask.count).cloned();
    GameList {
        listed: page.map(listed).collect(),
        total: past.len(),
        unreadable: games.history().unreadable(),
    }
}

pub fn calendar(games: &Games, today: NaiveDate, ask: &AskCalendar) -> Calendar {
    let (days, is_bikram) = days_of_month(today, ask.months_back, ask.by_bikram);
    Calendar {
        is_bikram,
        days: days.into_iter().map(|date| day(games, date, today)).collect(),
        streak: games.days_played().streak(today),
        longest_streak: games.days_played().longest_streak(today),
    }
}

/// Seven days, ending with today.
pub fn week(games: &Games, today: NaiveDate) -> Vec<Day> {
    let dates = (0..7).rev().filter_map(|back| today.checked_sub_days(Days::new(back)));
    dates.map(|date| day(games, date, today)).collect()
}

fn day(games: &Games, date: NaiveDate, today: NaiveDate) -> Day {
    let open = games.open_try(date);
    let is_in_time = games.lapsed_games(today).all(|(lapsed, _)| lapsed != date);
    let result = games.result_on(date, today).map(|(place, game)| {
        (place.map_or(WatchTarget::Lapsed(to_view::date(date)), WatchTarget::Closed), game)
    });
    Day {
        date: to_view::date(date),
        future: date > today,
        played: games.days_played().contains(date),
        is_open: (open.is_some() && is_in_time) || (date == today && !games.has_tried(date)),
        top: result
            .as_ref()
            .map(|&(_, game)| game)
            .or(open)
            .map(|game| summary::of_saved(game).top),
        result: result.map(listed),
    }
}
