//! What is known about a game beside its record.

use std::{fmt, str::FromStr};

use chrono::{DateTime, SubsecRound, Utc};
use dobbar_engine::{Board, Deal, Game, Given, Rules};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct GameId(pub u64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameMeta {
    pub id: GameId,
    /// The time of the first move.
    pub started: DateTime<Utc>,
    pub kind: Kind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// It has had no undo or help.
    Ranked,
    Practice,
    /// Practice that opened on the fullest board that its rules allow.
    Summit,
}

/// How a game began. Only one that was dealt has a record, and so a link.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Origin {
    Dealt,
    Summit,
    SetUp,
    Imported,
}

impl Kind {
    /// The kind of a game that is played on from this one, or tried again.
    pub(crate) fn for_practice(self) -> Self {
        if self == Self::Ranked { Self::Practice } else { self }
    }
}

impl GameMeta {
    /// For a game that is watched, and is not in the player's history.
    pub fn pasted() -> Self {
        Self::new(GameId(0), DateTime::UNIX_EPOCH, Kind::Practice)
    }

    pub fn new(id: GameId, started: DateTime<Utc>, kind: Kind) -> Self {
        Self { id, started: started.trunc_subsecs(3), kind }
    }

    pub fn is_ranked(&self) -> bool {
        self.kind == Kind::Ranked
    }

    /// The game before its first move.
    pub(crate) fn opening(&self, rules: Rules, deal: Deal, given: Option<Given>) -> Game {
        match (given, Board::summit(rules).filter(|_| self.kind == Kind::Summit)) {
            (Some(given), _) => Game::from_given(given, deal),
            (None, Some(board)) => Game::from_board(board, deal),
            (None, None) => Game::new(rules, deal),
        }
    }

    pub fn origin(&self, game: &Game) -> Origin {
        self.origin_if(game.given().map(|given| !given.tiles.is_empty()))
    }

    pub(crate) fn origin_if(&self, has_listed_tiles: Option<bool>) -> Origin {
        match has_listed_tiles {
            Some(true) => Origin::Imported,
            Some(false) => Origin::SetUp,
            None if self.kind == Kind::Summit => Origin::Summit,
            None => Origin::Dealt,
        }
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for GameId {
    type Err = std::num::ParseIntError;

    fn from_str(hex: &str) -> Result<Self, Self::Err> {
        u64::from_str_radix(hex, 16).map(Self)
    }
}

impl TryFrom<String> for GameId {
    type Error = std::num::ParseIntError;

    fn try_from(hex: String) -> Result<Self, Self::Error> {
        hex.parse()
    }
}

impl From<GameId> for String {
    fn from(id: GameId) -> Self {
        id.to_string()
    }
}
