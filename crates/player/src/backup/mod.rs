//! Everything that a player has, as one text. This is a stored format: see docs/formats.md.
//!
//! Entries end with `;` and their fields are parted by `,`. Case and white space mean nothing, so
//! a backup survives being wrapped, quoted or pasted into a chat.

mod read;
mod write;

use std::collections::{BTreeSet, VecDeque};

use dobbar_games::{Arrival, Games, Moment};
use dobbar_learning::{SavedFree, Training};
pub use read::{BackupReader, FIRST_BYTES, Progress, is_too_large};
use serde_json::{Map, Value};
pub use write::BackupWriter;

use crate::{AccountId, Owner, Player};

/// Open games, settings, puzzles and the free game. Each set of rules has one slot, and there are fewer
/// than 2,000 sets.
pub const MAX_OTHER_ENTRIES: usize = 2_500;

/// The owner travels as a preference with this name.
const OWNER_KEY: &str = "account";

/// A backup that has been read, with every game replayed.
#[derive(Debug, Default, PartialEq)]
pub struct Backup {
    /// In the order to merge them. Each batch is freed once it is merged.
    batches: VecDeque<Vec<Arrival>>,
    free: Option<SavedFree>,
    settings: Map<String, Value>,
    training: Training,
    /// A text with several backups may have several.
    owners: BTreeSet<AccountId>,
    /// Other backups in the text, which were not whole.
    pub skipped: usize,
}

impl Backup {
    /// Not counting markers.
    pub fn count_games(&self) -> usize {
        self.arrivals().filter(|arrival| arrival.game().is_game()).count()
    }

    pub fn arrivals(&self) -> impl Iterator<Item = &Arrival> {
        self.batches.iter().flatten()
    }

    pub fn is_another_accounts(&self, player: &Player) -> bool {
        let ours = player.owner.as_ref().map(|owner| &owner.id).or(self.owners.first());
        self.owners.iter().any(|theirs| Some(theirs) != ours)
    }

    /// Takes the puzzles' progress, and the settings and the free game where the device has none.
    pub fn restore_preferences(&self, player: &mut Player) {
        player.preferences.merge(&self.settings);
        player.training.merge(&self.training);
        player.free.merge(self.free.as_ref());
        if player.owner.is_none() {
            player.owner = self.owners.first().map(|&id| Owner { id, name: None });
        }
    }

    /// Merges the next batch of games and says how many were new. None once all are merged.
    pub fn restore_batch(&mut self, games: &mut Games, moment: &mut Moment) -> Option<usize> {
        games.reserve(self.batches.iter().map(Vec::len).sum());
        let is_new = |arrival: Arrival| {
            let is_game = arrival.game().is_game();
            games.merge(arrival, moment) && is_game
        };
        Some(self.batches.pop_front()?.into_iter().map(is_new).filter(|&new| new).count())
    }
}

fn checksum(hasher: crc32fast::Hasher) -> String {
    format!("{:08x}", hasher.finalize())
}
