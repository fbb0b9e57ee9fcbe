//! The patterns that the network sees: four groups of six cells, in all eight symmetries.
//!
//! Each has a fine weight for its six cells, and a coarse one for the four marked X, which
//! stands in for it on boards that training seldom met.
//!
//! ```text
//! X X X X    . . . .    X X x .    . . . .
//! x x . .    X X X X    X X x .    X X x .
//! . . . .    x x . .    . . . .    X X x .
//! ```

use crate::bitboard::Bitboard;

pub const LOOKS: usize = 32;
pub const FINE_WEIGHTS: usize = 4 << 24;
pub const COARSE_WEIGHTS: usize = 4 << 16;

/// The fine weights of a board. With their coarse ones, they sum to its value.
#[inline]
pub fn looks(board: Bitboard) -> [u32; LOOKS] {
    let mut looks = [0; LOOKS];
    for (looks, view) in looks.chunks_exact_mut(4).zip(board.symmetries()) {
        let (outer, inner) = (view.0 as u32, (view.0 >> 16) as u32);
        let block = |rows: u32| {
            rows & 0xff | (rows >> 8) & 0xff00 | (rows << 8) & 0xf_0000 | (rows >> 4) & 0xf0_0000
        };
        looks[0] = outer & 0xff_ffff;
        looks[1] = 1 << 24 | inner & 0xff_ffff;
        looks[2] = 2 << 24 | block(outer);
        looks[3] = 3 << 24 | block(inner);
    }
    looks
}

#[inline]
pub fn coarse(look: u32) -> usize {
    (look >> 24 << 16 | look & 0xffff) as usize
}
