//! Who a player is, and which account is theirs. Both are stored: see docs/formats.md.

use dobbar_games::Bookmark;
use serde::{Deserialize, Serialize};

pub const LONGEST_NAME: usize = 40;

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

/// On one line, with single spaces. None if that leaves nothing to see, or too much.
pub fn tidy_name(typed: &str) -> Option<String> {
    let is_unseen = |c: char| {
        // The two joiners stay, since they change how Nepali is written.
        c.is_control()
            || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
    };
    let words = typed.split_whitespace().map(|word| word.replace(is_unseen, ""));
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
    let is_visible = name.contains(|c| !matches!(c, ' ' | '\u{200c}' | '\u{200d}'));
    (is_visible && name.chars().count() <= LONGEST_NAME).then_some(name)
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

    /// The name is in hex, because case and spaces mean nothing in a backup.
    pub(crate) fn entry(&self) -> Option<String> {
        let name = self.name.iter().flat_map(|name| name.bytes()).map(|byte| format!("{byte:02x}"));
        Some(format!(
            "player, {}, {}, {}",
            self.id.as_ref()?,
            self.renamings,
            String::from_iter(name)
        ))
    }

    pub(crate) fn read_entry(id: &str, renamings: &str, hex: &str) -> Option<Self> {
        let byte = |at: usize| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok();
        let name =
            String::from_utf8((0..hex.len()).step_by(2).map(byte).collect::<Option<_>>()?).ok()?;
        let id = format!("{:016x}", u64::from_str_radix(id, 16).ok()?);
        Some(Self { id: Some(id), name: tidy_name(&name), renamings: renamings.parse().ok()? })
    }
}
