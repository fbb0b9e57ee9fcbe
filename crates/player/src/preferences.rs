//! The settings, and which of them another device's may replace.

use std::collections::BTreeSet;

use dobbar_protocol::Settings;
use serde_json::{Map, Value};

#[derive(Debug, Clone, Default)]
pub struct Preferences {
    pub(crate) settings: Settings,
    /// The settings that the player has ever changed here, even if back again.
    pub(crate) changed: BTreeSet<String>,
}

pub(crate) fn by_name(settings: &Settings) -> Map<String, Value> {
    match serde_json::to_value(settings) {
        Ok(Value::Object(settings)) => settings,
        _ => Map::new(),
    }
}

/// For stored settings whose `sound`, the first switch for the circle of fifths, is off.
pub(crate) fn fold_old_silence(settings: &mut Map<String, Value>) {
    if settings.get("all_sounds").is_none_or(Value::is_null) {
        settings.insert("all_sounds".into(), false.into());
    }
}

impl Preferences {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn set(&mut self, settings: Settings) {
        let (before, after) = (by_name(&self.settings), by_name(&settings));
        let changed = after.into_iter().filter(|(name, value)| before.get(name) != Some(value));
        self.changed.extend(changed.map(|(name, _)| name));
        self.settings = settings;
    }

    /// Takes each setting that the player has not set on this device.
    pub(crate) fn merge(&mut self, theirs: &Map<String, Value>) {
        let (mut settings, defaults) = (by_name(&self.settings), by_name(&Settings::default()));
        for (name, value) in &mut settings {
            let is_set = self.changed.contains(name) || defaults.get(name) != Some(value);
            if let Some(theirs) = theirs.get(name).filter(|_| !is_set) {
                value.clone_from(theirs);
            }
        }
        if let Ok(settings) = crate::from_value(&settings.into()) {
            self.settings = settings;
        }
    }
}
