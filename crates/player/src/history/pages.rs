//! The history as its screens show it: a list, a calendar and statistics.

use std::{cmp::Reverse, collections::BTreeMap};

use chrono::{Datelike, Months, NaiveDate};
use dobbar_engine::{Rules, day};
use dobbar_protocol::{AskGames, Calendar, Date, Day, Games, Listed, Statistics};

use super::History;
use crate::{
    Kept, Player,
    draw::{self, Painter},
};

const CHART_POINTS: usize = 120;

fn started(kept: &Kept) -> Date {
    draw::date(day::at(kept.label.started))
}

fn listed((place, kept): (usize, &Kept)) -> Listed {
    Listed { place, started: started(kept), about: kept.about() }
}

fn mean(games: &[&Kept]) -> u64 {
    let sum: u128 = games.iter().map(|kept| u128::from(kept.score)).sum();
    (sum / games.len().max(1) as u128) as u64
}

impl History {
    pub fn list(&self, ask: &AskGames) -> Games {
        let mut games: Vec<_> = self.played().collect();
        games.sort_by_key(|&(place, kept)| Reverse((kept.label.started, place)));
        let page = games.iter().copied().skip(ask.skip).take(ask.count);
        Games {
            listed: page.map(listed).collect(),
            total: games.len(),
            unreadable: self.unreadable,
        }
    }

    pub fn calendar(&self, player: &Player, today: NaiveDate, months_back: u32) -> Calendar {
        let month = today.checked_sub_months(Months::new(months_back)).unwrap_or(today);
        let results = self.day_results();
        let open: Vec<Kept> = player.open_games().collect();
        let day = |date: NaiveDate| {
            let result = results.get(&date).copied();
            let in_progress = open.iter().find(|kept| kept.ranked_day() == Some(date));
            let top = result.map(|(_, kept)| kept).or(in_progress).map(|kept| kept.about().top);
            Day { date: draw::date(date), future: date > today, top, result: result.map(listed) }
        };
        Calendar {
            days: (1..=31).filter_map(|number| month.with_day(number)).map(day).collect(),
            streak: player.played.streak(today),
            longest_streak: player.played.longest_streak(today),
        }
    }

    /// For each set of rules with a ranked game, classic first.
    pub fn statistics(&self) -> Vec<Statistics> {
        let mut by_rules: BTreeMap<(bool, Rules), Vec<&Kept>> = BTreeMap::new();
        for (_, kept) in self.played().filter(|(_, kept)| kept.label.ranked) {
            by_rules.entry((kept.rules() != Rules::CLASSIC, kept.rules())).or_default().push(kept);
        }
        by_rules.into_iter().filter_map(|((_, rules), games)| statistics(rules, games)).collect()
    }
}

fn statistics(rules: Rules, mut games: Vec<&Kept>) -> Option<Statistics> {
    games.sort_by_key(|kept| kept.label.started);
    let mut tops: BTreeMap<u64, usize> = BTreeMap::new();
    for kept in &games {
        *tops.entry(kept.top).or_default() += 1;
    }
    // Numberwang's labels change from game to game, so its tiles are counted by what they are.
    let painter = Painter::sample(if rules == Rules::Numberwang { Rules::CLASSIC } else { rules });
    Some(Statistics {
        rules: draw::rules(rules),
        games: games.len(),
        best: games.iter().map(|kept| kept.score).max()?,
        average: mean(&games),
        tops: tops.into_iter().rev().map(|(top, count)| (painter.tile(top), count)).collect(),
        scores: games.chunks(games.len().div_ceil(CHART_POINTS)).map(mean).collect(),
        from: started(games.first()?),
        to: started(games.last()?),
    })
}
