//! The free game: k cells and no geometry. Drop a 1, and join any tiles whose sum is a tile.

use std::collections::BTreeSet;

use super::{Coins, coins::Values, limits};
use crate::compact;

/// Every unit of the total is one tap, so longer games are not offered.
pub const MAX_FREE_TOTAL: u64 = 5_000;
const MOST_CELLS: usize = 16;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FreeGame {
    coins: Coins,
    cells: usize,
    target: u64,
    /// Largest first.
    tiles: Vec<u64>,
}

impl FreeGame {
    /// g(1), g(2), … for each number of cells on offer.
    pub fn targets(coins: &Coins) -> Vec<u64> {
        // Searching the dense sets to the end would keep the screen waiting.
        let small = Values::List(coins.up_to(4 * MAX_FREE_TOTAL));
        let steps = limits(&Coins(small), MOST_CELLS, 1);
        let totals = steps.into_iter().map_while(|step| u64::try_from(step.total).ok());
        totals.take_while(|&total| total <= MAX_FREE_TOTAL).collect()
    }

    /// `None` if that many cells are not on offer, or could not hold those tiles.
    pub fn new(coins: Coins, cells: usize, mut tiles: Vec<u64>) -> Option<Self> {
        let target = *Self::targets(&coins).get(cells.checked_sub(1)?)?;
        let fits = tiles.len() <= cells && tiles.iter().all(|&t| t <= target && coins.contains(t));
        compact::sort_by_key(&mut tiles, |&tile| std::cmp::Reverse(tile));
        fits.then_some(Self { coins, cells, target, tiles })
    }

    pub fn coins(&self) -> &Coins {
        &self.coins
    }

    pub fn cells(&self) -> usize {
        self.cells
    }

    pub fn tiles(&self) -> &[u64] {
        &self.tiles
    }

    pub fn target(&self) -> u64 {
        self.target
    }

    pub fn total(&self) -> u64 {
        self.tiles.iter().sum()
    }

    /// False if no cell is empty.
    pub fn drop_one(&mut self) -> bool {
        let has_room = self.tiles.len() < self.cells;
        self.tiles.extend(has_room.then_some(1));
        has_room
    }

    /// The tile that those at these places would make.
    pub fn joined(&self, places: &[usize]) -> Option<u64> {
        let picked = || (0..self.tiles.len()).filter(|place| places.contains(place));
        let sum = picked().map(|place| self.tiles[place]).sum();
        (picked().count() >= 2 && self.coins.contains(sum)).then_some(sum)
    }

    /// False if their sum is not a tile.
    pub fn join(&mut self, places: &[usize]) -> bool {
        let Some(sum) = self.joined(places) else { return false };
        let others = (0..self.tiles.len()).filter(|place| !places.contains(place));
        self.tiles = others.map(|place| self.tiles[place]).collect();
        self.tiles.insert(self.tiles.partition_point(|&tile| tile > sum), sum);
        true
    }

    /// One step of the strategy that reaches g(k): join the longest run of smallest tiles that
    /// sums to a tile, or else drop a 1. False if it can do neither.
    pub fn greedy_step(&mut self) -> bool {
        let count = self.tiles.len();
        (0..count).any(|first| self.join(&Vec::from_iter(first..count))) || self.drop_one()
    }

    pub fn can_join(&self) -> bool {
        // What any of the tiles so far add up to.
        let mut sums = BTreeSet::new();
        self.tiles.iter().any(|&tile| {
            let joined = Vec::from_iter(sums.iter().map(|sum| sum + tile));
            sums.extend(joined.iter().copied().chain([tile]));
            joined.into_iter().any(|sum| self.coins.contains(sum))
        })
    }

    pub fn is_over(&self) -> bool {
        self.tiles.len() == self.cells && !self.can_join()
    }
}
