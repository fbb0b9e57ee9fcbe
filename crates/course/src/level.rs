//! The levels, which are data: see `levels.json`.

use std::{collections::BTreeMap, sync::OnceLock};

use dobbar_coach::{bitboard::Bitboard, habits::Habit};
use serde::Deserialize;

use crate::task::{Goal, Task};

pub const CORNERS: usize = 4;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    /// Stars are stored under it, so it never changes. Small letters, digits and hyphens.
    pub id: String,
    pub stage: Habit,
    /// With its corner at the bottom left.
    rows: [[u32; 4]; 4],
    goal: Goal,
    /// The fewest swipes that win whatever tiles fall.
    par: u8,
    /// One sentence, by language. It names no direction, since the board may be mirrored.
    pub words: BTreeMap<String, String>,
}

/// In order of play.
pub fn all() -> &'static [Level] {
    static LEVELS: OnceLock<Vec<Level>> = OnceLock::new();
    // A test reads the file, so it is never empty in a release.
    LEVELS.get_or_init(|| {
        serde_json::from_slice(include_bytes!("../levels.json")).unwrap_or_default()
    })
}

pub fn of_stage(stage: Habit) -> impl Iterator<Item = &'static Level> {
    all().iter().filter(move |level| level.stage == stage)
}

impl Level {
    /// The first of a stage has an arrow to follow.
    pub fn is_guided(&self) -> bool {
        of_stage(self.stage).next().is_some_and(|first| first.id == self.id)
    }

    /// Mirrored into one of the [`CORNERS`].
    pub fn task(&self, corner: usize) -> Task {
        let mirror = [0, 3, 15, 12][corner % CORNERS];
        let power = |cell: usize| self.rows.as_flattened()[cell ^ mirror].max(1).ilog2() as u8;
        let start = Bitboard::from_powers(std::array::from_fn(power));
        Task { start, goal: self.goal, par: self.par, is_spiteful: self.stage == Habit::Return }
    }
}
