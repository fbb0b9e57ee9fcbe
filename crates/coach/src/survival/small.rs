//! The 3x3 board as its network sees it: the top left of a classic one.

use dobbar_engine::{Board, Rules, TileSet};

use super::Field;
use crate::{
    bitboard::{Bitboard, Slider},
    neural::Features,
};

/// Nine cells cannot make more than 1024.
const KINDS: usize = 11;
pub const CELLS: [usize; 9] = [0, 1, 2, 4, 5, 6, 8, 9, 10];
const LINES: [[usize; 3]; 10] = [
    [0, 1, 2],
    [4, 5, 6],
    [8, 9, 10],
    [0, 4, 8],
    [1, 5, 9],
    [2, 6, 10],
    [1, 0, 4],
    [1, 2, 6],
    [4, 8, 9],
    [6, 10, 9],
];

pub struct Small;

/// None for other rules, and for tiles that no game of these can have.
pub(crate) fn to_bitboard(board: &Board) -> Option<Bitboard> {
    let is_small = matches!(board.rules(), Rules::Sums(shape, TileSet::PowersOfTwo) if shape.sides() == [3, 3]);
    (is_small && board.top() < 1 << KINDS && !board.cells().contains(&1)).then(|| {
        let tiles = CELLS.into_iter().zip(board.cells());
        Bitboard(tiles.map(|(cell, &tile)| u64::from(tile.max(1).ilog2()) << (4 * cell)).sum())
    })
}

impl Field for Small {
    const FEATURES: usize = Self::FIRST_LINE + LINES.len() * KINDS.pow(3);
    const FIRST_LINE: usize = CELLS.len() * KINDS;
    const CELLS: u64 = 0x0111_0111_0111;

    #[inline]
    fn slides(slider: &Slider, board: Bitboard) -> [Bitboard; 4] {
        let [left, right, up, down] = slider.slides(board);
        [left, Bitboard(right.0 >> 4), up, Bitboard(down.0 >> 16)]
    }

    #[inline]
    fn upright(board: Bitboard) -> Bitboard {
        const PULL: [u32; 16] = [9, 6, 4, 0, 5, 2, 1, 0, 3, 1, 0, 0, 0, 0, 0, 0];
        // How far each mirror image lies from the top left.
        const SHIFTS: [u32; 8] = [0, 16, 0, 16, 20, 4, 20, 4];
        let mut views = board.symmetries();
        views.iter_mut().zip(SHIFTS).for_each(|(view, by)| view.0 >>= by);
        Bitboard::most_pulled(views, PULL)
    }

    #[inline]
    fn features(board: Bitboard) -> Features {
        let kinds = board.powers().map(|power| usize::from(power).min(KINDS - 1));
        let mut features = Features::default();
        for (at, cell) in CELLS.into_iter().enumerate() {
            features.add(at * KINDS + kinds[cell]);
        }
        for (at, line) in LINES.into_iter().enumerate() {
            let three = line.into_iter().fold(0, |three, cell| three * KINDS + kinds[cell]);
            features.add(Self::FIRST_LINE + at * KINDS.pow(3) + three);
        }
        features
    }

    fn horizon(_: Bitboard) -> f32 {
        300.0
    }

    fn beyond(_: Bitboard) -> f32 {
        0.0
    }

    fn holds(_: Bitboard) -> bool {
        true
    }
}
