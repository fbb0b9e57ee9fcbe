//! A game as saves, the history, backups and sync all carry it.

use std::{fmt, str::FromStr, sync::Arc};

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, SubsecRound, Utc};
use dobbar_engine::{Board, Deal, Error, Game, Given, Record, Rules, Swipe, day};
use dobbar_protocol::{GameSummary, Origin};
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::{
    days::is_storable,
    to_view::{self, TileStyler},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct GameId(pub u64);

/// All that is stored about a game beside its record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GameMeta {
    pub id: GameId,
    /// The time of the first move.
    #[serde(deserialize_with = "read_start")]
    pub started: DateTime<Utc>,
    pub ranked: bool,
    /// It opened on the rules' summit board instead of two dealt tiles.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub summit: bool,
}

/// One with no moves is a marker, and is not listed. A ranked marker says that a day's try was
/// spent on help. A practice marker says that a day was played, as practice, on another device.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedGame {
    #[serde(flatten, deserialize_with = "read_meta")]
    pub meta: GameMeta,
    record: RecordText,
    /// The text of a [`Given`], for a game that was set up by hand or imported.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    given: Option<Arc<str>>,
    // These three follow from the record. They are stored so that listing replays nothing.
    pub score: u64,
    pub top: u64,
    pub over: bool,
}

/// A record as this app writes it, with the moves left as text until they are needed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "Arc<str>", try_from = "Arc<str>")]
struct RecordText {
    rules: Rules,
    deal: Deal,
    text: Arc<str>,
    letters: std::ops::Range<u32>,
    crc: u32,
}

fn read_start<'de, D: Deserializer<'de>>(stored: D) -> Result<DateTime<Utc>, D::Error> {
    let started = DateTime::deserialize(stored)?;
    is_storable(started).then_some(started).ok_or_else(|| de::Error::custom("year out of range"))
}

fn read_meta<'de, D: Deserializer<'de>>(stored: D) -> Result<GameMeta, D::Error> {
    match GameMeta::deserialize(stored)? {
        GameMeta { ranked: true, summit: true, .. } => Err(de::Error::custom("a ranked summit")),
        meta => Ok(meta),
    }
}

impl GameMeta {
    pub fn new(id: GameId, started: DateTime<Utc>, ranked: bool) -> Self {
        Self { id, started: started.trunc_subsecs(3), ranked, summit: false }
    }

    /// The game before its first move.
    pub(crate) fn opening(&self, rules: Rules, deal: Deal, given: Option<Given>) -> Game {
        match (given, Board::summit(rules).filter(|_| self.summit)) {
            (Some(given), _) => Game::from_given(given, deal),
            (None, Some(board)) => Game::from_board(board, deal),
            (None, None) => Game::new(rules, deal),
        }
    }

    pub(crate) fn origin(&self, game: &Game) -> Origin {
        self.origin_if(game.given().map(|given| !given.tiles.is_empty()))
    }

    fn origin_if(&self, has_listed_tiles: Option<bool>) -> Origin {
        match has_listed_tiles {
            Some(true) => Origin::Imported,
            Some(false) => Origin::SetUp,
            None if self.summit => Origin::Summit,
            None => Origin::Dealt,
        }
    }

    pub(crate) fn summary(&self, game: &Game) -> GameSummary {
        GameSummary {
            rules: to_view::rules(game.rules()),
            date: game.deal().date().map(to_view::date),
            ranked: self.ranked,
            score: game.score(),
            moves: game.moves().len(),
            top: TileStyler::of(game).top(game.board().top()),
            over: game.is_over(),
            origin: self.origin(game),
        }
    }
}

impl SavedGame {
    pub fn new(meta: GameMeta, game: &Game) -> Self {
        let record = RecordText::new(game.rules(), game.deal(), game.record().to_string().into());
        let given = game.given().map(|given| given.to_string().into());
        Self {
            meta,
            record,
            given,
            score: game.score(),
            top: game.board().top(),
            over: game.is_over(),
        }
    }

    /// The practice marker for a day. Every device makes the same one.
    pub fn day_marker(date: NaiveDate) -> Self {
        // Midnight in UTC is early morning of the same date in Kathmandu.
        let started = date.and_time(NaiveTime::MIN).and_utc();
        let id = GameId(date.num_days_from_ce().unsigned_abs().into());
        Self::new(GameMeta::new(id, started, false), &Game::new(Rules::CLASSIC, Deal::Daily(date)))
    }

