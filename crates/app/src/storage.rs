//! What the core asks of storage. How that is made safe is the shell's business.

use std::fmt;

use chrono::{DateTime, Utc};
use dobbar_games::{History, Moment, SavedGame};
use dobbar_player::{Player, Save};
use dobbar_protocol::{SaveFault, SaveWarning};

use crate::Ticket;

/// Where one player's save and history are kept. As text it is their key, and their folder's path.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Profile {
    /// The player that a device starts with.
    #[default]
    First,
    /// One who was a guest in version 2.
    Guest(u32),
    /// A later player has a larger number.
    Added(u32),
}

impl Profile {
    /// The folders that hold the other players' folders.
    pub const PARENTS: [&str; 2] = ["guests", "players"];

    pub fn parse(key: &str) -> Option<Self> {
        let number = |hex| u32::from_str_radix(hex, 16).ok();
        let profile = match key.split_once('/') {
            Some(("guests", hex)) => Self::Guest(number(hex)?),
            Some(("players", hex)) => Self::Added(number(hex)?),
            _ => Self::First,
        };
        (profile.to_string() == key).then_some(profile)
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::First => f.write_str("device"),
            Self::Guest(number) => write!(f, "guests/{number:08x}"),
            Self::Added(number) => write!(f, "players/{number:08x}"),
        }
    }
}

/// Makes a history of the entries that were read. That is slow, so it must not hold up storage.
pub type Unpacking = Box<dyn FnOnce() -> History + Send>;

pub enum Storage {
    /// Those that have anything stored.
    ListProfiles(Ticket<Result<Vec<Profile>, String>>),
    RemoveProfile(Profile, Ticket<Result<(), String>>),
    /// Writes over nothing. It comes before any other use of the profile.
    Load {
        profile: Profile,
        with_history: bool,
        now: DateTime<Utc>,
        ticket: Ticket<Loaded>,
    },
    ReadHistory(Profile, Ticket<Result<Unpacking, String>>),
    Commit(Profile, Box<Commit>, Ticket<Committed>),
    /// None if nothing is stored.
    ReadAccount(Ticket<Result<Option<Vec<u8>>, String>>),
    /// With `must_replace`, what was stored has to go even if this cannot be written.
    WriteAccount {
        json: Vec<u8>,
        must_replace: bool,
    },
    /// Named text that could be made again, so it belongs to no profile and no backup.
    ReadCache(String, Ticket<Result<Option<Vec<u8>>, String>>),
    WriteCache(String, String),
}

/// Once this has succeeded, every later load has all of it.
pub struct Commit {
    pub save: Save,
    pub closed_games: Vec<SavedGame>,
    /// The closed games must not be stored without this save, even if they have to wait in it.
    pub is_inseparable: bool,
}

pub struct Committed {
    /// The history has the closed games, so they need not be sent again.
    pub is_archived: bool,
    pub result: Result<(), String>,
}

#[derive(Default)]
pub struct Loaded {
    pub player: Option<Player>,
    /// From saves that were written while the real one could not be read.
    pub stand_ins: Vec<StandIn>,
    /// Given if it was asked for, or if it may have games that the save has missed.
    pub history: Option<History>,
    pub warnings: Vec<SaveWarning>,
}

/// It brings the code that merges it, so that a browser, which has none, does not fetch that.
pub struct StandIn(Player, fn(&mut Player, &Player, &mut Moment));

impl From<Player> for StandIn {
    fn from(player: Player) -> Self {
        Self(player, Player::absorb)
    }
}

impl Loaded {
    /// The warning about a file that is still there and may be readable another time.
    pub fn unread_file(&self) -> Option<&SaveWarning> {
        self.warnings.iter().find(|warning| match warning.fault {
            SaveFault::NewerSave | SaveFault::CannotRead | SaveFault::CannotReadHistory => true,
            SaveFault::CannotReadOrKeep => true,
            SaveFault::UsedPreviousSave | SaveFault::NoUsableSave => false,
            SaveFault::CannotSave | SaveFault::NotKept => false,
        })
    }

    /// Puts together all that was found.
    pub fn into_player(self, moment: &mut Moment) -> Player {
        let has_unread_file = self.unread_file().is_some();
        let mut player = self.player.unwrap_or_else(|| Player::new(moment));
        player.games.hold_days(has_unread_file, moment);
        if let Some(history) = self.history {
            player.games.load_history(history, moment);
        }
        for StandIn(stand_in, absorb) in &self.stand_ins {
            absorb(&mut player, stand_in, moment);
        }
        player
    }
}
