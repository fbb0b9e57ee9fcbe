//! The places where open games are kept. Each holds one, so switching games loses nothing.

use std::{fmt, str::FromStr};

use chrono::NaiveDate;
use dobbar_engine::{Deal, Rules, day};

use crate::{SavedGame, race};

/// The names of slots are stored, in saves and on the server.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    Day(NaiveDate),
    New(Rules),
    Race,
    /// Practice from elsewhere goes here, so it never displaces a ranked game.
    Practice,
}

impl Slot {
    /// Where a game with these rules and this deal is played, if it is ranked.
    pub fn of(game: &SavedGame) -> Self {
        match game.deal() {
            Deal::Daily(date) => Self::Day(date),
            deal if race::target(game.rules(), deal).is_some() => Self::Race,
            Deal::Seed(_) => Self::New(game.rules()),
        }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Day(date) => write!(f, "day/{date}"),
            Self::New(rules) => write!(f, "new/{rules}"),
            Self::Race => f.write_str("race"),
            Self::Practice => f.write_str("visit"),
        }
    }
}

impl FromStr for Slot {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        match name.split_once('/') {
            Some(("day", date)) => day::parse(date).map(Self::Day).map_err(drop),
            Some(("new", rules)) => rules.parse().map(Self::New).map_err(drop),
            None if name == "race" => Ok(Self::Race),
            _ => (name == "visit").then_some(Self::Practice).ok_or(()),
        }
    }
}
