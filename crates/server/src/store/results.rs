//! Which of a player's closed games is each best, and each day's result. The standings follow the
//! days' results, and `GET /v1/games` lists both kinds in the order in which they changed.

use chrono::{DateTime, Utc};
use dobbar_player::{SavedGame, merge};
use dobbar_sync::{RankedGame, SyncedGame};
use rusqlite::{OptionalExtension, params};

use super::{games::Games, standings};
use crate::error::Result;

const PAGE_BYTES: usize = 512 << 10;

struct Holder {
    key: i64,
    score: u64,
}

fn holder(games: &Games<'_>, name: &str) -> Result<Option<Holder>> {
    let mut query = games.database.prepare_cached(
        "SELECT key, score FROM results JOIN games ON key = game
         WHERE results.player = ? AND name = ?",
    )?;
    let found = query.query_row(params![games.player, name], |row| {
        Ok(Holder { key: row.get(0)?, score: row.get(1)? })
    });
    Ok(found.optional()?)
}

fn set_holder(games: &Games<'_>, name: &str, key: i64) -> Result<()> {
    let Games { database, player, .. } = games;
    database
        .prepare_cached("UPDATE players SET revision = revision + 1 WHERE id = ?")?
        .execute([player])?;
    database
        .prepare_cached(
            "INSERT OR REPLACE INTO results
             VALUES (?1, ?2, ?3, (SELECT revision FROM players WHERE id = ?1))",
        )?
        .execute(params![player, name, key])?;
    Ok(())
}

/// The result so far of the day that `game` is a try at.
pub fn of_same_day(games: &Games<'_>, game: &SavedGame) -> Result<Option<SavedGame>> {
    let Some(date) = game.ranked_day() else { return Ok(None) };
    holder(games, &format!("day/{date}"))?.map(|held| games.get(held.key)).transpose()
}

/// Takes account of a closed game that has just been stored at `key`. If that row was a result
/// already, it held the same game with fewer moves, so it still is one and has changed.
pub fn update(games: &Games<'_>, key: i64, game: &SavedGame, now: DateTime<Utc>) -> Result<()> {
    if game.is_marker() {
        return Ok(());
    }
    let best = format!("best/{}", game.rules());
    let is_best = match holder(games, &best)? {
        // A best can be very long, so it is not loaded when its score settles the matter.
        Some(held) if held.score > game.score => false,
        Some(held) if held.key != key => merge::is_better(game, &games.get(held.key)?),
        _ => true,
    };
    if is_best {
        set_holder(games, &best, key)?;
    }
    let Some(date) = game.ranked_day() else { return Ok(()) };
    let day = format!("day/{date}");
    let is_result = match holder(games, &day)? {
        Some(held) if held.key != key => merge::is_days_result(game, &games.get(held.key)?),
        _ => true,
    };
    if is_result {
        set_holder(games, &day, key)?;
        standings::enter(games.database, games.player, date, game.score, now)?;
    }
    Ok(())
}

/// A page of the results that changed after a revision, and the revision that it reaches.
pub fn since(games: &Games<'_>, after: i64) -> Result<(Vec<RankedGame>, i64)> {
    let mut query = games.database.prepare_cached(
        "SELECT game, revision FROM results WHERE player = ? AND revision > ? ORDER BY revision",
    )?;
    let mut rows = query.query([games.player, after])?;
    let (mut page, mut listed, mut revision) = (Vec::new(), Vec::new(), after);
    while let Some(row) = rows.next()? {
        let key = row.get(0)?;
        if !listed.contains(&key) {
            if games.bytes_read() >= PAGE_BYTES {
                break;
            }
            listed.push(key);
            page.push(SyncedGame::new(&games.get(key)?, false).into());
        }
        revision = row.get(1)?;
    }
    Ok((page, revision))
}
