//! Progress through the course. This is stored: see docs/formats.md.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Stars for the whole game with the coach are kept under this, as a level's are under its id.
pub const COACHED_GAME: &str = "with-the-coach";
const MOST_LEVELS: usize = 500;
const LONGEST_ID: usize = 40;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Course {
    /// The most that were earned, by level. Those of levels that this release lacks are kept.
    stars: BTreeMap<String, u8>,
    /// The id of the game whose result offered the course.
    offered_at: Option<String>,
}

pub(crate) fn is_id(id: &str) -> bool {
    (1..=LONGEST_ID).contains(&id.len())
        && id.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

impl Course {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn stars(&self, level: &str) -> u8 {
        self.stars.get(level).copied().unwrap_or(0)
    }

    pub fn earn(&mut self, level: &str, stars: u8) {
        if self.stars.len() < MOST_LEVELS || self.stars.contains_key(level) {
            self.stars.insert(level.into(), stars.max(self.stars(level)));
        }
    }

    /// Whether this game's result may offer the course. Only one ever does, and none once it is begun.
    pub fn offer_at(&mut self, game: &str) -> bool {
        self.stars.is_empty() && self.offered_at.get_or_insert_with(|| game.into()) == game
    }

    pub fn is_valid(&self) -> bool {
        self.stars.iter().all(|(id, stars)| is_id(id) && (1..=3).contains(stars))
            && self.offered_at.as_deref().is_none_or(is_id)
    }

    pub fn merge(&mut self, theirs: &Self) {
        theirs.stars.iter().for_each(|(level, &stars)| self.earn(level, stars));
        self.offered_at = self.offered_at.take().max(theirs.offered_at.clone());
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = String> {
        let stars = self.stars.iter().map(|(level, stars)| format!("stars, {level}, {stars}"));
        stars.chain(self.offered_at.iter().map(|game| format!("course-offered, {game}")))
    }

    pub(crate) fn read_entry(&mut self, fields: &[&str]) -> Option<()> {
        match *fields {
            ["stars", level, stars] if is_id(level) => {
                self.earn(level, stars.parse().ok().filter(|it| (1..=3).contains(it))?);
            }
            ["course-offered", game] if is_id(game) => self.offered_at = Some(game.into()),
            _ => return None,
        }
        Some(())
    }
}
