//! The coins that change is made from, and greedy change.

use std::{fmt, iter::successors, str::FromStr};

use super::typed::read_list;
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
    /// None for a typed list.
    pub fn set(&self) -> Option<TileSet> {
        match self.0 {
            Values::Set(tiles) => Some(tiles),
            Values::List(_) => None,
        }
    }

    /// 0 if the amount is 0.
    pub fn largest_within(&self, amount: u64) -> u64 {
        match &self.0 {
            Values::Set(tiles) => tiles.largest_within(amount),
            Values::List(coins) => coins.iter().copied().rfind(|&c| c <= amount).unwrap_or(0),
        }
    }

    pub fn contains(&self, number: u64) -> bool {
        match &self.0 {
            Values::Set(tiles) => tiles.contains(number),
            Values::List(coins) => coins.binary_search(&number).is_ok(),
        }
    }

    /// The coins up to `amount`, smallest first.
    pub fn up_to(&self, amount: u64) -> Vec<u64> {
        let below = |&coin: &u64| Some(self.largest_within(coin.checked_sub(1)?));
        let coins = successors(Some(self.largest_within(amount)), below);
        let mut coins = Vec::from_iter(coins.take_while(|&coin| coin > 0));
        coins.reverse();
        coins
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

/// Reads back as the same coins, and has no comma or space, so that a backup can hold it.
impl fmt::Display for Coins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Values::Set(tiles) => tiles.fmt(f),
            Values::List(coins) => {
                f.write_str(&Vec::from_iter(coins.iter().map(u64::to_string)).join("+"))
            }
        }
    }
}

/// The name of a tile set, or values separated by commas or spaces.
impl FromStr for Coins {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let tidied = text::tidy(typed);
        let word = tidied.trim_matches([',', ';', ' ']);
        match word.contains(char::is_alphabetic) && !word.contains([',', ';', ' ']) {
            true => word.parse::<TileSet>().map(Self::from),
            false => read_list(typed).map(|coins| Self(Values::List(coins))),
        }
    }
}
