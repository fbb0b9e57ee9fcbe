//! The first game's teaching: one tip at a time, each giving way as the player does it.

use dobbar_engine::{Board, Move, Rules};
use dobbar_protocol::Tip;

/// By this tile the player has seen that joins keep doubling.
const DOUBLING_SEEN: u64 = 16;
/// A tile this large in a corner was probably put there.
const WORTH_A_CORNER: u64 = 32;
/// Whoever gets this far without a corner has been told for long enough.
const ENOUGH: u64 = 128;
const CORNERS: [usize; 4] = [0, 3, 12, 15];

/// Whoever has found the other games, or has set up a late board, has found their way about.
pub fn suits(board: &Board) -> bool {
    board.rules() == Rules::CLASSIC && board.top() < ENOUGH
}

/// The tip after a move. None once the teaching is over.
pub fn next(tip: Tip, made: &Move, board: &Board) -> Option<Tip> {
    let top = board.top();
    let is_cornered = CORNERS.iter().any(|&cell| board.cells().get(cell) == Some(&top));
    match tip {
        _ if !suits(board) => None,
        Tip::Swipe => Some(Tip::Join),
        Tip::Join if made.gained > 0 => Some(Tip::Goal),
        Tip::Goal if top >= DOUBLING_SEEN => Some(Tip::Corner),
        Tip::Corner if top >= WORTH_A_CORNER && is_cornered => None,
        unchanged => Some(unchanged),
    }
}
