//! The learned values, and their file.
//!
//! The file is `DOBW`, a version byte, the CRC-32 of the rest, and a deflated body: one bit for
//! each fine weight to say whether it is kept, then every coarse weight and each kept fine one, in
//! steps of [`STEP`], as a zigzag varint.

use std::sync::OnceLock;

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};

use crate::{
    Error,
    bitboard::Bitboard,
    tuples::{COARSE_WEIGHTS, FINE_WEIGHTS, coarse, looks},
};

const HEAD: &[u8] = b"DOBW\x01";

/// Weights are rounded to a multiple of this many moves.
const STEP: f32 = 2.0;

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
}

static SHARED: OnceLock<Option<Network>> = OnceLock::new();

impl Network {
    /// The weights are compiled in, except in a browser, which must [`Self::provide`] them.
    pub fn shared() -> Result<&'static Self, Error> {
        #[cfg(not(target_family = "wasm"))]
        SHARED.get_or_init(|| Self::unpack(include_bytes!("../weights.bin")));
        SHARED.get().ok_or(Error::NoWeights)?.as_ref().ok_or(Error::BadWeights)
    }

    /// Only the first file that is given counts.
    pub fn provide(file: &[u8]) {
        SHARED.get_or_init(|| Self::unpack(file));
    }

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
        for steps in kept {
            let mut zigzag = (steps << 1 ^ steps >> 15) as u16;
            while zigzag >= 0x80 {
                body.push(zigzag as u8 | 0x80);
                zigzag >>= 7;
            }
            body.push(zigzag as u8);
        }
        let packed = compress_to_vec(&body, 9);
        [HEAD, &crc32fast::hash(&packed).to_le_bytes(), &packed].concat()
    }

    pub fn unpack(file: &[u8]) -> Option<Self> {
        let (checksum, packed) = file.strip_prefix(HEAD)?.split_first_chunk()?;
        if crc32fast::hash(packed) != u32::from_le_bytes(*checksum) {
            return None;
        }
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
        for varint in varints.split_inclusive(|byte| byte & 0x80 == 0) {
            let zigzag =
                varint.iter().rev().fold(0u16, |sum, byte| sum << 7 | u16::from(byte & 0x7f));
            steps.push((zigzag >> 1) as i16 ^ -((zigzag & 1) as i16));
        }
        (steps.len() == count as usize).then_some(Self { blocks, steps })
    }
}
