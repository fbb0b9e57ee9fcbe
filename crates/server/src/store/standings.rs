//! A day's standings.

use chrono::{DateTime, NaiveDate, Utc};
use dobbar_engine::day;
use dobbar_sync::{Band, Place, Standings};
use rusqlite::{Connection, OptionalExtension, params};

use super::players::Player;
use crate::{error::Result, verify};

/// As in the triggers that keep `bands`.
const BAND_POINTS: u64 = 256;
const TOP: u32 = 10;

/// The spread's first range ends here, and each later one is twice as wide as the one before.
const FIRST_RANGE: u64 = 1024;

fn is_closed(date: NaiveDate, now: DateTime<Utc>) -> bool {
    now >= day::standings_close(date)
}

/// None takes the player out. A late result is kept for its player, but changes nobody's rank.
pub fn enter(
    database: &Connection,
    player: i64,
    date: NaiveDate,
    score: Option<u64>,
    now: DateTime<Utc>,
) -> Result<()> {
    if is_closed(date, now) {
        return Ok(());
    }
    database
        .prepare_cached("DELETE FROM standings WHERE player = ? AND day = ?")?
        .execute(params![player, date])?;
    if let Some(score) = score {
        database
            .prepare_cached(
                "INSERT INTO standings SELECT id, ?, ?, listed FROM players WHERE id = ?",
            )?
            .execute(params![date, score, player])?;
    }
    Ok(())
}

pub fn of(
    database: &Connection,
    date: NaiveDate,
    asker: &Player,
    now: DateTime<Utc>,
) -> Result<Standings> {
    verify::has_begun(date, now)?;
    let bands: Vec<Band> = database
        .prepare_cached(
            "SELECT band, players FROM bands WHERE day = ? AND players > 0 ORDER BY band",
        )?
        .query_map([date], |row| {
            Ok(Band { from: row.get::<_, u64>(0)? * BAND_POINTS, players: row.get(1)? })
        })?
        .collect::<rusqlite::Result<_>>()?;
    let place = |name: String, score: u64| -> rusqlite::Result<Place> {
        let next_band = (score / BAND_POINTS + 1) * BAND_POINTS;
        let far_ahead: u64 =
            bands.iter().filter(|band| band.from >= next_band).map(|band| band.players).sum();
        let just_ahead: u64 = database
            .prepare_cached(
                "SELECT count(*) FROM standings WHERE day = ? AND score > ? AND score < ?",
            )?
            .query_row(params![date, score, next_band], |row| row.get(0))?;
        Ok(Place { rank: far_ahead + just_ahead + 1, name, score })
    };
    let you = database
        .prepare_cached("SELECT score FROM standings WHERE player = ? AND day = ?")?
        .query_row(params![asker.id, date], |row| place(asker.name.clone(), row.get(0)?))
        .optional()?;
    let top = database
        .prepare_cached(
            "SELECT name, score FROM standings INDEXED BY standings_listed JOIN players ON id = player
             WHERE day = ? AND standings.listed ORDER BY score DESC LIMIT ?",
        )?
        .query_map(params![date, TOP], |row| place(row.get(0)?, row.get(1)?))?
        .collect::<rusqlite::Result<_>>()?;
    let players = bands.iter().map(|band| band.players).sum();
    Ok(Standings { date, closed: is_closed(date, now), players, you, spread: spread(&bands), top })
}

fn spread(bands: &[Band]) -> Vec<Band> {
    let Some(highest) = bands.last() else { return Vec::new() };
    let end = |from: u64| (2 * from).max(FIRST_RANGE);
    let starts = std::iter::successors(Some(0), |&from| Some(end(from)))
        .take_while(|&from| from <= highest.from);
    let range = |from: u64| {
        let inside = bands.iter().filter(|band| (from..end(from)).contains(&band.from));
        Band { from, players: inside.map(|band| band.players).sum() }
    };
    starts.map(range).collect()
}
