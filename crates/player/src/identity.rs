//! Who a player is, and which account is theirs. Both are stored: see docs/formats.md.

use chrono::NaiveDate;
use dobbar_friends::{Id, Member, name};
use dobbar_games::Bookmark;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    /// Random, in hex. It tells a player's own backup from somebody else's.
    pub id: Option<String>,
    /// Somebody who plays alone needs none.
    pub name: Option<String>,
    /// How often the player has set it, which tells the newer of two names.
    pub renamings: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OwnAccount {
    pub id: String,
    pub name: String,
    /// While signed out: where the games end that are known to be the account's.
    pub signed_out: Option<Bookmark>,
    /// The fingerprints of the open practice games, as the last sync left them.
    pub synced: Vec<u64>,
}

impl Identity {
    pub fn rename(&mut self, name: String) {
        (self.name, self.renamings) = (Some(name), self.renamings.saturating_add(1));
    }

    /// For the same person on another device.
    pub fn merge(&mut self, theirs: &Self) {
        self.id = self.id.take().into_iter().chain(theirs.id.clone()).min();
        (self.renamings, self.name) =
            (self.renamings, self.name.take()).max((theirs.renamings, theirs.name.clone()));
    }

    /// As the player's links say today. An account's name is not sent, unless they have made it theirs.
    pub fn in_links(&self, today: NaiveDate) -> (Id, Member) {
        let id = self.id.as_ref().and_then(|id| id.parse().ok()).unwrap_or_default();
        let name = self.name.clone().filter(|_| self.renamings > 0);
        (id, Member { heard: today, renamings: self.renamings, name })
    }

    pub(crate) fn entry(&self) -> Option<String> {
        let name = name::to_hex(self.name.as_deref());
        Some(format!("player, {}, {}, {name}", self.id.as_ref()?, self.renamings))
    }

    pub(crate) fn read_entry(id: &str, renamings: &str, hex: &str) -> Option<Self> {
        let id = format!("{:016x}", u64::from_str_radix(id, 16).ok()?);
        let name = name::tidy(&name::from_hex(hex)?);
        Some(Self { id: Some(id), name, renamings: renamings.parse().ok()? })
    }
}
