//! A game as saves, the history, backups and sync all carry it.

use std::sync::Arc;

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, Utc};
use dobbar_engine::{Deal, Error, Game, Given, Record, Rules, Split, Swipe, Times, checksum, day};
use serde::{Deserialize, Serialize};

use crate::{GameId, GameMeta, Kind, Origin, is_storable, race};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "StoredGame", try_from = "StoredGame")]
pub struct SavedGame {
    pub meta: GameMeta,
    record: RecordText,
    /// The text of a [`Given`], for a game that was set up by hand or imported. Few have one, so
    /// it is kept to one word.
    given: Option<Arc<String>>,
    times: Option<Arc<Times>>,
    // These three follow from the record. They are stored so that listing replays nothing.
    pub score: u64,
    pub top: u64,
    pub over: bool,
}

/// What a saved game stands for in the history. Those with no moves are markers, and are not listed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Entry {
    Game(Kind),
    /// The day's try was spent on help before its first move.
    SpentTry(NaiveDate),
    /// The day was played, as practice, on another device.
    PractisedDay(NaiveDate),
    Empty,
}

/// This is a stored format: see docs/formats.md.
#[derive(Serialize, Deserialize)]
struct StoredGame {
    id: GameId,
    started: DateTime<Utc>,
    ranked: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    summit: bool,
    record: Arc<str>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    given: Option<Arc<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    times: Option<String>,
    /// Each a tile, its moves and its milliseconds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    splits: Vec<(u64, usize, u64)>,
    score: u64,
    top: u64,
    over: bool,
}

/// A record as this app writes it, with the moves left as text until they are needed.
#[derive(Debug, Clone, PartialEq)]
struct RecordText {
    rules: Rules,
    deal: Deal,
    text: Arc<str>,
    letters: std::ops::Range<u32>,
    crc: u32,
}

impl SavedGame {
    pub fn new(meta: GameMeta, game: &Game) -> Self {
        let record = RecordText::new(game.rules(), game.deal(), game.record().to_string().into());
        let given = game.given().map(|given| given.to_string().into());
        Self {
            meta,
            record,
            given,
            times: game.times().cloned().map(Arc::new),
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
        let game = Game::new(Rules::CLASSIC, Deal::Daily(date));
        Self::new(GameMeta::new(id, started, Kind::Practice), &game)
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
        self.given.as_deref().map(String::as_str)
    }

    pub fn given(&self) -> Result<Option<Given>, Error> {
        self.given_text().map(str::parse).transpose()
    }

    pub fn times(&self) -> Option<&Times> {
        self.times.as_deref()
    }

    /// A race that stopped at its tile says nothing of how far its player can get.
    pub fn is_stopped_race(&self) -> bool {
        !self.over && race::target(self.rules(), self.deal()).is_some()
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

    pub fn entry(&self) -> Entry {
        match (self.meta.kind, self.deal().date()) {
            (kind, _) if self.moves() > 0 => Entry::Game(kind),
            (Kind::Ranked, Some(date)) => Entry::SpentTry(date),
            (_, Some(date)) if day::at(self.meta.started) == date => Entry::PractisedDay(date),
            _ => Entry::Empty,
        }
    }

    pub fn is_game(&self) -> bool {
        matches!(self.entry(), Entry::Game(_))
    }

    pub fn is_ranked_game(&self) -> bool {
        self.entry() == Entry::Game(Kind::Ranked)
    }

    /// All at once. For a game that may be very long, use [`crate::Replaying`].
    pub fn replay(&self) -> Result<Game, Error> {
        let opening = self.meta.opening(self.rules(), self.deal(), self.given()?);
        Ok(opening
            .after(&self.record()?.moves)?
            .with_stored_times(self.times().cloned().unwrap_or_default()))
    }

    /// The day whose ranked try this is.
    pub fn ranked_day(&self) -> Option<NaiveDate> {
        self.deal().date().filter(|_| self.meta.is_ranked())
    }

    /// The day that this game adds to the streak: its deal's, if it had a move on that day.
    pub fn played_day(&self) -> Option<NaiveDate> {
        match self.entry() {
            Entry::Game(Kind::Ranked) => self.deal().date(),
            Entry::Game(_) => self.deal().date().filter(|&date| day::at(self.meta.started) == date),
            Entry::PractisedDay(date) => Some(date),
            Entry::SpentTry(_) | Entry::Empty => None,
        }
    }

    /// Whether this is the same game as `other`, as far along or further.
    pub fn covers(&self, other: &Self) -> bool {
        self.identity() == other.identity() && self.letters().starts_with(other.letters())
    }

    /// What stays the same as a game goes on.
    pub fn identity(&self) -> (GameMeta, Rules, Deal) {
        (self.meta, self.rules(), self.deal())
    }

    /// A game whose record was checked before it was stored, with the figures stored beside it.
    pub fn from_stored(
        meta: GameMeta,
        record: &str,
        (score, top, over): (u64, u64, bool),
    ) -> Result<Self, Error> {
        Ok(Self {
            meta,
            record: RecordText::read(record.into())?,
            given: None,
            times: None,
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
        let crc = checksum::of(text.as_bytes());
        Self { rules, deal, text, letters: start as u32..end as u32, crc }
    }

    fn read(text: Arc<str>) -> Result<Self, Error> {
        let mut fields = text.split(' ').skip(1);
        let mut field = || fields.next().ok_or(Error::MissingCount);
        let (rules, deal) = (field()?.parse()?, field()?.parse()?);
        Ok(Self::new(rules, deal, text))
    }
}

impl TryFrom<StoredGame> for SavedGame {
    type Error = &'static str;

    fn try_from(stored: StoredGame) -> Result<Self, Self::Error> {
        let StoredGame {
            id,
            started,
            ranked,
            summit,
            record,
            given,
            times,
            splits,
            score,
            top,
            over,
        } = stored;
        let kind = match (ranked, summit) {
            _ if !is_storable(started) => return Err("a year out of range"),
            (true, true) => return Err("a ranked summit"),
            (true, false) => Kind::Ranked,
            (false, false) => Kind::Practice,
            (false, true) => Kind::Summit,
        };
        let record = RecordText::read(record).map_err(|_| "no record")?;
        // Times that cannot be read are no reason to lose the game.
        let times = times
            .and_then(|it| it.parse::<Times>().ok())
            .filter(|it| it.moves() == record.letters.len());
        let times = times.map(|mut times| {
            times.splits = splits
                .into_iter()
                .map(|(tile, moves, millis)| Split { tile, moves, millis })
                .collect();
            Arc::new(times)
        });
        Ok(Self { meta: GameMeta { id, started, kind }, record, given, times, score, top, over })
    }
}

impl From<SavedGame> for StoredGame {
    fn from(SavedGame { meta, record, given, times, score, top, over }: SavedGame) -> Self {
        let GameMeta { id, started, kind } = meta;
        let (ranked, summit) = (kind == Kind::Ranked, kind == Kind::Summit);
        let splits = times
            .iter()
            .flat_map(|it| &it.splits)
            .map(|it| (it.tile, it.moves, it.millis))
            .collect();
        let times = times.map(|it| it.to_string());
        Self {
            id,
            started,
            ranked,
            summit,
            record: record.text,
            given,
            times,
            splits,
            score,
            top,
            over,
        }
    }
}
