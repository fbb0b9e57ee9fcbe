//! The account file, which holds the token. It is apart from the save so that no backup has it,
//! and losing it costs only a sign-in. This is a stored format: see docs/formats.md.

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(super) const VERSION: u64 = 2;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct AccountFile {
    pub version: u64,
    pub server: Option<String>,
    pub signed_in: Option<SignedIn>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SignedIn {
    pub name: String,
    pub token: String,
    pub listed: bool,
    /// Its games are in a profile of their own.
    #[serde(default)]
    pub guest: bool,
}

impl AccountFile {
    /// Fails if it is from a newer version. A damaged file is as good as none.
    pub fn read(json: &[u8]) -> Result<Self, String> {
        let found: Value = serde_json::from_slice(json).unwrap_or_default();
        if found["version"].as_u64() > Some(VERSION) {
            return Err("it is from a newer version".into());
        }
        let file = serde_json::from_slice(json);
        Ok(file
            .inspect_err(|error| log::warn!("damaged account file: {error}"))
            .unwrap_or_default())
    }
}
