//! What the network of chances is told about a board: a list of the facts that hold of it.

use crate::bitboard::Bitboard;

// Where each kind of fact begins.
const TILE_IN_CELL: usize = 0;
const LARGE_TILE_IN_CELL: usize = TILE_IN_CELL + 16 * 16;
const STEP_BETWEEN_NEIGHBOURS: usize = LARGE_TILE_IN_CELL + 16 * 4;
const TOP_TILE: usize = STEP_BETWEEN_NEIGHBOURS + 32 * 7;
const PROGRESS: usize = TOP_TILE + 16;
const EMPTY_CELLS: usize = PROGRESS + 48;
pub const FEATURES: usize = EMPTY_CELLS + 17;

/// The board is turned so that its weight is at the top left, and along the top more than the side.
const PULL: [u32; 16] = [13, 10, 8, 7, 9, 6, 4, 3, 6, 3, 2, 1, 5, 2, 1, 0];

fn upright(board: Bitboard) -> Bitboard {
    let pull = |view: Bitboard| -> u32 {
        view.powers().into_iter().zip(PULL).map(|(power, pull)| pull << power).sum()
    };
    board.symmetries().into_iter().max_by_key(|&view| (pull(view), view)).unwrap_or(board)
}

#[inline]
pub fn each_feature(board: Bitboard, mut holds: impl FnMut(usize)) {
    let (powers, top) = (upright(board).powers().map(usize::from), usize::from(board.top()));
    for (cell, &power) in powers.iter().enumerate().filter(|(_, power)| **power > 0) {
        holds(TILE_IN_CELL + 16 * cell + power);
        if top - power < 4 {
            holds(LARGE_TILE_IN_CELL + 4 * cell + top - power);
        }
        let neighbours = [(cell % 4 < 3).then_some(cell + 1), (cell < 12).then_some(cell + 4)];
        for (way, next) in neighbours.into_iter().enumerate() {
            if let Some(next) = next.map(|next| powers[next]).filter(|&next| next > 0) {
                let step = (next + 3).saturating_sub(power).min(6);
                holds(STEP_BETWEEN_NEIGHBOURS + 7 * (2 * cell + way) + step);
            }
        }
    }
    holds(TOP_TILE + top);
    // In 32nds of the way from the top tile's worth on the board to twice that.
    holds(PROGRESS + ((board.total() as usize * 32) >> top).saturating_sub(32).min(47));
    holds(EMPTY_CELLS + board.empties().count_ones() as usize);
}
