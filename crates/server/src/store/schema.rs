//! Sets a connection up, and brings its database to the current version.

use anyhow::{Context, Result};
use chrono::{DateTime, Utc};
use dobbar_sync::{State, SyncedGame};
use rusqlite::{Connection, TransactionBehavior};

use super::{games::GameRows, merge};
use crate::error::Error;

const MIGRATIONS: [&str; 3] = [
    include_str!("../migrations/1.sql"),
    include_str!("../migrations/2.sql"),
    include_str!("../migrations/3.sql"),
];

pub const VERSION: usize = MIGRATIONS.len();

/// For any connection that writes.
pub fn configure(database: &Connection) -> rusqlite::Result<()> {
    database.set_prepared_statement_cache_capacity(64);
    database.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;",
    )
}

/// 0 for a new database.
pub fn version(database: &Connection) -> rusqlite::Result<usize> {
    database.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// All or nothing.
pub fn migrate(database: &mut Connection) -> Result<()> {
    let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let found = version(&transaction)?;
    if found == VERSION {
        return Ok(());
    }
    let due = MIGRATIONS.get(found..).context("the database is from a newer dobbar-server")?;
    due.iter().try_for_each(|migration| transaction.execute_batch(migration))?;
    // After all the SQL, because it runs the current code, which needs the current tables.
    if found < 2 {
        merge_games_of_version_1(&transaction)?;
        transaction.execute_batch("DROP TABLE games_1")?;
    }
    transaction.pragma_update(None, "user_version", VERSION)?;
    Ok(transaction.commit()?)
}

fn merge_games_of_version_1(database: &Connection) -> Result<()> {
    let mut query = database.prepare("SELECT * FROM games_1 ORDER BY player, revision")?;
    let (mut rows, now) = (query.query([])?, Utc::now());
    while let Some(row) = rows.next()? {
        let (player, slot): (i64, String) = (row.get("player")?, row.get("slot")?);
        let started = DateTime::from_timestamp_millis(row.get("started")?).unwrap_or_default();
        SyncedGame { id: row.get("id")?, started, kind: State::Closed, record: row.get("record")? }
            .verify()
            .map_err(Error::from)
            .and_then(|arrival| merge::merge(&GameRows::of(database, player), &arrival, now))
            .with_context(|| format!("cannot upgrade the game in {slot} of player {player}"))?;
    }
    Ok(())
}
