//! Judges a board as one of the same shape whose large tiles are of a size that the networks know.

use dobbar_engine::{Board, Rules};

use crate::bitboard::{Bitboard, LARGEST};

/// Smaller tiles come and go within a search, so no gap among them can be closed.
const LEAST_GAP: u8 = 4;

const LEAST_UPGRADED: u8 = 10;

/// 16384. Training goes little further than making one.
pub const LAST_LEARNED: u8 = 14;

/// Halves every tile above a missing one until the largest is at most `wanted`, or no gap is left.
/// Equal tiles stay equal and unequal ones unequal, so the same swipes are legal and the same
/// tiles join.
fn close_gaps(mut powers: [u8; 16], wanted: u8) -> [u8; 16] {
    while let Some(top) = powers.into_iter().max().filter(|&top| top > wanted)
        && let Some(gap) = (LEAST_GAP..top).rev().find(|power| !powers.contains(power))
    {
        powers = powers.map(|power| power - u8::from(power > gap));
    }
    powers
}

/// `None` for other rules, and for a board on which a search could outgrow four bits.
pub fn to_bitboard(board: &Board) -> Option<Bitboard> {
    if board.rules() != Rules::CLASSIC || board.cells().contains(&1) {
        return None;
    }
    let powers = std::array::from_fn(|cell| board.cells()[cell].max(1).ilog2() as u8);
    let powers = close_gaps(powers, LAST_LEARNED);
    let total: u64 = powers.iter().map(|power| 1 << power).sum();
    let fits = powers.iter().all(|&power| power < LARGEST) || total < 2 << LARGEST;
    fits.then(|| Bitboard::from_powers(powers))
}

/// As [`to_bitboard`], and `None` if the top tile is still too large to be doubled.
pub(crate) fn to_learned(board: &Board) -> Option<Bitboard> {
    to_bitboard(board).filter(|bits| bits.top() <= LAST_LEARNED)
}

/// The board as one on the way to 16384, which is what the network knows best.
pub fn to_familiar(board: Bitboard) -> Bitboard {
    Bitboard::from_powers(close_gaps(board.powers(), LAST_LEARNED - 1))
}

/// Doubles every tile of 1024 and up until the largest is 8192. Training spends so little time
/// short of that tile that the network would lose one game in a hundred there.
pub(crate) fn upgraded(board: Bitboard) -> Bitboard {
    let doublings = (LAST_LEARNED - 1).saturating_sub(board.top());
    let upgrade = |power: u8| if power >= LEAST_UPGRADED { power + doublings } else { power };
    Bitboard::from_powers(board.powers().map(upgrade))
}
