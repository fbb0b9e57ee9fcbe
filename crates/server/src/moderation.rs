//! What an operator can do about a name or a player. All of it is safe while the server runs.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, TransactionBehavior};

use crate::{
    names,
    store::{
        files, moderation,
        players::{self, Player},
    },
};

/// Each name, and how many players reported it. The most reported comes first.
pub fn reports(database: &Path) -> Result<Vec<(String, u64)>> {
    Ok(moderation::reports(&files::open_current(database)?)?)
}

/// In the form that they are looked up by.
pub fn hidden(database: &Path) -> Result<Vec<String>> {
    let database = files::open_current(database)?;
    let mut query = database.prepare("SELECT name_key FROM hidden_names")?;
    Ok(query.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
}

/// Returns the name as its player spells it.
pub fn hide(database: &Path, name: &str) -> Result<String> {
    change(database, |database| {
        let player = named(database, name)?;
        moderation::hide(database, &player)?;
        Ok(player.name)
    })
}

/// The name need have no account now, since it stays hidden when its account is deleted.
pub fn unhide(database: &Path, name: &str) -> Result<String> {
    change(database, |database| {
        let key = names::key(name);
        ensure!(moderation::unhide(database, &key)?, "{name} is neither hidden nor reported");
        Ok(players::named(database, &key)?.map_or(name.into(), |player| player.name))
    })
}

/// `confirm` is told what would be lost. No lock is held while it waits for an answer.
pub fn remove(database: &Path, name: &str, confirm: fn(&str) -> Result<()>) -> Result<String> {
    let (player, loss) = change(database, |database| {
        let player = named(database, name)?;
        let count = |table: &str| {
            let sql = format!("SELECT count(*) FROM {table} WHERE player = ?");
            database.query_row(&sql, [player.id], |row| row.get::<_, u64>(0))
        };
        let (games, ranks, entries) = (count("games")?, count("standings")?, count("entries")?);
        let loss = format!(
            "the account of {} (games: {games}, ranks: {ranks}, entries of progress: {entries})",
            player.name
        );
        Ok((player, loss))
    })?;
    confirm(&loss)?;
    change(database, |database| Ok(players::delete(database, player.id)?))?;
    Ok(player.name)
}

fn named(database: &Connection, name: &str) -> Result<Player> {
    players::named(database, &names::key(name))?
        .with_context(|| format!("no player is named {name}"))
}

fn change<T>(database: &Path, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
    let mut database = files::open_current(database)?;
    let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let done = work(&transaction)?;
    transaction.commit()?;
    Ok(done)
}
