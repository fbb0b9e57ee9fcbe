//! A board whose six largest tiles fill the block, as the two networks that the solver taught see it.
//!
//! The last of the six is a 256 or a 512, and its twin must be made while all six stay still.

use super::{Field, late};
use crate::{
    bitboard::{Bitboard, EVERY_CELL, LARGEST, Slider},
    ending::solver::Task,
    neural::Features,
};

/// Two rows of three in a corner.
pub const BLOCK: [usize; 6] = [0, 1, 2, 4, 5, 6];
const WALLS: u64 = 0x0fff_0fff;
const FREE: [usize; 10] = [3, 7, 8, 9, 10, 11, 12, 13, 14, 15];
/// From these the twin is easily brought in.
pub const HOMES: [usize; 5] = [3, 7, 8, 9, 10];
const FOURS: [[usize; 4]; 7] = [
    [8, 9, 10, 11],
    [12, 13, 14, 15],
    [3, 7, 11, 15],
    [8, 9, 12, 13],
    [9, 10, 13, 14],
    [10, 11, 14, 15],
    [3, 7, 10, 11],
];
const STEPS: usize = 128;

/// `TILE` is the power of the twin.
pub struct Block<const TILE: u8>;

/// The power of the twin, if this upright board has the block full and in order.
#[inline]
pub fn twin(board: Bitboard) -> Option<u8> {
    let last = (board.0 >> (4 * BLOCK[5])) as u8 & LARGEST;
    if !matches!(last, 8 | 9) {
        return None;
    }
    let powers = board.powers();
    let [a, b, c, d, e, _] = BLOCK.map(|cell| powers[cell]);
    let falls = a > b && b > c && c > last && a > d && d > e && e > last && b > e;
    let are_unlike = b != d && c != d && c != e;
    (falls && are_unlike && FREE.iter().all(|&cell| powers[cell] < last)).then_some(last)
}

/// As the search takes it, with six walls that never join.
#[inline]
pub fn walled(board: Bitboard) -> Bitboard {
    Bitboard(board.0 | WALLS)
}

/// A little over the chance of the twin in a block that has just been filled.
#[inline]
pub fn par(twin: u8) -> f32 {
    if twin == late::WALL { 0.825 } else { 0.997 }
}

/// A chance of the twin as a value of the late network, whose work is done once the block is full.
#[inline]
pub fn worth(twin: u8, chance: f32) -> f32 {
    (chance / par(twin)).min(1.0)
}

impl<const TILE: u8> Block<TILE> {
    const KINDS: usize = TILE as usize;

    pub fn task() -> Task {
        Task::new(&BLOCK, TILE, &HOMES)
    }
}

impl<const TILE: u8> Field for Block<TILE> {
    const FEATURES: usize = Self::FIRST_LINE + FOURS.len() * Self::KINDS.pow(4);
    const FIRST_LINE: usize = STEPS + FREE.len() * Self::KINDS;
    const CELLS: u64 = EVERY_CELL;
    const STEPS_IN_ONE: f32 = 16.0;

    #[inline]
    fn holds(board: Bitboard) -> bool {
        board.0 & WALLS == WALLS && board.cells_with(TILE) == 0
    }

    #[inline]
    fn slides(slider: &Slider, board: Bitboard) -> [Bitboard; 4] {
        slider.slides(board)
    }

    #[inline]
    fn upright(board: Bitboard) -> Bitboard {
        board
    }

    #[inline]
    fn features(board: Bitboard) -> Features {
        let (powers, mut features) = (board.powers().map(usize::from), Features::default());
        features.add(late::progress(board) as usize * STEPS / 512);
        for (at, cell) in FREE.into_iter().enumerate() {
            features.add(STEPS + at * Self::KINDS + powers[cell]);
        }
        for (at, cells) in FOURS.into_iter().enumerate() {
            let four = cells.into_iter().fold(at, |four, cell| four * Self::KINDS + powers[cell]);
            features.add(Self::FIRST_LINE + four);
        }
        features
    }

    #[inline]
    fn horizon(_: Bitboard) -> f32 {
        f32::INFINITY
    }

    #[inline]
    fn beyond(board: Bitboard) -> f32 {
        let is_home = HOMES.iter().any(|cell| board.cells_with(TILE) >> (4 * cell) & 1 == 1);
        if is_home && board.0 & WALLS == WALLS { 0.0 } else { 1.0 }
    }
}