    pub fn record_text(&self) -> &str {
        &self.record.text
    }

    /// The CRC-32 of [`Self::record_text`].
    pub fn record_crc(&self) -> u32 {
        self.record.crc
    }

    pub fn record(&self) -> Result<Record, Error> {
        let moves = Swipe::from_letters(self.letters()).ok_or(Error::MissingCount)?;
        Ok(Record { rules: self.rules(), deal: self.deal(), moves })
    }

    pub fn given_text(&self) -> Option<&str> {
        self.given.as_deref()
    }

    pub fn given(&self) -> Result<Option<Given>, Error> {
        self.given_text().map(str::parse).transpose()
    }

    pub fn origin(&self) -> Origin {
        self.meta.origin_if(self.given_text().map(Given::text_has_tiles))
    }

    pub fn rules(&self) -> Rules {
        self.record.rules
    }

    pub fn deal(&self) -> Deal {
        self.record.deal
    }

    /// One letter for each move.
    pub fn letters(&self) -> &str {
        let RecordText { text, letters, .. } = &self.record;
        text.get(letters.start as usize..letters.end as usize).unwrap_or_default()
    }

    pub fn moves(&self) -> usize {
        self.letters().len()
    }

    pub fn is_marker(&self) -> bool {
        self.moves() == 0
    }

    /// All at once. For a game that may be very long, use [`crate::Replaying`].
    pub fn replay(&self) -> Result<Game, Error> {
        self.meta.opening(self.rules(), self.deal(), self.given()?).after(&self.record()?.moves)
    }

    /// The day whose ranked try this is.
    pub fn ranked_day(&self) -> Option<NaiveDate> {
        self.deal().date().filter(|_| self.meta.ranked)
    }

    /// The day that this game adds to the streak: its deal's, if it had a move on that day.
    pub fn played_day(&self) -> Option<NaiveDate> {
        self.deal().date().filter(|&date| match self.meta.ranked {
            true => !self.is_marker(),
            false => day::at(self.meta.started) == date,
        })
    }

    /// Whether this is the same game as `other`, as far along or further.
    pub fn covers(&self, other: &Self) -> bool {
        self.identity() == other.identity() && self.letters().starts_with(other.letters())
    }

    /// What stays the same as a game goes on.
    pub(crate) fn identity(&self) -> (GameMeta, Rules, Deal) {
        (self.meta, self.rules(), self.deal())
    }

    pub(crate) fn summary(&self) -> GameSummary {
        GameSummary {
            rules: to_view::rules(self.rules()),
            date: self.deal().date().map(to_view::date),
            ranked: self.meta.ranked,
            score: self.score,
            moves: self.moves(),
            top: TileStyler(self.rules(), self.deal()).top(self.top),
            over: self.over,
            origin: self.origin(),
        }
    }

    /// A game whose record was checked before it was stored, with the figures stored beside it.
    pub fn from_stored(
        meta: GameMeta,
        record: &str,
        (score, top, over): (u64, u64, bool),
    ) -> Result<Self, Error> {
        Ok(Self {
            meta,
            record: Arc::<str>::from(record).try_into()?,
            given: None,
            score,
            top,
            over,
        })
    }
}

impl RecordText {
    fn new(rules: Rules, deal: Deal, text: Arc<str>) -> Self {
        let start: usize = text.split_inclusive(' ').take(3).map(str::len).sum();
        let end = text.rfind(' ').unwrap_or(0).max(start);
        let crc = crc32fast::hash(text.as_bytes());
        Self { rules, deal, text, letters: start as u32..end as u32, crc }
    }
}

impl TryFrom<Arc<str>> for RecordText {
    type Error = Error;

    fn try_from(text: Arc<str>) -> Result<Self, Error> {
        let mut fields = text.split(' ').skip(1);
        let mut field = || fields.next().ok_or(Error::MissingCount);
        let (rules, deal) = (field()?.parse()?, field()?.parse()?);
        Ok(Self::new(rules, deal, text))
    }
}

impl From<RecordText> for Arc<str> {
    fn from(record: RecordText) -> Self {
        record.text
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
