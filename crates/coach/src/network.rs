//! The first network: the moves still to come on a classic board, as a sum of learned weights.
//!
//! Its file begins `DOBW`. The body is deflated: one bit for each fine weight to say whether it is
//! kept, then every coarse weight and each kept fine one, in steps of [`STEP`].

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};

use crate::{
    bitboard::{Bitboard, EVERY_CELL, Slider},
    search::Guide,
    tuples::{COARSE_WEIGHTS, FINE_WEIGHTS, coarse, looks},
    weights::{read_numbers, seal, unseal, write_numbers},
};

const HEAD: &[u8] = b"DOBW\x01";

/// Weights are rounded to a multiple of this many moves.
const STEP: f32 = 2.0;

/// A swipe is searched further only while it is worth this share of the best: at the root, where
/// every value is shown, and below it.
const CONTENDER_AT_ROOT: f32 = 0.95;
const CONTENDER_BELOW: f32 = 0.98;

const MASK_BYTES: usize = FINE_WEIGHTS / 8;

/// Thirty-two weights: which are kept, and where the first of those is.
#[derive(Clone, Copy)]
struct Block {
    kept: u32,
    first: u32,
}

/// Held sparsely: all the weights in full would take 134 MB.
pub struct Network {
    blocks: Vec<Block>,
    /// A zero for the fine weights that are not kept, the coarse weights, and the kept fine ones.
    steps: Vec<i16>,
    slider: &'static Slider,
}

impl Network {
    /// The moves expected after this board, before its new tile has appeared.
    #[inline]
    pub fn value(&self, board: Bitboard) -> f32 {
        // Two passes, so that the cache misses of each overlap.
        let looks = looks(board);
        let places = looks.map(|look| {
            let (block, bit) = (self.blocks[look as usize / 32], look % 32);
            let place = block.first + (block.kept & ((1 << bit) - 1)).count_ones();
            place * (block.kept >> bit & 1)
        });
        let fine = places.iter().map(|&place| self.steps[place as usize]);
        let coarse = looks.iter().map(|&look| self.steps[1 + coarse(look)]);
        let sum: i32 = fine.chain(coarse).map(i32::from).sum();
        sum.max(0) as f32 * STEP
    }

    /// Takes every weight in order. Fine ones that round to zero are left out.
    pub fn pack(coarse: &[f32], fine: impl Iterator<Item = f32>) -> Vec<u8> {
        let rounded = |weight: f32| (weight / STEP).round() as i16;
        let mut body = vec![0; MASK_BYTES];
        let mut kept: Vec<i16> = coarse.iter().copied().map(rounded).collect();
        for (index, steps) in fine.map(rounded).enumerate().filter(|&(_, steps)| steps != 0) {
            body[index / 8] |= 1 << (index % 8);
            kept.push(steps);
        }
        write_numbers(&mut body, kept);
        seal(HEAD, &compress_to_vec(&body, 9))
    }

    pub fn unpack(file: &[u8]) -> Option<Self> {
        let packed = unseal(HEAD, file)?;
        let body = decompress_to_vec_with_limit(packed, MASK_BYTES + 3 * FINE_WEIGHTS).ok()?;
        let (masks, varints) = body.split_at_checked(MASK_BYTES)?;
        let mut count = 1 + COARSE_WEIGHTS as u32;
        let block = |&mask: &[u8; 4]| {
            let block = Block { kept: u32::from_le_bytes(mask), first: count };
            count += block.kept.count_ones();
            block
        };
        let blocks = masks.as_chunks().0.iter().map(block).collect();
        let mut steps = Vec::with_capacity(count as usize);
        steps.push(0i16);
        steps.extend(read_numbers(varints));
        (steps.len() == count as usize).then_some(Self { blocks, steps, slider: Slider::shared() })
    }
}

/// A value is the moves to come, counting the swipe itself.
impl Guide for Network {
    const CELLS: u64 = EVERY_CELL;

    #[inline]
    fn slides(&self, board: Bitboard) -> [Bitboard; 4] {
        self.slider.slides(board)
    }

    fn turned(&self, after: Bitboard) -> Bitboard {
        after
    }

    fn is_settled(&self, _: Bitboard) -> bool {
        false
    }

    #[inline]
    fn glance(&self, after: Bitboard) -> f32 {
        1.0 + self.value(after)
    }

    fn backed_up(&self, _: Bitboard, next: f32) -> f32 {
        1.0 + next
    }

    fn contending(&self, best: f32, is_root: bool) -> f32 {
        best * if is_root { CONTENDER_AT_ROOT } else { CONTENDER_BELOW }
    }
}
