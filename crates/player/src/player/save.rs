//! The player as a save holds them. This is a stored format: see docs/formats.md before changing it.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
use dobbar_protocol::{Settings, Tip};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Player, fold_old_silence};
use crate::{
    Owner, Resumable, SavedGame, Slot, days::Days, free::SavedFree, open_game::OpenGame,
    training::Training,
};

pub const SAVE_VERSION: u64 = 3;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Save {
    choice: String,
    games: BTreeMap<String, Resumable>,
    best: Vec<SavedGame>,
    days_tried: Days,
    days_played: Days,
    /// Closed games that could not be added to the history.
    #[serde(rename = "unfiled")]
    pub pending_archive: Vec<SavedGame>,
    settings: Settings,
    free: Option<SavedFree>,

    // Version 1 has none of the rest.
    /// The length of the history that this save takes account of. Any other length means that
    /// the history has games which the save may have missed.
    pub history_bytes: Option<u64>,
    #[serde(default)]
    results: BTreeMap<String, SavedGame>,
    #[serde(default)]
    changed_settings: BTreeSet<String>,
    held_until: Option<NaiveDate>,
    #[serde(default)]
    rivals: Vec<SavedGame>,
    #[serde(default)]
    top_tiles: BTreeMap<String, u64>,
    #[serde(default = "first_tip")]
    tip: Option<Tip>,
    owner: Option<Owner>,
    #[serde(default)]
    training: Training,
}

fn first_tip() -> Option<Tip> {
    Some(Tip::Swipe)
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SaveError {
    Damaged,
    Newer,
}

impl Save {
    /// The keys to store, with the version and the checksum.
    pub fn to_entries(&self) -> serde_json::Result<Map<String, Value>> {
        let mut entries = serde_json::to_value(self)?;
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
        crate::from_value(&entries).map_err(|_| SaveError::Damaged)
    }

    /// CRC-32 of the compact JSON with sorted keys. A flipped bit often leaves JSON that parses.
    pub fn checksum(other_entries: &mut Value) -> Value {
        other_entries.sort_all_objects();
        format!("{:08x}", crc32fast::hash(other_entries.to_string().as_bytes())).into()
    }
}

impl Player {
    /// Without the pending games, which are stored beside it.
    pub fn save(&self) -> Save {
        Save {
            choice: self.slot.to_string(),
            games: self.slots().map(|(slot, open)| (slot.to_string(), open.resumable())).collect(),
            best: self.bests.values().cloned().collect(),
            days_tried: self.tried.clone(),
            days_played: self.played.clone(),
            pending_archive: Vec::new(),
            settings: self.settings.clone(),
            free: self.free.saved(),
            history_bytes: None,
            results: self
                .results
                .iter()
                .map(|(slot, game)| (slot.to_string(), game.clone()))
                .collect(),
            changed_settings: self.changed_settings.clone(),
            held_until: self.held_until,
            rivals: self.rivals.clone(),
            top_tiles: self
                .top_tiles
                .iter()
                .map(|(rules, &top)| (rules.to_string(), top))
                .collect(),
            tip: self.tip,
            owner: self.owner.clone(),
            training: self.training.clone(),
        }
    }

    /// None if the save makes no sense, as when a game in it does not replay.
    pub fn from_save(save: Save) -> Option<Self> {
        if !save.days_tried.is_valid() || !save.days_played.is_valid() || !save.training.is_valid()
        {
            return None;
        }
        let games =
            save.games.into_iter().map(|(slot, game)| Some((slot.parse().ok()?, game.open()?)));
        let mut waiting: BTreeMap<Slot, OpenGame> = games.collect::<Option<_>>()?;
        let (slot, current) = waiting.remove_entry(&save.choice.parse().ok()?)?;
        let results = save.results.into_iter().map(|(slot, game)| Some((slot.parse().ok()?, game)));
        // A best's own tile counts too, until the history has been read for a save that has none.
        let of_bests = save.best.iter().map(|best| Some((best.rules(), best.top)));
        let saved = save.top_tiles.iter().map(|(rules, &top)| Some((rules.parse().ok()?, top)));
        let top_tiles: Option<BTreeMap<_, _>> = of_bests.chain(saved).collect();
        let mut player = Self {
            waiting,
            bests: save.best.into_iter().map(|best| (best.rules(), best)).collect(),
            tried: save.days_tried,
            played: save.days_played,
            results: results.collect::<Option<_>>()?,
            held_until: save.held_until,
            rivals: save.rivals,
            top_tiles: top_tiles?,
            tip: save.tip,
            owner: save.owner,
            training: save.training,
            settings: save.settings,
            changed_settings: save.changed_settings,
            ..Self::with_game(slot, current)
        };
        player.free.game = save.free.and_then(|free| free.open());
        for game in &save.pending_archive {
            player.history.add(game.clone());
        }
        player.pending_archive = save.pending_archive;
        // Version 1 did not count practice for the streak.
        for game in player.games_under_way().map(OpenGame::to_archive).collect::<Vec<_>>() {
            player.count_days(&game);
        }
        // Version 1 had no teaching, which only a player with no games needs.
        let has_games = !player.bests.is_empty()
            || player.days_played().next().is_some()
            || player.slots().any(|(_, open)| !open.is_untouched());
        player.tip.take_if(|tip| *tip == Tip::Swipe && has_games);
        Some(player)
    }
}
