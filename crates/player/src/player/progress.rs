//! How a game is going, and how it went: the tile to aim for, new top tiles, and the verdict.

use dobbar_engine::{Board, Game, Rules, TileSet, fifths};
use dobbar_protocol::{Aim, Milestone, Verdict};

use super::Player;
use crate::{SavedGame, history::mean_score, to_view::TileStyler};

/// Smaller tiles come too quickly to be worth a mention.
const FIRST_MILESTONE: u64 = 128;

fn doubles(game: &Game) -> bool {
    matches!(game.rules(), Rules::Sums(_, TileSet::PowersOfTwo))
}

/// Only powers of two have one.
fn summit(game: &Game) -> Option<u64> {
    Board::summit(game.rules()).map(|board| 2 * board.top())
}

impl Player {
    pub(super) fn aim(&self) -> Option<Aim> {
        let game = self.current.game();
        let board = game.board();
        let tile = (2 * board.top()).max(FIRST_MILESTONE).min(summit(game).unwrap_or(u64::MAX));
        // The tile needs that much on the board, and a little more to spare.
        let percent = (board.total() * 90 / tile).min(97) as u8;
        (doubles(game) && tile > board.top())
            .then(|| Aim { tile: TileStyler::of(game).tile(tile), percent })
    }

    /// The tile to be proud of. A game that starts just below the summit has only that to make.
    pub(super) fn goal_met(&self) -> Option<u64> {
        let game = self.current.game();
        match game.board().top() {
            top if Some(top) == summit(game) => Some(top),
            _ if self.current.meta().summit || !game.is_won() => None,
            // Its other tiles have no names.
            _ if game.rules() == Rules::Numberwang => game.rules().goal(),
            top => Some(top),
        }
    }

    /// Whether the move just made has reached the summit, or closed the circle of fifths again.
    pub(super) fn has_new_triumph(&self, top_before: u64) -> bool {
        let game = self.current.game();
        match game.board().top() {
            top if game.rules() == Rules::Fifths => fifths::laps(top) > fifths::laps(top_before),
            top => top > top_before && Some(top) == summit(game),
        }
    }

    /// Whether the move just made has raised the top tile to one that is worth a moment.
    pub(super) fn milestone(&self, top_before: u64) -> Option<Milestone> {
        let game = self.current.game();
        let top = game.board().top();
        let record = self.top_tile(game.rules());
        let open = self.waiting.values().filter(|open| open.meta().ranked).map(|open| open.game());
        let mut open = open.filter(|other| other.rules() == game.rules());
        (doubles(game) && top > top_before && top >= FIRST_MILESTONE).then(|| Milestone {
            tile: TileStyler::of(game).tile(top),
            is_first: self.current.meta().ranked
                && top > record
                && open.all(|other| other.board().top() < top),
        })
    }

    /// How the ranked game on the board compares with the player's others. Load the history first.
    pub fn verdict(&self) -> Option<Verdict> {
        let own = Some(self.current.saved()).filter(|own| own.meta.ranked)?;
        let others: Vec<&SavedGame> = (self.closed_games().chain(self.open_ranked_games()))
            .filter(|game| game.meta.ranked && !game.is_marker())
            .filter(|game| game.rules() == own.rules() && game.meta != own.meta)
            .filter(|game| !self.was_a_stray_try(game))
            .collect();
        let beaten = others.iter().filter(|other| other.score < own.score).count();
        let is_first_tile = doubles(self.current.game())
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
}
