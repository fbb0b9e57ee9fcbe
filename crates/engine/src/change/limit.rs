//! g(k) = g(k-1) + top(k), where top(k) is the first tile whose gap to the next exceeds g(k-1).

use std::{collections::BTreeSet, iter::successors};

use num_bigint::BigUint;

use super::{Coins, coins::Values};
use crate::{Error, Rules, TileSet, compact};

pub const MAX_CELLS: usize = 64;

/// No formula gives the gaps between primes or practical numbers, so they are searched this far.
pub const SEARCHED_UP_TO: u64 = 2_000_000;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Limit {
    /// The largest total, g(k).
    pub total: BigUint,
    /// The largest single tile.
    pub top: BigUint,
    /// The tile after `top`, across the gap that sets this step. After a list's last coin there is
    /// none, so that gap is wide enough for every further step.
    pub next: Option<BigUint>,
}

/// The limits for 1 to `cells` cells, or as far as they can be worked out. With a `largest_spawn`
/// above 1 they are upper bounds for a sliding game in which tiles that large appear.
pub fn limits(coins: &Coins, cells: usize, largest_spawn: u64) -> Vec<Limit> {
    let mut steps: Vec<Limit> = Vec::new();
    let mut gaps = gaps(coins, largest_spawn).peekable();
    let mut total = BigUint::ZERO;
    while steps.len() < cells.min(MAX_CELLS) {
        let is_narrow = |(tile, next): &Gap| next.as_ref().is_some_and(|next| next - tile <= total);
        while gaps.next_if(is_narrow).is_some() {}
        let Some((top, next)) = gaps.peek().cloned() else { break };
        total += &top;
        steps.push(Limit { total: total.clone(), top, next });
    }
    steps
}

/// Refuses more than 64 cells, and says where the answers stop if they stop sooner.
pub fn limit(coins: &Coins, cells: usize, largest_spawn: u64) -> Result<Limit, Error> {
    if cells > MAX_CELLS {
        return Err(Error::TooManyCells);
    }
    let mut steps = limits(coins, cells, largest_spawn);
    match (steps.len(), &coins.0) {
        (answered, _) if answered == cells => Ok(steps.pop().unwrap_or_default()),
        (_, Values::List(_)) => Err(Error::NoCoinThatLarge),
        (answered, Values::Set(_)) => Err(Error::BeyondSearch { answered }),
    }
}

/// An upper bound for a sliding game, where the theorem gives one.
pub fn ceiling(rules: Rules) -> Option<Limit> {
    let Rules::Sums(shape, tiles) = rules else { return None };
    limit(&tiles.into(), shape.cells(), tiles.appearing()[1]).ok()
}

type Gap = (BigUint, Option<BigUint>);
type Gaps<'a> = Box<dyn Iterator<Item = Gap> + 'a>;

/// Tiles from `least` up, each with the next tile. A gap no wider than an earlier one may be
/// left out.
fn gaps(coins: &Coins, least: u64) -> Gaps<'_> {
    let big = |number: u64| BigUint::from(number);
    let doubling = |from: u64| successors(Some(big(from)), |tile| Some(tile * 2u8));
    let tiles: Box<dyn Iterator<Item = BigUint>> = match &coins.0 {
        Values::List(coins) => Box::new(coins.iter().map(move |&coin| big(coin))),
        Values::Set(TileSet::PowersOfTwo) => Box::new(doubling(1)),
        Values::Set(TileSet::Mersenne) => Box::new(doubling(2).map(|power| power - 1u8)),
        Values::Set(TileSet::Threes) => Box::new([big(1), big(2)].into_iter().chain(doubling(3))),
        Values::Set(TileSet::Fibonacci) => Box::new(
            successors(Some((big(1), big(2))), |(a, b)| Some((b.clone(), a + b))).map(|(a, _)| a),
        ),
        Values::Set(TileSet::ThreeSmooth) => Box::new(three_smooth()),
        Values::Set(TileSet::A126684) => return a126684_gaps(least),
        Values::Set(dense) => {
            Box::new((1..=SEARCHED_UP_TO).filter(|&n| dense.contains(n)).map(big))
        }
    };
    let mut tiles = tiles.skip_while(move |tile| *tile < big(least)).peekable();
    let pairs = std::iter::from_fn(move || Some((tiles.next()?, tiles.peek().cloned())));
    // A search's last tile is not the set's.
    Box::new(pairs.filter(|(_, next)| next.is_some() || coins.set().is_none()))
}

fn three_smooth() -> impl Iterator<Item = BigUint> {
    let mut waiting: BTreeSet<_> = compact::collect([BigUint::from(1u8)]);
    std::iter::from_fn(move || {
        let tile = waiting.pop_first()?;
        waiting.extend([&tile * 2u8, &tile * 3u8]);
        Some(tile)
    })
}

/// This set has too many tiles to walk. But the gap after a tile depends only on how many of its
/// lowest usable bits are set, so the next wider gap follows the tile with one more of them.
fn a126684_gaps(least: u64) -> Gaps<'static> {
    fn lowest_clear(tile: &BigUint) -> Option<u64> {
        ((tile.bits() - 1) % 2..tile.bits()).step_by(2).find(|&bit| !tile.bit(bit))
    }
    fn next_tile(tile: &BigUint) -> BigUint {
        match lowest_clear(tile) {
            Some(bit) => ((tile >> bit) + 1u8) << bit,
            None => BigUint::from(1u8) << tile.bits(),
        }
    }
    let first = match TileSet::A126684.largest_within(least.saturating_sub(1)) {
        0 => BigUint::from(1u8),
        below => next_tile(&below.into()),
    };
    let tiles = successors(Some(first), |tile| match lowest_clear(tile) {
        Some(bit) => Some(tile + (BigUint::from(1u8) << bit)),
        None => Some(next_tile(tile)),
    });
    Box::new(tiles.map(|tile| (tile.clone(), Some(next_tile(&tile)))))
}
