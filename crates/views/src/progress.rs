//! How a game is going, and how it went: the tile to aim for, new top tiles, and the verdict.

use dobbar_engine::{Game, Rules, TileSet, compact};
use dobbar_games::{Games, Kind, SavedGame, summit_tile};
use dobbar_protocol::{Aim, Milestone, Verdict};

use crate::{history::mean_score, to_view::TileStyler};

/// Smaller tiles come too quickly to be worth a mention.
const FIRST_MILESTONE: u64 = 128;

fn doubles(game: &Game) -> bool {
    matches!(game.rules(), Rules::Sums(_, TileSet::PowersOfTwo))
}

pub(crate) fn aim(games: &Games) -> Option<Aim> {
    let game = games.current().game();
    let board = game.board();
    let tile =
        (2 * board.top()).max(FIRST_MILESTONE).min(summit_tile(game.rules()).unwrap_or(u64::MAX));
    // The tile needs that much on the board, and a little more to spare.
    let percent = (board.total() * 90 / tile).min(97) as u8;
    (doubles(game) && tile > board.top())
        .then(|| Aim { tile: TileStyler::of(game).tile(tile), percent })
}

/// The tile to be proud of. A game that starts just below the summit has only that to make.
pub(crate) fn goal_met(games: &Games) -> Option<u64> {
    let game = games.current().game();
    match game.board().top() {
        top if Some(top) == summit_tile(game.rules()) => Some(top),
        _ if games.current().meta().kind == Kind::Summit || !game.is_won() => None,
        // Its other tiles have no names.
        _ if game.rules() == Rules::Numberwang => game.rules().goal(),
        top => Some(top),
    }
}

/// Whether the move just made has raised the top tile to one that is worth a moment.
pub(crate) fn milestone(games: &Games, top_before: u64) -> Option<Milestone> {
    let game = games.current().game();
    let top = game.board().top();
    let is_racing = games.race_target().is_some_and(|target| top <= target);
    let record = games.top_tile(game.rules());
    let open =
        games.slots().filter(|&(slot, open)| slot != games.slot() && open.meta().is_ranked());
    let mut open = open.map(|(_, open)| open.game()).filter(|it| it.rules() == game.rules());
    (doubles(game) && !is_racing && top > top_before && top >= FIRST_MILESTONE).then(|| Milestone {
        tile: TileStyler::of(game).tile(top),
        is_first: games.current().meta().is_ranked()
            && top > record
            && open.all(|other| other.board().top() < top),
    })
}

/// The game on the board is the latest of a few in a row that ended at 512 or under, and none has made
/// 2048. Load the history first.
pub fn is_stuck(games: &Games) -> bool {
    const GAMES: usize = 3;
    let is_counted =
        |game: &SavedGame| game.is_ranked_game() && game.over && game.rules() == Rules::CLASSIC;
    let mut ended = Vec::from_iter(games.closed_games().filter(|it| is_counted(it)));
    compact::sort_by_key(&mut ended, |game| game.meta.started);
    is_counted(games.current().saved())
        && games.race_target().is_none()
        && games.top_tile(Rules::CLASSIC) < 2048
        && ended.iter().rev().take(GAMES).filter(|game| game.top <= 512).count() == GAMES
}

/// How the ranked game on the board compares with the player's others. Load the history first.
pub fn verdict(games: &Games) -> Option<Verdict> {
    let own = Some(games.current().saved())
        .filter(|own| own.meta.is_ranked() && !games.current().is_unfinished_race())?;
    let others: Vec<&SavedGame> = (games.closed_games().chain(games.open_ranked_games()))
        .filter(|game| game.is_ranked_game() && !game.is_stopped_race())
        .filter(|game| game.rules() == own.rules() && game.meta != own.meta)
        .filter(|game| !games.was_a_stray_try(game))
        .collect();
    let beaten = others.iter().filter(|other| other.score < own.score).count();
    let is_first_tile = doubles(games.current().game())
        && own.top >= FIRST_MILESTONE
        && others.iter().all(|other| other.top < own.top);
    let average = mean_score(&others);
    Some(match (is_first_tile, beaten == others.len()) {
        _ if others.is_empty() => Verdict::FirstGame,
        (true, true) => Verdict::FirstTileAndBest,
        (true, false) => Verdict::FirstTile,
        (false, true) => Verdict::NewBest,
        _ if 2 * beaten < others.len() && own.score < average => Verdict::Below { average },
        _ => Verdict::Beats { beaten, of: others.len() },
    })
}
