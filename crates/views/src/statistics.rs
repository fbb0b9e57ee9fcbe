//! Whether the player is improving: the tiles that they reach, their scores and their accuracy.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
use dobbar_engine::{Rules, compact, day};
use dobbar_games::{Games, SavedGame};
use dobbar_protocol::{Reached, Statistics, Trend};

use crate::{
    history::{days_of_month, mean_score, past_games, started},
    to_view::{self, TileStyler},
};

const CHART_POINTS: usize = 120;
/// One game's luck swamps any trend, so each point is the mean of up to this many.
const SMOOTHED_OVER: usize = 10;

/// For each set of rules with a closed ranked game, classic first.
pub fn statistics(
    games: &Games,
    today: NaiveDate,
    by_bikram: bool,
    accuracy_of: impl Fn(&SavedGame) -> Option<f32>,
) -> Vec<Statistics> {
    let mut by_rules: BTreeMap<(bool, Rules), Vec<&SavedGame>> = BTreeMap::new();
    for (_, game) in past_games(games, today)
        .filter(|(_, game)| game.meta.is_ranked() && !game.is_stopped_race())
    {
        by_rules.entry((game.rules() != Rules::CLASSIC, game.rules())).or_default().push(game);
    }
    let months = [0, 1].map(|back| days_of_month(today, back, by_bikram).0);
    let of = |((_, rules), mut alike): (_, Vec<&SavedGame>)| {
        compact::sort_by_key(&mut alike, |game| game.meta.started);
        let reviewed = alike.iter().filter_map(|&game| Some((game, accuracy_of(game)?)));
        Some(Statistics {
            rules: to_view::rules(rules),
            games: alike.len(),
            best: games.best(rules),
            average: mean_score(&alike),
            reached: reached(rules, &alike, &months),
            scores: trend(alike.iter().map(|&game| (game, game.score as f32)).collect())?,
            accuracy: trend(reviewed.collect()),
        })
    };
    by_rules.into_iter().filter_map(of).collect()
}

fn reached(rules: Rules, games: &[&SavedGame], months: &[Vec<NaiveDate>; 2]) -> Vec<Reached> {
    // Numberwang's labels change from game to game, so its tiles are counted by what they are.
    let styler =
        TileStyler::sample(if rules == Rules::Numberwang { Rules::CLASSIC } else { rules });
    let in_month = |days: &Vec<NaiveDate>| {
        Vec::from_iter(
            games.iter().copied().filter(|game| days.contains(&day::at(game.meta.started))),
        )
    };
    let [this_month, last_month] = months.each_ref().map(in_month);
    let row = |tile: u64| {
        let share = |games: &[&SavedGame]| {
            let made = games.iter().filter(|game| game.top >= tile).count();
            (!games.is_empty()).then(|| made as f32 / games.len() as f32)
        };
        Reached {
            tile: styler.top(tile),
            ever: share(games).unwrap_or(0.0),
            this_month: share(&this_month),
            last_month: share(&last_month),
        }
    };
    let mut tops =
        Vec::from_iter(compact::collect::<_, BTreeSet<u64>>(games.iter().map(|game| game.top)));
    // Games with as many laps of the circle of fifths share a row.
    tops.dedup_by_key(|&mut top| styler.top(top));
    tops.into_iter().rev().map(row).collect()
}

fn trend(figures: Vec<(&SavedGame, f32)>) -> Option<Trend> {
    let (from, to) = (started(figures.first()?.0), started(figures.last()?.0));
    let step = figures.len().div_ceil(CHART_POINTS);
    // With few games a wide window would leave nothing to see.
    let window = figures.len().div_ceil(3).min(SMOOTHED_OVER).max(step);
    let mean =
        |games: &[(&SavedGame, f32)]| games.iter().map(|it| it.1).sum::<f32>() / window as f32;
    let values = figures.windows(window).rev().step_by(step).rev().map(mean).collect();
    Some(Trend { values, from, to })
}
