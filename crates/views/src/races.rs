//! The race on the board, what it is run against, and best times.

use std::collections::BTreeSet;

use dobbar_engine::{FIRST_SPLIT, Game, Rules, TileSet, Times, compact};
use dobbar_games::{Games, Origin, Slot, race};
use dobbar_protocol::{BestTime, Counts, Race, RacePace, Races, Track};

use crate::{
    history::started,
    to_view::{self, TileStyler},
};

const BOARDS: [&str; 4] =
    ["classic", "3x4:powers-of-two", "3x3:powers-of-two", "2x4:powers-of-two"];

fn tiles_up_to(top: u64) -> impl Iterator<Item = u64> {
    (FIRST_SPLIT.ilog2()..=top.max(1).ilog2()).map(|power| 1 << power)
}

fn millis(times: Option<&Times>, tile: u64) -> Option<u64> {
    Some(times?.split(tile)?.millis)
}

pub(crate) fn race(games: &Games) -> Option<Race> {
    let (target, game) = (games.race_target()?, games.current().game());
    let (styler, times) = (TileStyler::of(game), game.times());
    let untimed_finish = (game.board().top() >= target).then_some(0);
    Some(Race {
        target: styler.tile(target),
        started_at: games.current().clock_start(),
        is_timed: times.is_some() || game.moves().is_empty(),
        splits: tiles_up_to(target).map(|tile| (styler.tile(tile), millis(times, tile))).collect(),
        finished_in: times.and_then(|it| it.split(target)).map(|it| it.moves).or(untimed_finish),
        millis: times.map_or(0, Times::millis),
        can_take_back: games.can_take_back_restart(),
    })
}

/// The splits of the quickest other game to this tile. With none, the best time for each smaller tile.
/// Load the history first.
pub fn pace(games: &Games) -> Option<RacePace> {
    let (target, own) = (games.race_target()?, games.current());
    if let Some(ghost) = games.ghost().filter(|_| !own.meta().is_ranked()) {
        let splits = ghost.splits.iter().copied().map(Some).collect();
        return Some(RacePace { is_friends: true, name: ghost.name.clone(), splits });
    }
    let others = || {
        games.timed_games(own.game().rules()).filter(|it| it.0.meta != own.meta()).map(|it| it.1)
    };
    let quickest = |tile| {
        others().filter(|it| it.split(tile).is_some()).min_by_key(|it| millis(Some(it), tile))
    };
    let best = quickest(target);
    let splits =
        tiles_up_to(target).map(|tile| millis(best.or_else(|| quickest(tile)), tile)).collect();
    Some(RacePace { is_friends: false, name: None, splits })
}

/// Load the history first.
pub fn races(games: &Games) -> Races {
    let boards = Vec::from_iter(BOARDS.iter().filter_map(|name| name.parse::<Rules>().ok()));
    let all = || games.closed_games().chain(games.open_ranked_games());
    let others: BTreeSet<Rules> =
        compact::collect(all().map(|it| it.rules()).filter(|it| !boards.contains(it)));
    let tracks = boards.iter().copied().chain(others).map(|rules| track(games, rules));
    let last = games.slots().find(|it| it.0 == Slot::Race).map(|it| it.1.game());
    let last = last.and_then(|it| Some((it, race::target(it.rules(), it.deal())?)));
    // Help after the finish leaves a practice copy, which is the same race.
    let finishes: BTreeSet<_> = compact::collect(all().filter_map(|it| {
        let split = it.times()?.split(race::target(it.rules(), it.deal())?)?;
        Some((it.deal(), split.moves, split.millis))
    }));
    Races {
        tracks: tracks.filter(|it| !it.targets.is_empty() || !it.best_times.is_empty()).collect(),
        finished: finishes.len(),
        abandoned: games.abandoned_races(),
        last: last
            .map(|(game, tile)| (to_view::rules(game.rules()), TileStyler::of(game).tile(tile))),
        can_return: games.under_way_at(Slot::Race).is_some(),
    }
}

fn track(games: &Games, rules: Rules) -> Track {
    let (styler, mut timed) = (TileStyler::sample(rules), Vec::from_iter(games.timed_games(rules)));
    compact::sort_by_key(&mut timed, |it| it.0.meta.started);
    let best_time = |tile| {
        let mut history: Vec<(u64, _)> = Vec::new();
        for (game, times) in &timed {
            let time = millis(Some(times), tile)
                .filter(|&it| history.first().is_none_or(|best| it < best.0));
            time.into_iter().for_each(|time| history.insert(0, (time, started(game))));
        }
        (!history.is_empty()).then(|| BestTime { tile: styler.tile(tile), history })
    };
    Track {
        rules: to_view::rules(rules),
        targets: race::targets(rules).map(|tile| styler.tile(tile)).collect(),
        best_times: tiles_up_to(timed.iter().map(|it| it.0.top).max().unwrap_or(0))
            .filter_map(best_time)
            .collect(),
    }
}

/// For powers of two, where each new tile adds 2 or 4 to the sum.
pub(crate) fn counts(game: &Game, origin: Origin) -> Option<Counts> {
    let (sum, tiles) = (game.board().total(), game.moves().len() as u64 + 2);
    let fours =
        (origin == Origin::Dealt).then(|| (sum / 2).saturating_sub(tiles) as f32 / tiles as f32);
    matches!(game.rules(), Rules::Sums(_, TileSet::PowersOfTwo)).then_some(Counts { sum, fours })
}
