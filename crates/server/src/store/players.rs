//! Accounts and their tokens.

use dobbar_sync::Reason;
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::{error::Result, names::Name, secrets::Digest};

const TOKEN_SECONDS: i64 = 180 * 24 * 60 * 60;
const TOKENS_PER_PLAYER: u32 = 20;

#[derive(Clone)]
pub struct Player {
    pub id: i64,
    pub account_id: String,
    pub name: String,
    pub name_key: String,
    pub password: String,
    pub recovery: Digest,
    pub listed: bool,
}

fn player(row: &Row<'_>) -> rusqlite::Result<Player> {
    Ok(Player {
        id: row.get("id")?,
        account_id: row.get("account_id")?,
        name: row.get("name")?,
        name_key: row.get("name_key")?,
        password: row.get("password")?,
        recovery: row.get("recovery")?,
        listed: row.get("listed")?,
    })
}

pub fn named(database: &Connection, key: &str) -> Result<Option<Player>> {
    let mut query = database.prepare_cached("SELECT * FROM players WHERE name_key = ?")?;
    Ok(query.query_row([key], player).optional()?)
}

pub fn with_token(database: &Connection, token: Digest) -> Result<Player> {
    let mut query = database.prepare_cached(
        "SELECT players.* FROM tokens JOIN players ON id = player
         WHERE digest = ? AND expires > unixepoch()",
    )?;
    Ok(query.query_row([token], player).optional()?.ok_or(Reason::SignedOut)?)
}

pub fn create(
    database: &Connection,
    name: &Name,
    password: &str,
    recovery: Digest,
) -> Result<Player> {
    let created = database.query_row(
        "INSERT INTO players (name, name_key, password, recovery, account_id)
         VALUES (?, ?, ?, ?, lower(hex(randomblob(16))))
         ON CONFLICT DO NOTHING RETURNING *",
        params![name.shown, name.key, password, recovery],
        player,
    );
    Ok(created.optional()?.ok_or(Reason::NameTaken)?)
}

/// Secrets are checked outside the write, so it must first be sure that they have not changed.
pub fn check_unchanged(database: &Connection, checked: &Player) -> Result<()> {
    let now = named(database, &checked.name_key)?.ok_or(Reason::WrongPassword)?;
    let is_same = (now.id, now.password, now.recovery)
        == (checked.id, checked.password.clone(), checked.recovery);
    if is_same { Ok(()) } else { Err(Reason::WrongPassword.into()) }
}

/// Also revokes every token but `spared`.
pub fn set_secrets(
    database: &Connection,
    player: i64,
    (password, recovery): (&str, Digest),
    spared: Digest,
) -> Result<()> {
    let secrets = params![password, recovery, player];
    database.execute("UPDATE players SET password = ?, recovery = ? WHERE id = ?", secrets)?;
    database
        .execute("DELETE FROM tokens WHERE player = ? AND digest != ?", params![player, spared])?;
    Ok(())
}

pub fn set_recovery(database: &Connection, player: i64, recovery: Digest) -> Result<()> {
    database.execute("UPDATE players SET recovery = ? WHERE id = ?", params![recovery, player])?;
    Ok(())
}

pub fn issue(database: &Connection, player: i64, token: Digest) -> Result<()> {
    database.execute(
        "DELETE FROM tokens WHERE player = ?1 AND (expires <= unixepoch() OR digest IN
         (SELECT digest FROM tokens WHERE player = ?1 ORDER BY expires DESC LIMIT -1 OFFSET ?2))",
        params![player, TOKENS_PER_PLAYER - 1],
    )?;
    database.execute(
        "INSERT INTO tokens VALUES (?, ?, unixepoch() + ?)",
        params![token, player, TOKEN_SECONDS],
    )?;
    Ok(())
}

pub fn revoke(database: &Connection, token: Digest) -> Result<()> {
    Ok(database.execute("DELETE FROM tokens WHERE digest = ?", [token]).map(drop)?)
}

/// Everything else of theirs goes with them.
pub fn delete(database: &Connection, player: i64) -> Result<()> {
    Ok(database.execute("DELETE FROM players WHERE id = ?", [player]).map(drop)?)
}
