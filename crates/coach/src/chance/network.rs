//! A small neural network. From a board that is waiting for its new tile, it gives the chance that a
//! player of each level doubles the top tile once more, and twice more.
//!
//! Its file is `DOBC`, a version byte, the CRC-32 of the rest, and every number of [`Network`] in
//! order, as little-endian 16-bit counts of 1/4096. It uses only sums, products and quotients, in a
//! fixed order, so every platform gets the same answer.

use std::sync::OnceLock;

use super::features::{FEATURES, each_feature};
use crate::{Error, bitboard::Bitboard};

pub const LEVELS: usize = 8;
pub const WIDE: usize = 192;
pub const NARROW: usize = 32;
pub const OUTPUTS: usize = 2 * LEVELS;

const HEAD: &[u8] = b"DOBC\x01";
const STEPS_IN_ONE: f32 = 4096.0;

/// The last row of `second` and of `third` is that layer's bias.
#[derive(Clone)]
pub struct Network {
    pub first: Vec<[f32; WIDE]>,
    pub second: Vec<[f32; NARROW]>,
    pub third: Vec<[f32; OUTPUTS]>,
    /// For each power and level, how often a player who has just made that tile doubles it.
    pub usual: Vec<[f32; LEVELS]>,
}

pub struct Activity {
    pub wide: [f32; WIDE],
    pub narrow: [f32; NARROW],
    /// Log-odds: of one doubling for each level, and then of two.
    pub outputs: [f32; OUTPUTS],
}

impl Default for Network {
    fn default() -> Self {
        Self {
            first: vec![[0.0; WIDE]; FEATURES],
            second: vec![[0.0; NARROW]; WIDE + 1],
            third: vec![[0.0; OUTPUTS]; NARROW + 1],
            usual: vec![[0.0; LEVELS]; 16],
        }
    }
}

#[inline]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], scale: f32) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += scale * weight;
    }
}

#[inline]
fn layer<const N: usize>(inputs: &[f32], rows: &[[f32; N]]) -> [f32; N] {
    let mut sums = rows[inputs.len()];
    for (&input, row) in inputs.iter().zip(rows) {
        add_scaled(&mut sums, row, input);
    }
    sums
}

/// The chance for these log-odds. A library's `exp` may differ from one platform to the next.
#[inline]
pub fn squash(log_odds: f32) -> f32 {
    let small = -log_odds.clamp(-16.0, 16.0) / 64.0;
    let root = 1.0 + small * (1.0 + small * (0.5 + small / 6.0));
    1.0 / (1.0 + (0..6).fold(root, |power, _| power * power))
}

impl Network {
    pub fn shared() -> Result<&'static Self, Error> {
        static SHARED: OnceLock<Option<Network>> = OnceLock::new();
        let network = SHARED.get_or_init(|| Self::unpack(include_bytes!("../../chances.bin")));
        network.as_ref().ok_or(Error::BadWeights)
    }

    #[inline]
    pub fn run(&self, board: Bitboard) -> Activity {
        let mut wide = [0.0; WIDE];
        each_feature(board, |feature| add_scaled(&mut wide, &self.first[feature], 1.0));
        let wide = wide.map(|sum| sum.max(0.0));
        let narrow = layer(&wide, &self.second).map(|sum| sum.max(0.0));
        Activity { wide, narrow, outputs: layer(&narrow, &self.third) }
    }

    pub fn parts(&mut self) -> [&mut [f32]; 4] {
        [
            self.first.as_flattened_mut(),
            self.second.as_flattened_mut(),
            self.third.as_flattened_mut(),
            self.usual.as_flattened_mut(),
        ]
    }

    pub fn pack(mut self) -> Vec<u8> {
        let steps =
            self.parts().into_iter().flatten().map(|it| (*it * STEPS_IN_ONE).round() as i16);
        let body: Vec<u8> = steps.flat_map(i16::to_le_bytes).collect();
        [HEAD, &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    pub fn unpack(file: &[u8]) -> Option<Self> {
        let (checksum, body) = file.strip_prefix(HEAD)?.split_first_chunk()?;
        let (mut network, mut steps) = (Self::default(), body.as_chunks().0.iter());
        for number in network.parts().into_iter().flatten() {
            *number = f32::from(i16::from_le_bytes(*steps.next()?)) / STEPS_IN_ONE;
        }
        (crc32fast::hash(body) == u32::from_le_bytes(*checksum)).then_some(network)
    }
}
