//! The account that a set of games has gone to.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// Tells the few accounts that one device meets apart, without naming them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct AccountId(u32);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Owner {
    pub id: AccountId,
    /// Unknown if the games came from a backup, or from version 1.
    pub name: Option<String>,
}

impl Owner {
    /// `name` is as the server spells it.
    pub fn new(server: &str, name: &str) -> Self {
        let id = AccountId(crc32fast::hash(format!("{server} {name}").as_bytes()));
        Self { id, name: Some(name.into()) }
    }

    /// Some account, of which nothing was recorded.
    pub fn unknown() -> Self {
        Self { id: AccountId(0), name: None }
    }
}

impl fmt::Display for AccountId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

impl FromStr for AccountId {
    type Err = std::num::ParseIntError;

    fn from_str(hex: &str) -> Result<Self, Self::Err> {
        u32::from_str_radix(hex, 16).map(Self)
    }
}
