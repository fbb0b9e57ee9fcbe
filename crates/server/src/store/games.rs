//! Each player's best game for each set of rules, and their result for each day.

use std::cmp::Reverse;

use chrono::{DateTime, NaiveDate};
use dobbar_engine::Rules;
use dobbar_sync::RankedGame;
use rusqlite::{Connection, OptionalExtension, params};

use super::standings;
use crate::refusal::Outcome;

const PAGE_BYTES: usize = 512 << 10;

/// A game that the engine has replayed.
pub struct Replayed {
    pub id: String,
    pub started: i64,
    pub record: String,
    pub score: u64,
    pub rules: Rules,
    pub day: Option<NaiveDate>,
}

/// What decides between two games for one slot.
struct Claim {
    id: String,
    started: i64,
    score: u64,
    length: usize,
}

pub fn merge(database: &Connection, player: i64, game: &Replayed) -> Outcome<()> {
    let claim = Claim {
        id: game.id.clone(),
        started: game.started,
        score: game.score,
        length: game.record.len(),
    };
    let take = |slot: String, beats: fn(&Claim, &Claim) -> bool| -> Outcome<bool> {
        let wins = holder(database, player, &slot)?.is_none_or(|held| beats(&claim, &held));
        if wins {
            put(database, player, &slot, game)?;
        }
        Ok(wins)
    };
    take(format!("best/{}", game.rules), |new, held| {
        (new.score, new.length) > (held.score, held.length)
    })?;
    // The earlier start is the day's result, and a longer record replaces its own prefix.
    fn order(claim: &Claim) -> impl Ord {
        (claim.started, &claim.id, Reverse((claim.score, claim.length)))
    }
    if let Some(day) = game.day
        && take(format!("day/{day}"), |new, held| order(new) < order(held))?
    {
        standings::enter(database, player, day, game.score)?;
    }
    Ok(())
}

fn holder(database: &Connection, player: i64, slot: &str) -> Outcome<Option<Claim>> {
    let mut query = database.prepare_cached(
        "SELECT id, started, score, octet_length(record) FROM games WHERE player = ? AND slot = ?",
    )?;
    let held = query.query_row(params![player, slot], |row| {
        Ok(Claim { id: row.get(0)?, started: row.get(1)?, score: row.get(2)?, length: row.get(3)? })
    });
    Ok(held.optional()?)
}

fn put(database: &Connection, player: i64, slot: &str, game: &Replayed) -> Outcome<()> {
    let revision: i64 = database
        .prepare_cached(
            "UPDATE players SET revision = revision + 1 WHERE id = ? RETURNING revision",
        )?
        .query_row([player], |row| row.get(0))?;
    database
        .prepare_cached("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?)")?
        .execute(params![player, slot, revision, game.id, game.started, game.score, game.record])?;
    Ok(())
}

/// A page of the games that changed after a revision, and the revision that it reaches.
pub fn since(database: &Connection, player: i64, after: i64) -> Outcome<(Vec<RankedGame>, i64)> {
    let mut query = database.prepare_cached(
        "SELECT id, started, record, revision FROM games WHERE player = ? AND revision > ? ORDER BY revision",
    )?;
    let mut rows = query.query([player, after])?;
    let (mut games, mut revision, mut bytes) = (Vec::new(), after, 0);
    while let Some(row) = rows.next()?.filter(|_| bytes < PAGE_BYTES) {
        let started = DateTime::from_timestamp_millis(row.get(1)?).unwrap_or_default();
        let game = RankedGame { id: row.get(0)?, started, record: row.get(2)? };
        (revision, bytes) = (row.get(3)?, bytes + game.record.len());
        if !games.contains(&game) {
            games.push(game);
        }
    }
    Ok((games, revision))
}
