//! One player: their games, friends, settings and progress at learning, and the save and the backup that
//! hold them. Actions and the time go in, and there is no I/O. Internal.

mod act;
pub mod backup;
mod friends;
mod identity;
mod preferences;
mod save;

use dobbar_engine::compact;
use dobbar_friends::Friends;
use dobbar_games::{Arrival, Games, Moment};
use dobbar_learning::{Free, Training};
use dobbar_protocol::Tip;
pub use friends::unnamed_challenge;
pub use identity::{Identity, OwnAccount};
pub use preferences::Preferences;
pub use save::{SAVE_VERSION, Save, SaveError, StoredSave};

#[derive(Debug)]
pub struct Player {
    pub games: Games,
    pub preferences: Preferences,
    pub free: Free,
    pub training: Training,
    pub friends: Friends,
    pub identity: Identity,
    pub account: Option<OwnAccount>,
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
            friends: Friends::default(),
            identity: Identity::default(),
            account: None,
            tip: Some(Tip::Swipe),
        }
    }

    /// Takes in everything of another save's. Load the history first.
    pub fn absorb(&mut self, other: &Self, moment: &mut Moment) {
        self.games.absorb(&other.games, moment);
        self.preferences.merge(&preferences::by_name(other.preferences.settings()));
        self.training.merge(&other.training);
        self.free.merge(other.free.saved().as_ref());
        self.friends.merge(&other.friends);
        self.identity.merge(&other.identity);
        // Anybody may have played in a stand-in that was not signed in.
        if other.account.is_none() || other.is_signed_out() {
            self.doubt_the_games();
        }
    }

    /// Of an account that is still theirs.
    pub fn is_signed_out(&self) -> bool {
        self.account.as_ref().is_some_and(|account| account.signed_out.is_some())
    }

    /// For when it is not known which games were played while signed in.
    pub fn doubt_the_games(&mut self) {
        if let Some(account) = &mut self.account {
            account.signed_out.get_or_insert_default();
        }
    }

    /// A player who has these games, and nothing else.
    pub fn with_games(mut arrivals: Vec<Arrival>, moment: &mut Moment) -> Self {
        let mut player = Self::new(moment);
        compact::sort_by_key(&mut arrivals, Arrival::order);
        for arrival in arrivals {
            player.games.merge(arrival, moment);
        }
        player
    }

    /// The same player, with only these games.
    pub fn keeping(&self, arrivals: Vec<Arrival>, moment: &mut Moment) -> Self {
        let games = Self::with_games(arrivals, moment).games;
        let signed_out = Some(games.bookmark());
        Self {
            games,
            preferences: self.preferences.clone(),
            free: self.free.clone(),
            training: self.training.clone(),
            friends: self.friends.clone(),
            identity: self.identity.clone(),
            account: self.account.clone().map(|account| OwnAccount { signed_out, ..account }),
            tip: self.tip(),
        }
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
