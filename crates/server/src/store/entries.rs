//! An account's practice games and progress: texts that are kept, and never read.

use dobbar_sync::{
    ApiError, Compare, Differences, EntryChanges, Fetch, FetchedEntries, Fingerprint,
    MAX_BATCH_GAMES, Reason,
};
use rusqlite::{Connection, OptionalExtension, params};

use super::{
    exchange::{FETCH_BYTES, differences},
    players::Player,
};
use crate::error::Result;

const MAX_ENTRIES: usize = 100_000;
const MAX_BYTES: usize = 64 << 20;

pub fn compare(database: &Connection, player: &Player, theirs: &Compare) -> Result<Differences> {
    let mut query = database.prepare_cached("SELECT fingerprint FROM entries WHERE player = ?")?;
    let found = query
        .query_map([player.id], |row| Ok(Fingerprint(row.get::<_, i64>(0)?.cast_unsigned())))?;
    differences(found.collect::<rusqlite::Result<_>>()?, player, theirs)
}

pub fn fetch(database: &Connection, player: i64, wanted: &Fetch) -> Result<FetchedEntries> {
    let sql = "SELECT text FROM entries WHERE player = ? AND fingerprint = ?";
    let mut query = database.prepare_cached(sql)?;
    let (mut fetched, mut bytes) = (FetchedEntries { entries: Vec::new(), answered: 0 }, 0);
    for Fingerprint(bits) in wanted.fingerprints.iter().take(MAX_BATCH_GAMES) {
        let found: Option<String> =
            query.query_row([player, bits.cast_signed()], |row| row.get(0)).optional()?;
        bytes += found.as_ref().map_or(0, String::len);
        if bytes > FETCH_BYTES && !fetched.entries.is_empty() {
            break;
        }
        fetched.entries.extend(found);
        fetched.answered += 1;
    }
    Ok(fetched)
}

/// Call in a transaction, which a refusal must roll back.
pub fn change(database: &Connection, player: i64, changes: &EntryChanges) -> Result<()> {
    let too_large = |message| Err(ApiError { error: Reason::TooLarge, message }.into());
    if changes.add.len().max(changes.remove.len()) > MAX_BATCH_GAMES {
        return too_large(format!(
            "at most {MAX_BATCH_GAMES} entries are added or removed at once"
        ));
    }
    // The player may have been removed since the token was checked.
    if !database.prepare_cached("SELECT 1 FROM players WHERE id = ?")?.exists([player])? {
        return Err(Reason::SignedOut.into());
    }
    let mut remove =
        database.prepare_cached("DELETE FROM entries WHERE player = ? AND fingerprint = ?")?;
    for Fingerprint(bits) in &changes.remove {
        remove.execute([player, bits.cast_signed()])?;
    }
    let mut add = database.prepare_cached("INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?)")?;
    for text in &changes.add {
        add.execute(params![
            player,
            Fingerprint::of_entry(text).0.cast_signed(),
            text.len(),
            text
        ])?;
    }
    let (count, bytes): (usize, usize) = database
        .prepare_cached("SELECT count(*), coalesce(sum(bytes), 0) FROM entries WHERE player = ?")?
        .query_row([player], |row| Ok((row.get(0)?, row.get(1)?)))?;
    if count > MAX_ENTRIES || bytes > MAX_BYTES {
        return too_large(format!(
            "an account holds at most {MAX_ENTRIES} entries, in {} MB",
            MAX_BYTES >> 20
        ));
    }
    Ok(())
}
