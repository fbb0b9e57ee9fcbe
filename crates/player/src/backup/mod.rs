//! Everything that a player has, as one text. This is a stored format: see docs/formats.md.
//!
//! Entries end with `;` and their fields are parted by `,`. Case and white space mean nothing, so
//! a backup survives being wrapped, quoted or pasted into a chat.
//!
//! An account carries the same entries, apart from settings. So a new kind of progress needs an
//! entry, and a line in [`Backup::merge_progress`] whose result is the same in any order.

mod read;
mod write;

use std::collections::VecDeque;

use dobbar_engine::Times;
use dobbar_friends::Friends;
use dobbar_games::{Arrival, GameId, Games, Moment};
use dobbar_learning::{SavedFree, Training};
pub use read::{BackupReader, FIRST_BYTES, Progress, is_too_large};
use serde_json::{Map, Value};
pub use write::{BackupWriter, practice_entry};

use crate::{Identity, Player};

/// Open games, settings, puzzles and the free game. Each set of rules has one slot, and there are fewer
/// than 2,000 sets.
pub const MAX_OTHER_ENTRIES: usize = 2_500;

/// What a game's times begin with, in its entry.
const TIMES_FIELD: &str = "times:";

/// A backup that has been read, with every game replayed.
#[derive(Debug, Default, PartialEq)]
pub struct Backup {
    /// In the order to merge them. Each batch is freed once it is merged.
    batches: VecDeque<Vec<Arrival>>,
    free: Option<SavedFree>,
    settings: Map<String, Value>,
    training: Training,
    friends: Friends,
    abandoned_races: u32,
    /// Of ranked games, from an account.
    pub times: Vec<(GameId, Times)>,
    /// One for each backup in the text.
    pub authors: Vec<Author>,
    /// Other backups in the text, which were not whole.
    pub skipped: usize,
}

/// Whose a backup is, as far as it says.
#[derive(Debug, Default, PartialEq)]
pub struct Author {
    pub identity: Identity,
    /// The id of the account that they were signed in to.
    pub account: Option<String>,
}

impl Backup {
    /// Not counting markers.
    pub fn count_games(&self) -> usize {
        self.arrivals().filter(|arrival| arrival.game().is_game()).count()
    }

    pub fn arrivals(&self) -> impl Iterator<Item = &Arrival> + Clone {
        self.batches.iter().flatten()
    }

    /// All but the games, for a backup that the player has called theirs. Settings are taken where
    /// the device has none.
    pub fn restore_preferences(&self, player: &mut Player) {
        player.preferences.merge(&self.settings);
        let own = player.identity.clone();
        self.merge_progress(player);
        let theirs = self.authors.first().and_then(|author| author.identity.id.clone());
        // It may be somebody else's after all, and two players must not come to share an id or a name.
        if theirs != own.id {
            let is_new = player.games.count_games() == 0;
            player.identity.id = theirs.filter(|_| is_new).or(own.id);
            if own.name.is_some() {
                (player.identity.name, player.identity.renamings) = (own.name, own.renamings);
            }
        }
    }

    pub fn merge_progress(&self, player: &mut Player) {
        player.training.merge(&self.training);
        player.games.merge_abandoned_races(self.abandoned_races);
        player.friends.merge(&self.friends);
        player.free.merge(self.free.as_ref());
        self.authors.iter().for_each(|author| player.identity.merge(&author.identity));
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
