//! The server's half of comparing, fetching and sending games.

use chrono::{DateTime, Utc};
use dobbar_sync::{
    ApiError, BUCKETS, Compare, Differences, Fetch, Fetched, Fingerprint, MAX_BATCH_GAMES, Reason,
    Receipts, SyncedGame,
};
use rusqlite::{Connection, OptionalExtension};

use super::{games::GameRows, merge::merge, players::Player};
use crate::{
    error::{Error, Result, api_error},
    verify::Verdict,
};

/// Small enough to arrive over a slow mobile connection before the app gives up.
pub(super) const FETCH_BYTES: usize = 256 << 10;

/// Keeps the list of an account's fingerprints under 4 MB.
const MAX_GAMES_PER_PLAYER: usize = 200_000;

/// Merging reads the stored games that an arrival competes with, while all other writes wait.
/// Once a batch has read this much, the rest of it must be sent again.
const MERGE_BYTES: usize = 16 << 20;

pub fn compare(database: &Connection, player: &Player, theirs: &Compare) -> Result<Differences> {
    differences(GameRows::of(database, player.id).fingerprints()?, player, theirs)
}

pub(super) fn differences(
    mut fingerprints: Vec<Fingerprint>,
    player: &Player,
    theirs: &Compare,
) -> Result<Differences> {
    if theirs.sums.len() != BUCKETS {
        return Err(Reason::Malformed.into());
    }
    let ours = Compare::of(fingerprints.iter().copied());
    let differs = |bucket: usize| ours.sums[bucket] != theirs.sums[bucket];
    fingerprints.retain(|fingerprint| differs(fingerprint.bucket()));
    let buckets = (0..BUCKETS).filter(|&bucket| differs(bucket)).collect();
    Ok(Differences {
        buckets,
        fingerprints,
        listed: player.listed,
        id: Some(player.account_id.clone()),
    })
}

pub fn fetch(database: &Connection, player: i64, wanted: &Fetch) -> Result<Fetched> {
    let games = GameRows::of(database, player);
    let mut fetched = Fetched { games: Vec::new(), answered: 0 };
    for &fingerprint in wanted.fingerprints.iter().take(MAX_BATCH_GAMES) {
        let found = games.with_fingerprint(fingerprint)?;
        if games.bytes_read() > FETCH_BYTES && !fetched.games.is_empty() {
            break;
        }
        let is_open = fingerprint.is_open();
        fetched.games.extend(found.iter().map(|stored| SyncedGame::new(&stored.game, is_open)));
        fetched.answered += 1;
    }
    Ok(fetched)
}

pub fn send(
    database: &Connection,
    player: i64,
    verdicts: Vec<Verdict>,
    now: DateTime<Utc>,
) -> Result<Receipts> {
    let games = GameRows::of(database, player);
    // The player may have been removed since the token was checked.
    let count: usize = database
        .prepare_cached(
            "SELECT (SELECT count(*) FROM games WHERE player = ?1) FROM players WHERE id = ?1",
        )?
        .query_row([player], |row| row.get(0))
        .optional()?
        .ok_or(Reason::SignedOut)?;
    let receipt = |verdict: Verdict| match verdict {
        Err(refusal) => Ok(Some(refusal)),
        Ok(_) if count >= MAX_GAMES_PER_PLAYER => {
            let message = format!("an account holds at most {MAX_GAMES_PER_PLAYER} games");
            Ok(Some(ApiError { error: Reason::TooLarge, message }))
        }
        Ok(_) if games.bytes_read() > MERGE_BYTES => Ok(Some(api_error(Reason::SlowDown))),
        Ok(arrival) => match merge(&games, &arrival, now) {
            Ok(()) => Ok(None),
            Err(Error::Api(refusal)) => Ok(Some(refusal)),
            Err(internal) => Err(internal),
        },
    };
    Ok(Receipts { refusals: verdicts.into_iter().map(receipt).collect::<Result<_>>()? })
}
