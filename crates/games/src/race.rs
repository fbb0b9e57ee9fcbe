//! What makes a game a race. Its seed says so, and names its tile, so a race is known in any save, backup
//! or link, and on the server. This is a stored format: see docs/rules.md.

use dobbar_engine::{Deal, Rules, has_verse_board};
use serde::{Deserialize, Serialize};

use crate::summit_tile;

/// The seed's first 28 bits. The next four are the tile's power.
const SEED_MARK: u64 = 0x05ac_e5ac;
const LARGEST_POWER: u32 = 15;

/// A friend's race, to run against.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ghost {
    pub name: Option<String>,
    /// In milliseconds, for each tile from 128 up to the race's.
    pub splits: Vec<u64>,
}

/// The tiles that a race on this board may go to.
pub fn targets(rules: Rules) -> impl Iterator<Item = u64> {
    let most = summit_tile(rules).filter(|_| has_verse_board(rules)).unwrap_or(0);
    // On 3x3 and 2x4, 512 is at or near the largest tile that there is room for.
    let least = if most <= 1024 { 7 } else { 9 };
    (least..=LARGEST_POWER).map(|power| 1 << power).filter(move |&tile| tile <= most)
}

pub fn target(rules: Rules, deal: Deal) -> Option<u64> {
    let Deal::Seed(seed) = deal else { return None };
    let tile = (seed >> 36 == SEED_MARK).then_some(1 << (seed >> 32 & 15))?;
    targets(rules).find(|&it| it == tile)
}

pub(crate) fn deal(target: u64, luck: u64) -> Deal {
    Deal::Seed(SEED_MARK << 36 | u64::from(target.max(1).ilog2() & 15) << 32 | luck >> 32)
}
