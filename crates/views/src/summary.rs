//! One game in brief, and the frames of one that is being watched.

use chrono::NaiveDate;
use dobbar_engine::{Deal, Game, Rules, Times, day};
use dobbar_games::{GameMeta, Games, Origin, SavedGame, race};
use dobbar_protocol::{self as wire, Frame, GameSummary, SomeGames, TodaysTry};

use crate::to_view::{self, TileStyler};

/// The coach knows nothing of the tiles near the summit.
fn can_review(rules: Rules, origin: Origin, moves: usize) -> bool {
    rules == Rules::CLASSIC && origin != Origin::Summit && moves > 0
}

fn origin(origin: Origin) -> wire::Origin {
    match origin {
        Origin::Dealt => wire::Origin::Dealt,
        Origin::Summit => wire::Origin::Summit,
        Origin::SetUp => wire::Origin::SetUp,
        Origin::Imported => wire::Origin::Imported,
    }
}

fn finish(rules: Rules, deal: Deal, times: Option<&Times>) -> Option<(wire::Tile, u64)> {
    let split = times?.split(race::target(rules, deal)?)?;
    Some((TileStyler::sample(rules).tile(split.tile), split.millis))
}

pub fn of_game(meta: GameMeta, game: &Game) -> GameSummary {
    GameSummary {
        rules: to_view::rules(game.rules()),
        date: game.deal().date().map(to_view::date),
        ranked: meta.is_ranked(),
        score: game.score(),
        moves: game.moves().len(),
        top: TileStyler::of(game).top(game.board().top()),
        over: game.is_over(),
        origin: origin(meta.origin(game)),
        can_review: can_review(game.rules(), meta.origin(game), game.moves().len()),
        finish: finish(game.rules(), game.deal(), game.times()),
    }
}

pub fn of_saved(game: &SavedGame) -> GameSummary {
    GameSummary {
        rules: to_view::rules(game.rules()),
        date: game.deal().date().map(to_view::date),
        ranked: game.meta.is_ranked(),
        score: game.score,
        moves: game.moves(),
        top: TileStyler(game.rules(), game.deal()).top(game.top),
        over: game.over,
        origin: origin(game.origin()),
        can_review: can_review(game.rules(), game.origin(), game.moves()),
        finish: finish(game.rules(), game.deal(), game.times()),
    }
}

pub fn todays_try(games: &Games, today: NaiveDate) -> TodaysTry {
    match (games.open_try(today), games.has_tried(today)) {
        (Some(_), _) => TodaysTry::UnderWay,
        (None, true) => TodaysTry::Done(games.result_of(today).map_or(0, |result| result.score)),
        (None, false) => TodaysTry::NotBegun,
    }
}

/// Enough for a player to know whether these are their games.
pub fn of_many<'a>(games: impl Iterator<Item = &'a SavedGame> + Clone) -> SomeGames {
    let (started, played) =
        (games.clone().map(|it| it.meta.started), games.filter(|it| it.is_game()));
    let date = |time| to_view::date(day::at(time));
    SomeGames {
        count: played.clone().count(),
        days: started.clone().min().zip(started.max()).map(|(from, to)| (date(from), date(to))),
        best: played.map(|game| game.score).max().unwrap_or(0),
    }
}

pub fn frame_after(game: &Game, moves: usize, with_motion: bool) -> Frame {
    let mut game = game.clone();
    let last = moves.checked_sub(1).filter(|&last| with_motion && last < game.moves().len());
    let taken_back = game.rewind(last.unwrap_or(moves));
    let made = last.and_then(|_| game.play(taken_back[0]));
    to_view::frame(&game, made)
}
