//! A deal is all the luck of one game. This must never change: two phones deal alike for ever.

use std::{fmt, str::FromStr};

use chrono::NaiveDate;
use rand_chacha::{
    ChaCha20Rng,
    rand_core::{RngCore, SeedableRng},
};

use crate::{Error, day, error::excerpt};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Deal {
    Daily(NaiveDate),
    Seed(u64),
}

impl Deal {
    pub fn date(self) -> Option<NaiveDate> {
        match self {
            Self::Daily(date) => Some(date),
            Self::Seed(_) => None,
        }
    }

    fn stream(self) -> ChaCha20Rng {
        let mut key = [0; 32];
        for (slot, byte) in key.iter_mut().zip(format!("2048/{self}").bytes()) {
            *slot = byte;
        }
        ChaCha20Rng::from_seed(key)
    }

    /// The words of stream 0, in order.
    pub fn words(self) -> impl Iterator<Item = u32> {
        let mut stream = self.stream();
        std::iter::repeat_with(move || stream.next_u32())
    }

    /// One word of stream 1, for rules that need more luck than new tiles do.
    pub(crate) fn extra_word(self, index: usize) -> u32 {
        let mut stream = self.stream();
        stream.set_stream(1);
        stream.set_word_pos(index as u128);
        stream.next_u32()
    }
}

/// The luck of a deal's new tiles, in order.
#[derive(Debug, Clone)]
pub(crate) struct Luck(ChaCha20Rng);

impl Luck {
    pub fn from_tile(deal: Deal, tile_number: usize) -> Self {
        let mut stream = deal.stream();
        stream.set_word_pos(2 * tile_number as u128);
        Self(stream)
    }

    /// Whether the next tile is the rare one, and which of the empty cells it takes.
    /// Plain arithmetic, because rand's range sampling changes between versions.
    pub fn next_tile(&mut self, empty_cells: usize) -> (bool, usize) {
        let (kind, share) = (u64::from(self.0.next_u32()), u64::from(self.0.next_u32()));
        ((kind * 10) >> 32 == 9, ((share * empty_cells as u64) >> 32) as usize)
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Daily(date) => write!(f, "daily/{date}"),
            Self::Seed(seed) => write!(f, "seed/{seed:016x}"),
        }
    }
}

impl FromStr for Deal {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        if let Some(date) = name.strip_prefix("daily/") {
            return day::parse(date).map(Self::Daily);
        }
        name.strip_prefix("seed/")
            .filter(|hex| hex.len() == 16 && hex.bytes().all(|digit| digit.is_ascii_hexdigit()))
            .and_then(|hex| u64::from_str_radix(hex, 16).ok())
            .map(Self::Seed)
            .ok_or_else(|| Error::UnknownDeal(excerpt(name)))
    }
}
