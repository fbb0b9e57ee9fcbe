//! What the network of chances is told about a board: a list of the facts that hold of it.

use crate::{bitboard::Bitboard, neural::Features};

// Where each kind of fact begins.
const TILE_IN_CELL: usize = 0;
const LARGE_TILE_IN_CELL: usize = TILE_IN_CELL + 16 * 16;
const STEP_BETWEEN_NEIGHBOURS: usize = LARGE_TILE_IN_CELL + 16 * 4;
const TOP_TILE: usize = STEP_BETWEEN_NEIGHBOURS + 32 * 7;
const PROGRESS: usize = TOP_TILE + 16;
const EMPTY_CELLS: usize = PROGRESS + 48;
pub const FEATURES: usize = EMPTY_CELLS + 17;

#[inline]
pub fn features(board: Bitboard) -> Features {
    let mut features = Features::default();
    let (powers, top) = (board.upright().powers().map(usize::from), usize::from(board.top()));
    for (cell, &power) in powers.iter().enumerate().filter(|(_, power)| **power > 0) {
        features.add(TILE_IN_CELL + 16 * cell + power);
        if top - power < 4 {
            features.add(LARGE_TILE_IN_CELL + 4 * cell + top - power);
        }
        let neighbours = [(cell % 4 < 3).then_some(cell + 1), (cell < 12).then_some(cell + 4)];
        for (way, next) in neighbours.into_iter().enumerate() {
            if let Some(next) = next.map(|next| powers[next]).filter(|&next| next > 0) {
                let step = (next + 3).saturating_sub(power).min(6);
                features.add(STEP_BETWEEN_NEIGHBOURS + 7 * (2 * cell + way) + step);
            }
        }
    }
    features.add(TOP_TILE + top);
    // In 32nds of the way from the top tile's worth on the board to twice that.
    features.add(PROGRESS + ((board.total() as usize * 32) >> top).saturating_sub(32).min(47));
    features.add(EMPTY_CELLS + board.empties().count_ones() as usize);
    features
}
