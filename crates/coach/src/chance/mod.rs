//! The chance that a player of some level makes a tile.

pub mod features;
pub mod network;
pub(crate) mod outlook;

use network::LEVELS;

/// A player's skill: the power of two of the total on the board when their games usually end.
/// Random swipes are at 8, and a player who usually ends at 1024 is near 10.7.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Level(pub f32);

impl Level {
    const LOWEST: f32 = 8.0;
    const STEP: f32 = 0.8;

    /// That of a player whose games usually end with a tile of this power, or with 512 if that is more.
    /// Smaller tiles are in doubt only for random swipes.
    pub fn making(goal: u8) -> Self {
        Self(f32::from(goal.max(9)) + 0.7)
    }

    /// Close to the logarithm, and the same on every platform.
    pub fn of_total(total: u64) -> Self {
        let power = total.max(1).ilog2();
        let rest = total as f32 / (1u64 << power) as f32 - 1.0;
        Self(power as f32 + rest * (4.0 - rest) / 3.0)
    }

    /// The network knows a few levels. These are the two around this one, each with its share.
    pub fn shares(self) -> [(usize, f32); 2] {
        let place = ((self.0 - Self::LOWEST) / Self::STEP).clamp(0.0, (LEVELS - 1) as f32);
        let lower = (place as usize).min(LEVELS - 2);
        [(lower, 1.0 + lower as f32 - place), (lower + 1, place - lower as f32)]
    }

    /// From one value for each level that the network knows.
    pub fn pick(self, values: &[f32]) -> f32 {
        self.shares().into_iter().map(|(level, share)| share * values[level]).sum()
    }
}
