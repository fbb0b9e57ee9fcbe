//! The JSON of the account's routes, the standings and refusals. Nothing that holds a secret
//! derives `Debug`.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Credentials {
    pub name: String,
    pub password: String,
}

#[derive(Serialize, Deserialize)]
pub struct Recovery {
    pub name: String,
    pub code: String,
    pub password: String,
}

#[derive(Serialize, Deserialize)]
pub struct Session {
    /// Random, and never used again. A name can pass to somebody else.
    pub id: Option<String>,
    pub name: String,
    pub token: String,
    pub listed: bool,
    /// Only from signing up and recovering.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recovery_code: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct PasswordChange {
    pub old: String,
    pub new: String,
}

#[derive(Serialize, Deserialize)]
pub struct Password {
    pub password: String,
}

#[derive(Serialize, Deserialize)]
pub struct RecoveryCode {
    pub recovery_code: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Listing {
    pub listed: bool,
}

/// A name in the standings that the operator should look at.
#[derive(Debug, Serialize, Deserialize)]
pub struct Report {
    pub name: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Done {}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Standings {
    pub date: NaiveDate,
    pub closed: bool,
    pub players: u64,
    pub you: Option<Place>,
    pub spread: Vec<Band>,
    pub top: Vec<Place>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub rank: u64,
    pub name: String,
    pub score: u64,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub from: u64,
    pub players: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Malformed,
    TooLarge,
    NotFound,
    BadName,
    BadPassword,
    NameTaken,
    WrongPassword,
    SignedOut,
    IllegalGame,
    FutureDay,
    SlowDown,
    /// Also stands for any reason that a later server adds.
    #[serde(other)]
    Unavailable,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ApiError {
    pub error: Reason,
    pub message: String,
}
