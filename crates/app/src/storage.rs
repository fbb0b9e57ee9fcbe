//! What the core asks of storage. How that is made safe is the shell's business.

use chrono::{DateTime, Utc};
use dobbar_games::{History, Moment, SavedGame};
use dobbar_player::{AccountId, Player, Save};
use dobbar_protocol::{SaveFault, SaveWarning};

use crate::Ticket;

/// One set of games, with a save and a history of its own.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Profile {
    #[default]
    Device,
    /// An account that signed in here and left the device's games alone.
    Guest(AccountId),
}

pub enum Storage {
    /// Writes over nothing. It comes before any other use of the profile.
    Load {
        profile: Profile,
        with_history: bool,
        now: DateTime<Utc>,
        ticket: Ticket<Loaded>,
    },
    /// The entries that [`History::read`] takes.
    ReadHistory(Profile, Ticket<Result<Vec<u8>, String>>),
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
    pub stand_ins: Vec<Player>,
    /// Given if it was asked for, or if it may have games that the save has missed.
    pub history: Option<History>,
    pub warnings: Vec<SaveWarning>,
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
        for stand_in in &self.stand_ins {
            player.absorb(stand_in, moment);
        }
        player
    }
}
