//! One player: their games, settings and progress at learning, and the save and the backup that
//! hold them. Actions and the time go in, and there is no I/O. Internal.

mod act;
pub mod backup;
mod owner;
mod preferences;
mod save;

use dobbar_games::{Games, Moment};
use dobbar_learning::{Free, Training};
use dobbar_protocol::Tip;
pub use owner::{AccountId, Owner};
pub use preferences::Preferences;
pub use save::{SAVE_VERSION, Save, SaveError, StoredSave};

#[derive(Debug)]
pub struct Player {
    pub games: Games,
    pub preferences: Preferences,
    pub free: Free,
    pub training: Training,
    pub owner: Option<Owner>,
    /// How far the first game's teaching has got. None once it is over.
    tip: Option<Tip>,
}

impl Player {
    pub fn new(moment: &mut Moment) -> Self {
        Self {
            games: Games::new(moment),
            preferences: Preferences::default(),
            free: Free::default(),
            training: Training::default(),
            owner: None,
            tip: Some(Tip::Swipe),
        }
    }

    /// Takes in everything of another save's. Load the history first.
    pub fn absorb(&mut self, other: &Self, moment: &mut Moment) {
        self.games.absorb(&other.games, moment);
        self.preferences.merge(&preferences::by_name(other.preferences.settings()));
        self.training.merge(&other.training);
        self.free.merge(other.free.saved().as_ref());
        self.owner = self.owner.take().or(other.owner.clone());
    }

    /// Anybody who has closed a game, here or elsewhere, knows how to play.
    fn tip(&self) -> Option<Tip> {
        self.tip.filter(|_| !self.games.has_experience())
    }
}

/// By way of bytes, as all other JSON is read. Each type is compiled again for every kind of
/// source, and a browser has to fetch it all.
fn from_value<T: serde::de::DeserializeOwned>(value: &serde_json::Value) -> serde_json::Result<T> {
    serde_json::from_slice(value.to_string().as_bytes())
}
