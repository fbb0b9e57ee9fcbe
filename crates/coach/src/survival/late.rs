//! A classic board with three or more tiles of 512 and up, as its network sees it.
//!
//! Those tiles are walls, which seldom move or join. Only their order counts, so the way to 65536
//! looks like the way to 32768. They belong in the block: the two rows of three in a corner.

use super::{Field, block::BLOCK};
use crate::{
    bitboard::{Bitboard, EVERY_CELL, Slider},
    neural::Features,
};

pub const WALL: u8 = 9;
const KINDS: usize = WALL as usize + 1;
const FEWEST_WALLS: usize = 3;
const MOST_WALLS: usize = 7;
/// The way from one new wall to the next is told in this many steps.
const STEPS: usize = 32;

// Where each kind of fact begins.
const TILE_IN_CELL: usize = 0;
const JOINING_WALLS: usize = TILE_IN_CELL + 16 * 16;
const PROGRESS: usize = JOINING_WALLS + 16;
const THREE_IN_LINE: usize = PROGRESS + (MOST_WALLS + 1) * STEPS;
const SQUARE: usize = THREE_IN_LINE + 16 * KINDS.pow(3);

/// The top left cell of each square of four in which small tiles are built.
const SQUARES: [usize; 4] = [6, 8, 9, 10];

/// The part of the way to the next wall on which the board is roomy, as a sum of tiles.
const CALM: std::ops::Range<u32> = 80..240;
/// The risk that a wall out of its place brings later on.
const DISORDER: f32 = 0.03;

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

/// The lowest bit of each cell that holds a wall.
#[inline]
fn walls(Bitboard(bits): Bitboard) -> u64 {
    bits >> 3 & (bits | bits >> 1 | bits >> 2) & EVERY_CELL
}

#[inline]
fn count(cells: u64) -> usize {
    ((cells >> 4).wrapping_mul(EVERY_CELL) >> 60) as usize + (cells & 1) as usize
}

pub(super) fn count_walls(board: Bitboard) -> usize {
    count(walls(board))
}

/// How far the small tiles have come toward the next wall.
#[inline]
pub(super) fn progress(board: Bitboard) -> u32 {
    const PAIRS: [u16; 256] = {
        let (mut sums, mut pair) = ([0; 256], 0);
        while pair < 256 {
            sums[pair] = (((1_u32 << (pair % 16) & !1) + (1 << (pair / 16) & !1)) % 512) as u16;
            pair += 1;
        }
        sums
    };
    board.0.to_le_bytes().map(|pair| u32::from(PAIRS[usize::from(pair)])).iter().sum::<u32>() % 512
}

/// How many walls of an upright board are outside the block, or have a smaller tile to the left or above.
fn misplaced(board: Bitboard) -> usize {
    let (powers, fits) = (board.powers(), count(walls(board)) <= BLOCK.len());
    let is_misplaced = |&cell: &usize| {
        let is_smaller = |other: usize| powers[other] < powers[cell];
        (fits && !BLOCK.contains(&cell))
            || (cell % 4 > 0 && is_smaller(cell - 1))
            || (cell >= 4 && is_smaller(cell - 4))
    };
    (0..16).filter(|&cell| powers[cell] >= WALL).filter(is_misplaced).count()
}

impl Field for Late {
    const FEATURES: usize = SQUARE + SQUARES.len() * KINDS.pow(4);
    const FIRST_LINE: usize = THREE_IN_LINE;
    const CELLS: u64 = EVERY_CELL;

    #[inline]
    fn slides(slider: &Slider, board: Bitboard) -> [Bitboard; 4] {
        slider.slides(board)
    }

    #[inline]
    fn upright(board: Bitboard) -> Bitboard {
        const TOP_RIGHT: u64 = 0x1100_1100;
        const BOTTOM_LEFT: u64 = 0x0011_0011 << 32;
        let powers = board.powers();
        let is_cornered = powers[1..].iter().fold(true, |all, &power| all & (power < powers[0]));
        let board = if is_cornered { board } else { board.upright() };
        let lean = |side: u64, beside: u32| (count(walls(board) & side), board.0 >> beside & 15);
        match lean(TOP_RIGHT, 4) >= lean(BOTTOM_LEFT, 16) {
            true => board,
            false => board.transposed(),
        }
    }

    #[inline]
    fn features(board: Bitboard) -> Features {
        let (powers, mut features) = (board.powers(), Features::default());
        let (present, walls) = (present(powers), count(walls(board)));
        for (cell, power) in powers.into_iter().enumerate() {
            let kind =
                if power < WALL { power.into() } else { usize::from(WALL) + rank(present, power) };
            features.add_if(power > 0, TILE_IN_CELL + 16 * cell + kind);
        }
        // How many walls a new 512 would take with it, and whether two could join already.
        let chain = (present >> WALL).trailing_ones() as usize;
        let has_twins = walls > (present >> WALL).count_ones() as usize;
        features.add(JOINING_WALLS + 2 * chain + usize::from(has_twins));
        features
            .add(PROGRESS + walls.min(MOST_WALLS) * STEPS + progress(board) as usize * STEPS / 512);
        let kinds = powers.map(|power| usize::from(power.min(WALL)));
        for line in 0..8 {
            let (across, down) = (line / 2 * 4 + line % 2, line);
            for (way, cell, step) in [(0, across, 1), (8, down, 4)] {
                let three =
                    (kinds[cell] * KINDS + kinds[cell + step]) * KINDS + kinds[cell + 2 * step];
                features.add(THREE_IN_LINE + (way + line) * KINDS.pow(3) + three);
            }
        }
        for (at, cell) in SQUARES.into_iter().enumerate() {
            let four =
                [0, 1, 4, 5].into_iter().fold(at, |four, by| four * KINDS + kinds[cell + by]);
            features.add(SQUARE + four);
        }
        features
    }

    /// The walls must be in order while the board is calm. When it is crowded they may shift for free.
    /// With the block full, the game itself soon shows what their order costs.
    #[inline]
    fn horizon(board: Bitboard) -> f32 {
        match count(walls(board)) {
            ..6 if CALM.contains(&progress(board)) => 40.0,
            ..5 => 200.0,
            // Otherwise it would pay to put off filling the block.
            _ => f32::INFINITY,
        }
    }

    #[inline]
    fn beyond(board: Bitboard) -> f32 {
        DISORDER * misplaced(board) as f32
    }

    #[inline]
    fn holds(board: Bitboard) -> bool {
        count(walls(board)) >= FEWEST_WALLS
    }
}
