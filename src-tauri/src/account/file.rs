//! `account.json`, which holds the token. It is apart from the save so that no backup has it.
//! Losing it costs only a sign-in.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

const VERSION: u64 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Stored {
    version: u64,
    pub server: Option<String>,
    pub signed_in: Option<SignedIn>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SignedIn {
    pub name: String,
    pub token: String,
    pub listed: bool,
    /// Games that the server has refused, which are not sent again.
    pub refused: BTreeSet<String>,
}

pub struct AccountFile {
    /// None if the file is from a newer version, and so must be left alone.
    path: Option<PathBuf>,
    pub stored: Stored,
}

impl AccountFile {
    pub fn open(folder: &Path) -> Self {
        let path = folder.join("account.json");
        let found: serde_json::Value = fs::read(&path)
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .unwrap_or_default();
        match found["version"].as_u64() {
            Some(version) if version > VERSION => Self { path: None, stored: Stored::default() },
            _ => {
                Self { path: Some(path), stored: serde_json::from_value(found).unwrap_or_default() }
            }
        }
    }

    /// The player's choice, or else the one given when the app was built.
    pub fn server(&self) -> Option<&str> {
        self.stored
            .server
            .as_deref()
            .or(option_env!("DOBBAR_SERVER"))
            .filter(|address| !address.is_empty())
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Stored)) {
        change(&mut self.stored);
        self.stored.version = VERSION;
        let (Some(path), Ok(bytes)) = (&self.path, serde_json::to_vec(&self.stored)) else {
            return;
        };
        let written = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| crate::saves::replace(path, &bytes));
        // On a full disk the account works until the app closes, but signing out must still last.
        if written.is_err() && self.stored.signed_in.is_none() {
            let _ = fs::remove_file(path);
        }
    }
}

#[test]
fn the_sample_of_version_1_opens() {
    let file = AccountFile::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/1"));
    assert_eq!(file.server(), Some("http://127.0.0.1:2048"));
    assert_eq!(
        file.stored.signed_in.map(|signed_in| (signed_in.name, signed_in.refused.len())),
        Some(("नमुना".into(), 1))
    );
}
