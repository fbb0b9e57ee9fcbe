//! The coins that change is made from, and greedy change.

use std::str::FromStr;

use crate::{Error, TileSet, text};

/// The longest list of coin values that may be typed.
pub const MAX_COINS: usize = 200;

/// The most coins that one answer may hold. Only a finite list can need more.
pub const MAX_HANDFUL: usize = 100_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Coins(pub(super) Values);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Values {
    Set(TileSet),
    /// In rising order, starting with 1.
    List(Vec<u64>),
}

impl Coins {
    fn largest_within(&self, amount: u64) -> u64 {
        match &self.0 {
            Values::Set(tiles) => tiles.largest_within(amount),
            Values::List(coins) => coins.iter().copied().rfind(|&c| c <= amount).unwrap_or(1),
        }
    }

    /// Keeps taking the largest coin that fits.
    pub fn greedy(&self, mut amount: u64) -> Result<Vec<u64>, Error> {
        let mut change = Vec::new();
        while amount > 0 {
            if change.len() == MAX_HANDFUL {
                return Err(Error::TooManyCoins);
            }
            let coin = self.largest_within(amount);
            change.push(coin);
            amount -= coin;
        }
        Ok(change)
    }
}

impl From<TileSet> for Coins {
    fn from(tiles: TileSet) -> Self {
        Self(Values::Set(tiles))
    }
}

/// The name of a tile set, or values separated by commas or spaces.
impl FromStr for Coins {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let text = text::tidy(typed);
        let words: Vec<&str> = text.split([',', ';', ' ']).filter(|w| !w.is_empty()).collect();
        if let [name] = words[..]
            && name.contains(char::is_alphabetic)
        {
            return name.parse::<TileSet>().map(Self::from);
        }
        let mut coins = words.into_iter().map(text::number).collect::<Result<Vec<_>, _>>()?;
        coins.sort_unstable();
        coins.dedup();
        match coins.first() {
            Some(0) => Err(Error::BadList),
            Some(1) if coins.len() > MAX_COINS => Err(Error::BadList),
            Some(1) => Ok(Self(Values::List(coins))),
            _ => Err(Error::NoOne),
        }
    }
}
