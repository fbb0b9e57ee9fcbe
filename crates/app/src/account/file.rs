//! The account file: whose turn it is, and each player's token. It is apart from the saves so that
//! no backup has it, and losing it costs only a sign-in. This is a stored format: see docs/formats.md.

use dobbar_engine::checksum;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Profile;

const VERSION: u64 = 3;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct AccountFile {
    version: u64,
    /// For the next sign-in.
    pub server: Option<String>,
    /// The key of the player on the board.
    #[serde(default)]
    pub turn: String,
    #[serde(default)]
    pub sessions: Vec<SignedIn>,
    /// In the standings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hidden_names: Vec<String>,
    /// Only versions 1 and 2 have this.
    #[serde(skip_serializing)]
    signed_in: Option<OldSignedIn>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SignedIn {
    pub player: String,
    pub server: String,
    /// None for one from version 2, until its first sync.
    pub id: Option<String>,
    pub name: String,
    /// None once the server has stopped taking it.
    pub token: Option<String>,
    pub listed: bool,
}

#[derive(Deserialize)]
struct OldSignedIn {
    name: String,
    token: String,
    listed: bool,
    #[serde(default)]
    guest: bool,
}

impl AccountFile {
    /// Fails if it is from a newer version. A damaged file is as good as none.
    pub fn read(json: &[u8]) -> Result<Self, String> {
        let found: Value = serde_json::from_slice(json).unwrap_or_default();
        if found["version"].as_u64() > Some(VERSION) {
            return Err("it is from a newer version".into());
        }
        let file = serde_json::from_slice(json);
        let file = file.inspect_err(|error| log::warn!("damaged account file: {error}"));
        Ok(file.map(Self::migrate).unwrap_or_default())
    }

    fn migrate(mut self) -> Self {
        if let (Some(old), Some(server)) = (self.signed_in.take(), self.server.clone()) {
            let OldSignedIn { name, token, listed, guest } = old;
            let folder = checksum::of(format!("{server} {name}").as_bytes());
            self.turn = if guest { Profile::Guest(folder) } else { Profile::First }.to_string();
            let player = self.turn.clone();
            self.sessions =
                vec![SignedIn { player, server, id: None, name, token: Some(token), listed }];
        }
        self
    }

    pub fn write(&mut self) -> serde_json::Result<Vec<u8>> {
        self.version = VERSION;
        serde_json::to_vec(self)
    }
}
