//! A kept game: what saves, the history, backups and sync all carry.

use std::{fmt, str::FromStr, sync::Arc};

use chrono::{DateTime, NaiveDate, SubsecRound, Utc};
use dobbar_engine::{Board, Deal, Error, Game, Record, Rules};
use dobbar_protocol::About;
use serde::{Deserialize, Serialize};

use crate::draw::{self, Painter};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct GameId(pub u64);

/// All that is kept about a game beside its record.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub id: GameId,
    pub started: DateTime<Utc>,
    pub ranked: bool,
    /// It opened on the rules' summit board instead of two dealt tiles.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub summit: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    #[serde(flatten)]
    pub label: Label,
    record: Written,
    // These three follow from the record. They are stored so that listing replays nothing.
    pub score: u64,
    pub top: u64,
    pub over: bool,
}

/// A record as its writer wrote it, with the moves left as text until they are needed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "Arc<str>", try_from = "Arc<str>")]
struct Written {
    rules: Rules,
    deal: Deal,
    text: Arc<str>,
    letters: std::ops::Range<usize>,
}

impl Label {
    pub fn new(id: GameId, started: DateTime<Utc>, ranked: bool) -> Self {
        Self { id, started: started.trunc_subsecs(3), ranked, summit: false }
    }

    /// Refuses a move that moves nothing.
    pub fn replay(&self, record: &Record) -> Result<Game, Error> {
        match Board::summit(record.rules).filter(|_| self.summit) {
            Some(board) => Game::from_board(board, record.deal).after(&record.moves),
            None => record.replay(),
        }
    }

    pub(crate) fn about(&self, game: &Game) -> About {
        About {
            rules: draw::rules(game.rules()),
            date: game.deal().date().map(draw::date),
            ranked: self.ranked,
            score: game.score(),
            moves: game.moves().len(),
            top: Painter::of(game).tile(game.board().top()),
            over: game.is_over(),
            recordable: !self.summit,
        }
    }
}

impl Kept {
    pub fn new(label: Label, game: &Game) -> Self {
        let record = Written::new(game.rules(), game.deal(), game.record().to_string().into());
        Self { label, record, score: game.score(), top: game.board().top(), over: game.is_over() }
    }

    /// Replays a game from elsewhere, so that nothing about its result is taken on trust.
    pub fn checked(mut label: Label, record: &Record) -> Result<Self, Error> {
        label.ranked &= record.can_be_ranked() && !label.summit;
        Ok(Self::new(label, &label.replay(record)?))
    }

    pub fn record(&self) -> &str {
        &self.record.text
    }

    pub fn rules(&self) -> Rules {
        self.record.rules
    }

    pub fn deal(&self) -> Deal {
        self.record.deal
    }

    /// One letter for each move.
    pub fn letters(&self) -> &str {
        self.record.text.get(self.record.letters.clone()).unwrap_or_default()
    }

    pub fn replay(&self) -> Result<Game, Error> {
        self.label.replay(&self.record().parse()?)
    }

    /// The day whose ranked try this is.
    pub fn ranked_day(&self) -> Option<NaiveDate> {
        self.deal().date().filter(|_| self.label.ranked)
    }

    /// Whether this is the same game as `other`, as far along or further.
    pub fn covers(&self, other: &Self) -> bool {
        (self.label, self.rules(), self.deal()) == (other.label, other.rules(), other.deal())
            && self.letters().starts_with(other.letters())
    }

    /// Of two ranked tries at one day, the one with the lower precedence is the day's result.
    pub fn precedence(&self) -> impl Ord + use<> {
        (self.label.started, self.label.id, std::cmp::Reverse((self.score, self.letters().len())))
    }

    pub(crate) fn about(&self) -> About {
        About {
            rules: draw::rules(self.rules()),
            date: self.deal().date().map(draw::date),
            ranked: self.label.ranked,
            score: self.score,
            moves: self.letters().len(),
            top: Painter(self.rules(), self.deal()).tile(self.top),
            over: self.over,
            recordable: !self.label.summit,
        }
    }
}

impl Written {
    fn new(rules: Rules, deal: Deal, text: Arc<str>) -> Self {
        let start = text.split_inclusive(' ').take(3).map(str::len).sum();
        let end = text.rfind(' ').unwrap_or(0).max(start);
        Self { rules, deal, text, letters: start..end }
    }
}

impl TryFrom<Arc<str>> for Written {
    type Error = Error;

    fn try_from(text: Arc<str>) -> Result<Self, Error> {
        let mut fields = text.split(' ').skip(1);
        let mut field = || fields.next().ok_or(Error::MissingCount);
        let (rules, deal) = (field()?.parse()?, field()?.parse()?);
        Ok(Self::new(rules, deal, text))
    }
}

impl From<Written> for Arc<str> {
    fn from(written: Written) -> Self {
        written.text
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
