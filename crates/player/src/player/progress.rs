//! How a game is going, and how it went: the tile to aim for, new top tiles, and the verdict.

use dobbar_engine::{Game, Rules, TileSet};
use dobbar_protocol::{Aim, Milestone, Verdict};

use super::Player;
use crate::{SavedGame, history::mean_score, to_view::TileStyler};

/// Smaller tiles come too quickly to be worth a mention.
const FIRST_MILESTONE: u64 = 128;

fn doubles(game: &Game) -> bool {
    matches!(game.rules(), Rules::Sums(_, TileSet::PowersOfTwo))
}

pub(super) fn aim(game: &Game) -> Option<Aim> {
    let board = game.board();
    let tile = (2 * board.top()).max(FIRST_MILESTONE);
    // The tile needs that much on the board, and a little more to spare.
    let percent = (board.total() * 90 / tile).min(97) as u8;
    doubles(game).then(|| Aim { tile: TileStyler::of(game).tile(tile), percent })
}

impl Player {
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
