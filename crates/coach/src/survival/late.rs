//! A classic board that is crowded with four or more tiles of 512 and up, as its network sees it.
//!
//! Those tiles are walls, which seldom move or join. Only their order counts, so the way to 65536
//! looks like the way to 32768.

use super::Field;
use crate::{
    bitboard::{Bitboard, EVERY_CELL, Slider},
    neural::Features,
};

pub const WALL: u8 = 9;
const KINDS: usize = WALL as usize + 1;
const FEWEST_WALLS: usize = 4;

// Where each kind of fact begins.
const TILE_IN_CELL: usize = 0;
const JOINING_WALLS: usize = TILE_IN_CELL + 16 * 16;
const THREE_IN_LINE: usize = JOINING_WALLS + 16;

/// For each move, and each cell of the top row that lacks its wall. The harm comes long after the
/// horizon, when the walls should join.
const PENALTY: f32 = 0.0005;

pub struct Late;

/// A bit for each power on the board.
#[inline]
fn present(powers: [u8; 16]) -> u32 {
    powers.into_iter().fold(0, |bits, power| bits | 1 << power)
}

/// How many sizes of tile are larger than this one.
#[inline]
fn rank(present: u32, power: u8) -> usize {
    const ONES: [u8; 64] = {
        let (mut ones, mut at) = ([0; 64], 0);
        while at < 64 {
            ones[at] = at.count_ones() as u8;
            at += 1;
        }
        ones
    };
    ONES[(present >> 1 >> power) as usize & 63].into()
}

impl Field for Late {
    const FEATURES: usize = THREE_IN_LINE + 16 * KINDS.pow(3);
    const FIRST_LINE: usize = THREE_IN_LINE;
    const CELLS: u64 = EVERY_CELL;
    const HORIZON: f32 = 200.0;

    #[inline]
    fn slides(slider: &Slider, board: Bitboard) -> [Bitboard; 4] {
        slider.slides(board)
    }

    #[inline]
    fn upright(board: Bitboard) -> Bitboard {
        let powers = board.powers();
        match powers[1..].iter().all(|&power| power < powers[0]) {
            true if (powers[1], powers[2], powers[6]) >= (powers[4], powers[8], powers[9]) => board,
            true => board.transposed(),
            false => board.upright(),
        }
    }

    #[inline]
    fn features(board: Bitboard) -> Features {
        let (powers, mut features) = (board.powers(), Features::default());
        let (present, mut walls) = (present(powers), 0);
        for (cell, power) in powers.into_iter().enumerate() {
            let kind =
                if power < WALL { power.into() } else { usize::from(WALL) + rank(present, power) };
            features.add_if(power > 0, TILE_IN_CELL + 16 * cell + kind);
            walls += u32::from(power >= WALL);
        }
        // How many walls a new 512 would take with it, and whether two could join already.
        let chain = (present >> WALL).trailing_ones() as usize;
        let has_twins = walls > (present >> WALL).count_ones();
        features.add(JOINING_WALLS + 2 * chain + usize::from(has_twins));
        let kinds = powers.map(|power| usize::from(power.min(WALL)));
        for line in 0..8 {
            let (across, down) = (line / 2 * 4 + line % 2, line);
            for (way, cell, step) in [(0, across, 1), (8, down, 4)] {
                let three =
                    (kinds[cell] * KINDS + kinds[cell + step]) * KINDS + kinds[cell + 2 * step];
                features.add(THREE_IN_LINE + (way + line) * KINDS.pow(3) + three);
            }
        }
        features
    }

    #[inline]
    fn penalty(board: Bitboard) -> f32 {
        let powers = board.powers();
        let present = present(powers);
        let places = (present >> WALL).count_ones().min(4) as usize;
        PENALTY
            * (0..places)
                .filter(|&cell| powers[cell] < WALL || rank(present, powers[cell]) > cell)
                .count() as f32
    }

    #[inline]
    fn holds(board: Bitboard) -> bool {
        board.powers().into_iter().filter(|&power| power >= WALL).count() >= FEWEST_WALLS
    }
}
