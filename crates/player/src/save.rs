//! The player as a save holds them. This is a stored format: see docs/formats.md before changing it.

use std::{collections::BTreeSet, sync::Arc};

use dobbar_engine::{checksum, day};
use dobbar_friends::Friends;
use dobbar_games::{Games, SavedGame, StoredGames};
use dobbar_learning::{Free, SavedFree, Training};
use dobbar_protocol::{Settings, Tip};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    Identity, OwnAccount, Player, Preferences, preferences::fold_old_silence, unnamed_challenge,
};

pub const SAVE_VERSION: u64 = 3;

/// All of a player but their closed games.
#[derive(Debug, Clone, PartialEq)]
pub struct Save {
    games: StoredGames,
    others: Others,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Others {
    settings: Settings,
    free: Option<SavedFree>,
    // Version 1 has none of the rest.
    #[serde(default)]
    changed_settings: BTreeSet<String>,
    #[serde(default = "first_tip")]
    tip: Option<Tip>,
    #[serde(default)]
    player: Identity,
    account: Option<OwnAccount>,
    #[serde(default)]
    friends: Arc<str>,
    // Only version 2 has these two.
    #[serde(skip_serializing)]
    owner: Option<Owner>,
    #[serde(default, skip_serializing)]
    rivals: Vec<SavedGame>,
    #[serde(default)]
    training: Training,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
struct Owner {
    name: Option<String>,
}

/// A save, with how it stands to the history that is stored beside it.
#[derive(Debug, Clone, PartialEq)]
pub struct StoredSave {
    pub save: Save,
    /// The length of the history that this save takes account of. Any other length means that
    /// the history has games which the save may have missed.
    pub history_bytes: Option<u64>,
    /// Closed games that could not be added to the history.
    pub unfiled: Vec<SavedGame>,
}

#[derive(Deserialize)]
struct Filing {
    history_bytes: Option<u64>,
    unfiled: Vec<SavedGame>,
}

fn first_tip() -> Option<Tip> {
    Some(Tip::Swipe)
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SaveError {
    Damaged,
    Newer,
}

impl StoredSave {
    /// For storage that writes the save and the history in one step.
    pub fn in_step(save: Save) -> Self {
        Self { save, history_bytes: None, unfiled: Vec::new() }
    }

    /// The keys to store, with the version and the checksum.
    pub fn to_entries(&self) -> serde_json::Result<Map<String, Value>> {
        let mut entries = serde_json::to_value(&self.save.games)?;
        if let Value::Object(others) = serde_json::to_value(&self.save.others)? {
            others.into_iter().for_each(|(key, value)| entries[key] = value);
        }
        entries["history_bytes"] = self.history_bytes.into();
        entries["unfiled"] = serde_json::to_value(&self.unfiled)?;
        entries["version"] = SAVE_VERSION.into();
        entries["checksum"] = Self::checksum(&mut entries);
        Ok(entries.as_object_mut().map(std::mem::take).unwrap_or_default())
    }

    pub fn from_entries(mut entries: Map<String, Value>) -> Result<Self, SaveError> {
        let given = entries.remove("checksum");
        let mut entries = Value::Object(entries);
        if entries["version"].as_u64() > Some(SAVE_VERSION) {
            // A flipped bit in the version of our own save must not pass for a newer one.
            let is_ours = (1..=SAVE_VERSION).any(|version| {
                entries["version"] = version.into();
                given == Some(Self::checksum(&mut entries))
            });
            return Err(if is_ours { SaveError::Damaged } else { SaveError::Newer });
        }
        if given != Some(Self::checksum(&mut entries)) {
            return Err(SaveError::Damaged);
        }
        let settings = entries.get_mut("settings").and_then(Value::as_object_mut);
        if let Some(settings) = settings.filter(|it| it.get("sound") == Some(&Value::Bool(false))) {
            fold_old_silence(settings);
        }
        Self::read(entries.to_string().as_bytes()).map_err(|_| SaveError::Damaged)
    }

    fn read(json: &[u8]) -> serde_json::Result<Self> {
        let Filing { history_bytes, unfiled } = serde_json::from_slice(json)?;
        let (games, mut others): (_, Others) =
            (serde_json::from_slice(json)?, serde_json::from_slice(json)?);
        if !others.rivals.is_empty() {
            let mut friends = Friends::default();
            for rival in others.rivals.drain(..) {
                // Each has a deal of its own, and there are too few to meet a limit.
                let _ = friends.take(&unnamed_challenge(&rival), day::at(rival.meta.started));
            }
            others.friends = friends.stored();
        }
        Ok(Self { save: Save { games, others }, history_bytes, unfiled })
    }

    /// CRC-32 of the compact JSON with sorted keys. A flipped bit often leaves JSON that parses.
    pub fn checksum(other_entries: &mut Value) -> Value {
        other_entries.sort_all_objects();
        format!("{:08x}", checksum::of(other_entries.to_string().as_bytes())).into()
    }
}

impl Player {
    pub fn save(&self) -> Save {
        let others = Others {
            settings: self.preferences.settings.clone(),
            free: self.free.saved(),
            changed_settings: self.preferences.changed.clone(),
            tip: self.tip(),
            player: self.identity.clone(),
            account: self.account.clone(),
            friends: self.friends.stored(),
            owner: None,
            rivals: Vec::new(),
            training: self.training.clone(),
        };
        Save { games: self.games.stored(), others }
    }

    /// None if the save makes no sense, as when a game in it does not replay.
    pub fn from_save(StoredSave { save, unfiled, .. }: StoredSave) -> Option<Self> {
        let Others {
            settings,
            free: saved_free,
            changed_settings,
            tip,
            player,
            account,
            friends,
            owner,
            rivals: _,
            training,
        } = save.others;
        let games = Games::from_stored(save.games, unfiled).filter(|_| training.is_valid())?;
        let mut free = Free::default();
        free.merge(saved_free.as_ref());
        // Version 1 had no teaching, which only a player with no games needs.
        let tip = tip.filter(|&tip| tip != Tip::Swipe || !games.has_moves());
        let preferences = Preferences { settings, changed: changed_settings };
        let name = player.name.or(owner.and_then(|owner| owner.name));
        let identity = Identity { name, ..player };
        let friends = Friends::from_stored(&friends)?;
        Some(Self { games, preferences, free, training, friends, identity, account, tip })
    }
}
