//! Tile sets: which numbers are tiles, which of them appear, and how they join.

use std::{fmt, str::FromStr, sync::OnceLock};

use strum::VariantArray;

use crate::{Error, Shape, error::excerpt};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray)]
pub enum TileSet {
    PowersOfTwo,
    Fibonacci,
    ThreeSmooth,
    Threes,
    Practical,
    A126684,
    Mersenne,
    Primes,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Joins {
    /// A tile joins the next if their sum is a tile.
    Pairs,
    /// A tile joins the longest run of following tiles with which it sums to a tile.
    Runs,
}

pub(crate) const EVEN_BITS: u64 = 0x5555_5555_5555_5555;

struct Facts {
    name: &'static str,
    appearing: [u64; 2],
    joins: Joins,
    preset: Shape,
    goal: u64,
}

impl TileSet {
    const fn facts(self) -> Facts {
        use Joins::*;
        let (name, appearing, joins, (rows, columns), goal) = match self {
            Self::PowersOfTwo => ("powers-of-two", [2, 4], Pairs, (4, 4), 2048),
            Self::Fibonacci => ("fibonacci", [1, 2], Pairs, (4, 4), 2584),
            Self::ThreeSmooth => ("3-smooth", [1, 2], Pairs, (3, 3), 1458),
            Self::Threes => ("threes", [1, 2], Pairs, (4, 4), 768),
            Self::Practical => ("practical", [1, 2], Pairs, (2, 3), 500),
            Self::A126684 => ("a126684", [1, 2], Runs, (3, 3), 1365),
            Self::Mersenne => ("mersenne", [1, 3], Runs, (4, 4), 255),
            Self::Primes => ("primes", [1, 2], Runs, (2, 3), 101),
        };
        Facts { name, appearing, joins, preset: Shape::flat(rows, columns), goal }
    }

    /// The common new tile and the rare one.
    pub fn appearing(self) -> [u64; 2] {
        self.facts().appearing
    }

    pub fn joins(self) -> Joins {
        self.facts().joins
    }

    /// The board that suits this set.
    pub fn preset(self) -> Shape {
        self.facts().preset
    }

    pub(crate) fn goal_on(self, shape: Shape) -> Option<u64> {
        match self {
            Self::PowersOfTwo if shape == Shape::flat(3, 3) => Some(512),
            Self::PowersOfTwo if shape.cells() >= 16 => Some(2048),
            _ => (shape == self.preset()).then(|| self.facts().goal),
        }
    }

    #[inline]
    pub fn contains(self, number: u64) -> bool {
        if number == 0 {
            return false;
        }
        let odd_part = number >> number.trailing_zeros();
        match self {
            Self::PowersOfTwo => odd_part == 1,
            Self::Fibonacci => fibonacci_at_most(number) == number,
            // 3^40 is the largest power of three in 64 bits, so the others divide it.
            Self::ThreeSmooth => 3u64.pow(40).is_multiple_of(odd_part),
            Self::Threes => number <= 2 || odd_part == 3,
            Self::Practical => is_practical(number),
            Self::A126684 => number & EVEN_BITS == 0 || number & !EVEN_BITS == 0,
            Self::Mersenne => number & number.wrapping_add(1) == 0,
            Self::Primes => number == 1 || primal_check::miller_rabin(number),
        }
    }

    /// The largest tile that is at most `amount`; 0 if the amount is 0.
    pub fn largest_within(self, amount: u64) -> u64 {
        if amount <= 1 {
            return amount;
        }
        let doubled_to_fit = |start: u64| start << (amount / start).ilog2();
        match self {
            Self::PowersOfTwo => doubled_to_fit(1),
            Self::Fibonacci => fibonacci_at_most(amount),
            Self::ThreeSmooth => {
                (0..=amount.ilog(3)).map(|b| doubled_to_fit(3u64.pow(b))).max().unwrap_or(1)
            }
            Self::Threes if amount == 2 => 2,
            Self::Threes => doubled_to_fit(3),
            Self::A126684 => (0..=amount.ilog2()).rev().step_by(2).fold(0, |tile, bit| {
                if tile | 1 << bit <= amount { tile | 1 << bit } else { tile }
            }),
            Self::Mersenne if self.contains(amount) => amount,
            Self::Mersenne => doubled_to_fit(1) - 1,
            Self::Practical | Self::Primes => {
                (1..=amount).rev().find(|&number| self.contains(number)).unwrap_or(1)
            }
        }
    }

    /// The tiles up to `amount`, smallest first.
    pub fn up_to(self, amount: u64) -> Vec<u64> {
        let below = |&tile: &u64| (tile > 1).then(|| self.largest_within(tile - 1));
        let largest = (amount > 0).then(|| self.largest_within(amount));
        let mut tiles: Vec<u64> = std::iter::successors(largest, below).collect();
        tiles.reverse();
        tiles
    }

    /// A tile's place in the set, counted from the common tile. It picks the tile's colour, so
    /// for huge tiles of the dense sets it only has to differ between neighbours.
    pub fn rank(self, tile: u64) -> usize {
        static LISTED: [OnceLock<Vec<u64>>; TileSet::VARIANTS.len()] =
            [const { OnceLock::new() }; _];
        let listed = LISTED[self as usize].get_or_init(|| {
            let mut tiles = self.up_to(match self {
                Self::Practical | Self::Primes => 1 << 12,
                Self::A126684 | Self::ThreeSmooth => 1 << 20,
                _ => 1 << 62,
            });
            tiles.retain(|&tile| tile >= self.appearing()[0]);
            tiles
        });
        listed.binary_search(&tile).unwrap_or_else(|at| at + (tile % 509) as usize)
    }

    /// How many tiles from the start of a closed-up line become one, and the tile they make.
    #[inline]
    pub(crate) fn join(self, line: &[u64]) -> Option<(usize, u64)> {
        let longest = if self.joins() == Joins::Pairs { line.len().min(2) } else { line.len() };
        (2..=longest)
            .rev()
            .map(|count| (count, line[..count].iter().sum()))
            .find(|&(_, sum)| self.contains(sum))
    }
}

fn fibonacci_at_most(amount: u64) -> u64 {
    let (mut before, mut tile) = (1u64, 1u64);
    while let Some(next) = tile.checked_add(before).filter(|&next| next <= amount) {
        (before, tile) = (tile, next);
    }
    tile
}

/// Stewart's test: each prime factor is at most one more than the sum of the divisors of the
/// part made of smaller primes.
fn is_practical(number: u64) -> bool {
    let (mut rest, mut divisor_sum, mut factor) = (number, 1u128, 2u64);
    while u128::from(rest) > divisor_sum + 1 {
        if u128::from(factor) > divisor_sum + 1 || factor > rest / factor {
            return false;
        }
        let mut powers = 1u128;
        while rest.is_multiple_of(factor) {
            rest /= factor;
            powers = powers * u128::from(factor) + 1;
        }
        divisor_sum *= powers;
        factor += 1;
    }
    true
}

impl fmt::Display for TileSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.facts().name)
    }
}

impl FromStr for TileSet {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found =
            Self::VARIANTS.iter().copied().find(|set| set.facts().name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::UnknownTiles(excerpt(name)))
    }
}
