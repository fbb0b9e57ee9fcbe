//! Which names the standings show: the player's own choice, reports, and the operator's say.

use rusqlite::{Connection, params};

use super::players::{self, Player};
use crate::error::Result;

/// A player whose name is hidden stays unlisted, and gets their wish when it is allowed again.
pub fn set_listed(database: &Connection, player: i64, wanted: bool) -> Result<()> {
    database
        .execute("UPDATE players SET wants_listing = ? WHERE id = ?", params![wanted, player])?;
    update_listing(database, player)
}

fn update_listing(database: &Connection, player: i64) -> Result<()> {
    database.execute(
        "UPDATE players SET listed = wants_listing AND name_key NOT IN hidden_names WHERE id = ?",
        [player],
    )?;
    database.execute(
        "UPDATE standings SET listed = (SELECT listed FROM players WHERE id = ?1) WHERE player = ?1",
        [player],
    )?;
    Ok(())
}

/// A player counts once for a name. A name that is not shown cannot be reported.
pub fn report(database: &Connection, reporter: i64, name_key: &str) -> Result<()> {
    database.execute(
        "INSERT OR IGNORE INTO reports SELECT id, ?1 FROM players
         WHERE name_key = ?2 AND listed AND id != ?1",
        params![reporter, name_key],
    )?;
    Ok(())
}

pub fn reports(database: &Connection) -> Result<Vec<(String, u64)>> {
    let mut query = database.prepare(
        "SELECT name, count(*) FROM reports JOIN players ON id = reported
         GROUP BY id ORDER BY count(*) DESC, name",
    )?;
    Ok(query.query_map([], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?)
}

pub fn hide(database: &Connection, player: &Player) -> Result<()> {
    database.execute("INSERT OR IGNORE INTO hidden_names VALUES (?)", [&player.name_key])?;
    settle(database, player.id).map(drop)
}

/// Returns whether the name was hidden or reported.
pub fn unhide(database: &Connection, name_key: &str) -> Result<bool> {
    let hidden = database.execute("DELETE FROM hidden_names WHERE name_key = ?", [name_key])?;
    let player = players::named(database, name_key)?;
    let reports = player.map_or(Ok(0), |player| settle(database, player.id))?;
    Ok(hidden + reports > 0)
}

/// The operator has decided, so the reports are done with. Returns how many there were.
fn settle(database: &Connection, player: i64) -> Result<usize> {
    update_listing(database, player)?;
    Ok(database.execute("DELETE FROM reports WHERE reported = ?", [player])?)
}
