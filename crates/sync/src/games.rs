//! How a device and the server find out which games the other lacks, and exchange them.
//!
//! Neither side remembers anything about the other. They compare fingerprints each time, so a
//! lost answer, a repeated request or a server restored from a backup needs no special care.

use std::{collections::BTreeSet, fmt};

use chrono::{DateTime, Datelike, Utc};
use dobbar_engine::{Record, checksum, compact};
use dobbar_games::{Arrival, GameMeta, Kind, Replaying, Resumable, SavedGame};
use serde::{Deserialize, Serialize};

use crate::{ApiError, Reason};

/// Fingerprints are summed in this many buckets, and only those that differ are listed.
pub const BUCKETS: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Closed,
    Open,
    /// A record with no moves, which says that its day was played as practice.
    Practice,
}

/// It has no score: the receiver replays it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SyncedGame {
    pub id: String,
    pub started: DateTime<Utc>,
    pub kind: State,
    pub record: String,
}

/// Names one state of one game. The high half is the low half of its id. The low half is a CRC-32
/// of the game, with the last bit set if it is open and clear otherwise.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(into = "String", try_from = "String")]
pub struct Fingerprint(pub u64);

#[derive(Debug, Serialize, Deserialize)]
pub struct Compare {
    /// For each bucket, the wrapping sum of its fingerprints.
    pub sums: Vec<Fingerprint>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Differences {
    /// The buckets whose sums differ.
    pub buckets: Vec<usize>,
    /// Every game that the server has in those buckets.
    pub fingerprints: Vec<Fingerprint>,
    pub listed: bool,
    /// The account's, for a device that signed in before there were any.
    pub id: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Fetch {
    pub fingerprints: Vec<Fingerprint>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Fetched {
    pub games: Vec<SyncedGame>,
    /// How many of the fingerprints, from the first, this answer deals with. A game that has
    /// changed since it was listed is dealt with by leaving it out.
    pub answered: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Batch {
    /// Merged in this order.
    pub games: Vec<SyncedGame>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Receipts {
    /// One for each game that was sent: null, or why it was refused.
    pub refusals: Vec<Option<ApiError>>,
}

impl Fingerprint {
    pub fn of(game: &SavedGame, is_open: bool) -> Self {
        let GameMeta { id, started, .. } = game.meta;
        let (started, is_ranked) = (started.timestamp_millis(), game.meta.is_ranked());
        let facts: [&[u8]; 3] = [&id.0.to_be_bytes(), &started.to_be_bytes(), &[is_ranked.into()]];
        let crc = facts.into_iter().fold(game.record_crc(), checksum::extended);
        Self(id.0 << 32 | u64::from(crc & !1) | u64::from(is_open))
    }

    pub fn is_open(self) -> bool {
        self.0 & 1 == 1
    }

    /// Takes in the fingerprints of every state of this game.
    pub fn same_id(self) -> std::ops::RangeInclusive<Self> {
        let low_half = u64::from(u32::MAX);
        Self(self.0 & !low_half)..=Self(self.0 | low_half)
    }

    /// It comes from the id, so a game stays in one bucket as it grows.
    pub fn bucket(self) -> usize {
        (self.0 >> 32) as usize % BUCKETS
    }
}

impl Differences {
    /// All that the server has, given what it was compared with.
    pub fn on_server(&self, ours: impl Iterator<Item = Fingerprint>) -> BTreeSet<Fingerprint> {
        let same = ours.filter(|it| !self.buckets.contains(&it.bucket()));
        compact::collect(same.chain(self.fingerprints.iter().copied()))
    }
}

impl Compare {
    pub fn of(fingerprints: impl IntoIterator<Item = Fingerprint>) -> Self {
        let mut sums = vec![Fingerprint(0); BUCKETS];
        for fingerprint in fingerprints {
            let sum = &mut sums[fingerprint.bucket()].0;
            *sum = sum.wrapping_add(fingerprint.0);
        }
        Self { sums }
    }
}

impl SyncedGame {
    pub fn new(game: &SavedGame, is_open: bool) -> Self {
        let kind = match (game.meta.is_ranked(), is_open) {
            (false, _) => State::Practice,
            (true, true) => State::Open,
            (true, false) => State::Closed,
        };
        let GameMeta { id, started, .. } = game.meta;
        Self { id: id.to_string(), started, kind, record: game.record_text().into() }
    }

    /// Replays the game, and refuses anything that an account does not hold.
    pub fn verify(&self) -> Result<Arrival, ApiError> {
        let refusal = |error, message: &str| ApiError { error, message: message.into() };
        let illegal =
            |error: dobbar_engine::Error| refusal(Reason::IllegalGame, &error.to_string());
        let is_id = self.id.len() == 16 && self.id.bytes().all(|digit| digit.is_ascii_hexdigit());
        let id =
            self.id.parse().ok().filter(|_| is_id && (0..=9999).contains(&self.started.year()));
        let id = id.ok_or(refusal(Reason::Malformed, "the id or the start is not well formed"))?;
        let record: Record = self.record.parse().map_err(illegal)?;
        if let (State::Practice, Some(date), []) =
            (self.kind, record.deal.date(), &record.moves[..])
        {
            return Ok(Arrival::Closed(SavedGame::day_marker(date)));
        }
        let is_spent_try = self.kind == State::Closed && record.deal.date().is_some();
        let is_ranked = self.kind != State::Practice && record.can_be_ranked();
        if !is_ranked || (record.moves.is_empty() && !is_spent_try) {
            return Err(refusal(Reason::IllegalGame, "that is not a ranked game"));
        }
        let meta = GameMeta::new(id, self.started, Kind::Ranked);
        let replayed = Replaying::new(meta, record).finish().map_err(illegal)?;
        Ok(match self.kind {
            State::Open => Arrival::Open(Resumable::new(meta, &replayed.game).into()),
            _ => Arrival::Closed(replayed.saved()),
        })
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<Fingerprint> for String {
    fn from(fingerprint: Fingerprint) -> Self {
        fingerprint.to_string()
    }
}

impl TryFrom<String> for Fingerprint {
    type Error = std::num::ParseIntError;

    fn try_from(hex: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&hex, 16).map(Self)
    }
}
