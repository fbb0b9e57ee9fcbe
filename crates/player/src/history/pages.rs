//! The history as its screens show it: a list, a calendar and statistics.

use std::{cmp::Reverse, collections::BTreeMap};

use chrono::{Datelike, Days, Months, NaiveDate};
use dobbar_engine::{Bikram, Rules, day};
use dobbar_protocol::{AskCalendar, AskGames, Calendar, Date, Day, Games, Listed, Statistics};

use super::History;
use crate::{
    Player, SavedGame, merge,
    to_view::{self, TileStyler},
};

const CHART_POINTS: usize = 120;

fn started(game: &SavedGame) -> Date {
    to_view::date(day::at(game.meta.started))
}

fn listed((place, game): (usize, &SavedGame)) -> Listed {
    Listed { place, started: started(game), game: game.summary() }
}

pub(crate) fn mean_score(games: &[&SavedGame]) -> u64 {
    let sum: u128 = games.iter().map(|game| u128::from(game.score)).sum();
    (sum / games.len().max(1) as u128) as u64
}

impl History {
    pub fn list(&self, ask: &AskGames) -> Games {
        let mut games: Vec<_> = self.played().collect();
        games.sort_by_key(|&(place, game)| Reverse((game.meta.started, place)));
        let page = games.iter().copied().skip(ask.skip).take(ask.count);
        Games {
            listed: page.map(listed).collect(),
            total: games.len(),
            unreadable: self.unreadable,
        }
    }
}

impl Player {
    pub fn calendar(&self, today: NaiveDate, ask: &AskCalendar) -> Calendar {
        let bikram = Bikram::of(today).filter(|_| ask.by_bikram);
        let bikram = bikram.and_then(|today| today.days_of_month(ask.months_back));
        let month = today.checked_sub_months(Months::new(ask.months_back)).unwrap_or(today);
        let western = || (1..=31).filter_map(|number| month.with_day(number)).collect();
        Calendar {
            is_bikram: bikram.is_some(),
            days: bikram
                .unwrap_or_else(western)
                .into_iter()
                .map(|it| self.day(it, today))
                .collect(),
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
        let open = self.open_ranked_games().find(|game| game.ranked_day() == Some(date));
        let result = self
            .history()
            .day_result(date)
            .filter(|(_, closed)| open.is_none_or(|open| merge::is_days_result(closed, open)));
        // An older day's game is closed at the player's next action.
        let is_in_time = (today - date).num_days() <= 1;
        Day {
            date: to_view::date(date),
            future: date > today,
            played: self.played.contains(date),
            is_open: (open.is_some() && is_in_time) || (date == today && !self.has_tried(date)),
            top: result.map(|(_, game)| game).or(open).map(|game| game.summary().top),
            result: result.map(listed),
        }
    }

    /// For each set of rules with a closed ranked game, classic first.
    pub fn statistics(&self) -> Vec<Statistics> {
        let mut by_rules: BTreeMap<(bool, Rules), Vec<&SavedGame>> = BTreeMap::new();
        for (_, game) in self.history().played().filter(|(_, game)| game.meta.ranked) {
            by_rules.entry((game.rules() != Rules::CLASSIC, game.rules())).or_default().push(game);
        }
        let of = |((_, rules), games)| statistics(rules, self.best(rules), games);
        by_rules.into_iter().filter_map(of).collect()
    }
}

fn statistics(rules: Rules, best: u64, mut games: Vec<&SavedGame>) -> Option<Statistics> {
    games.sort_by_key(|game| game.meta.started);
    let mut tops: BTreeMap<u64, usize> = BTreeMap::new();
    for game in &games {
        *tops.entry(game.top).or_default() += 1;
    }
    // Numberwang's labels change from game to game, so its tiles are counted by what they are.
    let styler =
        TileStyler::sample(if rules == Rules::Numberwang { Rules::CLASSIC } else { rules });
    Some(Statistics {
        rules: to_view::rules(rules),
        games: games.len(),
        best,
        average: mean_score(&games),
        tops: tops.into_iter().rev().map(|(top, count)| (styler.tile(top), count)).collect(),
        scores: games.chunks(games.len().div_ceil(CHART_POINTS)).map(mean_score).collect(),
        from: started(games.first()?),
        to: started(games.last()?),
    })
}
