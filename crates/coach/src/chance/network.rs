//! A small neural network. From a board that is waiting for its new tile, it gives the chance that a
//! player of each level doubles the top tile once more, and twice more.
//!
//! Its file begins `DOBC`. The body is every number of [`Network`] in order, as little-endian 16-bit
//! counts of 1/4096.

use std::sync::OnceLock;

use super::features::{FEATURES, features};
use crate::{
    Error,
    bitboard::Bitboard,
    neural::Layers,
    weights::{seal, unseal},
};

pub const LEVELS: usize = 8;
pub const WIDE: usize = 192;
pub const OUTPUTS: usize = 2 * LEVELS;

const HEAD: &[u8] = b"DOBC\x01";
const STEPS_IN_ONE: f32 = 4096.0;

pub struct Network {
    pub layers: Layers<WIDE, OUTPUTS>,
}

impl Network {
    pub fn shared() -> Result<&'static Self, Error> {
        static SHARED: OnceLock<Option<Network>> = OnceLock::new();
        let network = SHARED.get_or_init(|| Self::unpack(include_bytes!("../../chances.bin")));
        network.as_ref().ok_or(Error::BadWeights)
    }

    /// Of one doubling for each level, and then of two.
    #[inline]
    pub fn log_odds(&self, board: Bitboard) -> [f32; OUTPUTS] {
        self.layers.run(&features(board)).log_odds
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        self.layers.parts().into_iter().flatten()
    }

    pub fn pack(mut self) -> Vec<u8> {
        let steps = self.numbers().map(|it| (*it * STEPS_IN_ONE).round() as i16);
        seal(HEAD, &Vec::from_iter(steps.flat_map(i16::to_le_bytes)))
    }

    pub fn unpack(file: &[u8]) -> Option<Self> {
        let mut steps = unseal(HEAD, file)?.as_chunks().0.iter();
        let mut network = Self { layers: Layers::blank(FEATURES) };
        for number in network.numbers() {
            *number = f32::from(i16::from_le_bytes(*steps.next()?)) / STEPS_IN_ONE;
        }
        Some(network)
    }
}
