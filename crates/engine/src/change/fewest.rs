//! Change with the fewest coins, which greedy change is not always.

use super::{Coins, coins::Values};
use crate::{TileSet, tiles::EVEN_BITS};

/// Above this amount the fewest coins are known only where a formula gives them.
pub const FEWEST_UP_TO: u64 = 1_000_000;

impl Coins {
    /// Largest coin first; of equally few, the list that starts largest.
    pub fn fewest(&self, amount: u64) -> Option<Vec<u64>> {
        match &self.0 {
            Values::Set(TileSet::A126684) => Some(by_bits(amount)),
            _ if amount > FEWEST_UP_TO => None,
            // These sets are so dense that three coins pay anything, and too large for a table.
            Values::Set(tiles @ (TileSet::Primes | TileSet::Practical)) => {
                (0..).find_map(|count| in_exactly(*tiles, amount, count))
            }
            Values::Set(tiles) => Some(by_table(&tiles.up_to(amount), amount as usize)),
            Values::List(coins) => Some(by_table(coins, amount as usize)),
        }
    }
}

/// Each part is 0 or a coin of A126684.
pub fn even_and_odd_bits(amount: u64) -> [u64; 2] {
    [amount & EVEN_BITS, amount & !EVEN_BITS]
}

/// Two coins always do: one takes the even bits and one the odd. Two coins of one kind may start
/// larger; they work when no base-4 digit of the amount, or of its half, is 3.
fn by_bits(amount: u64) -> Vec<u64> {
    let both_even = |n: u64| (n & (n >> 1) & EVEN_BITS == 0).then_some((n | n >> 1) & EVEN_BITS);
    let both_odd = both_even(amount / 2).filter(|_| amount.is_multiple_of(2)).map(|coin| coin * 2);
    let [even, odd] = even_and_odd_bits(amount);
    let first = [both_even(amount), both_odd].into_iter().flatten().fold(even.max(odd), u64::max);
    [first, amount - first].into_iter().filter(|&coin| coin > 0).collect()
}

fn in_exactly(tiles: TileSet, amount: u64, count: u64) -> Option<Vec<u64>> {
    if count == 0 {
        return (amount == 0).then(Vec::new);
    }
    let mut firsts = (amount.div_ceil(count)..=amount).rev().filter(|&coin| tiles.contains(coin));
    firsts.find_map(|first| {
        let mut rest = in_exactly(tiles, amount - first, count - 1)?;
        rest.insert(0, first);
        Some(rest)
    })
}

fn by_table(coins: &[u64], mut amount: usize) -> Vec<u64> {
    let usable = coins.iter().filter(|&&coin| coin <= amount as u64);
    let coins: Vec<usize> = usable.map(|&coin| coin as usize).collect();
    let mut needed: Vec<u32> = (0..=amount as u32).collect();
    for &coin in &coins {
        for sum in coin..=amount {
            needed[sum] = needed[sum].min(needed[sum - coin] + 1);
        }
    }
    let mut change = Vec::new();
    for &coin in coins.iter().rev() {
        while coin <= amount && needed[amount - coin] + 1 == needed[amount] {
            change.push(coin as u64);
            amount -= coin;
        }
    }
    change
}
