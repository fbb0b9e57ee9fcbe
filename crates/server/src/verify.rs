//! Replays what is sent, before any of it reaches the database.

use chrono::{DateTime, NaiveDate, Utc};
use dobbar_engine::{Record, day};
use dobbar_games::Arrival;
use dobbar_sync::{ApiError, Batch, MAX_BATCH_GAMES, Reason, SyncedGame};

use crate::error::api_error;

/// A game that may be merged, or why it may not.
pub type Verdict = Result<Arrival, ApiError>;

pub fn has_begun(date: NaiveDate, now: DateTime<Utc>) -> Result<(), ApiError> {
    if date <= day::at(now) { Ok(()) } else { Err(api_error(Reason::FutureDay)) }
}

pub fn batch(batch: Batch, now: DateTime<Utc>) -> Result<Vec<Verdict>, ApiError> {
    if batch.games.len() > MAX_BATCH_GAMES {
        let message = format!("a batch has at most {MAX_BATCH_GAMES} games");
        return Err(ApiError { error: Reason::TooLarge, message });
    }
    Ok(batch.games.into_iter().map(|sent| game(sent, now)).collect())
}

pub fn game(mut sent: SyncedGame, now: DateTime<Utc>) -> Verdict {
    // Starts are stored as Unix time, which has no leap seconds. A game must equal its stored self.
    sent.started = DateTime::from_timestamp_millis(sent.started.timestamp_millis())
        .ok_or_else(|| api_error(Reason::Malformed))?;
    let verdict = sent.verify();
    // A day that has not begun is the reason given, whatever the moves.
    let deal = match &verdict {
        Ok(arrival) => Some(arrival.game().deal()),
        Err(refusal) if refusal.error == Reason::Malformed => None,
        Err(_) => sent.record.parse::<Record>().ok().map(|record| record.deal),
    };
    if let Some(date) = deal.and_then(|deal| deal.date()) {
        has_begun(date, now)?;
    }
    verdict
}
