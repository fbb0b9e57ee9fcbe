//! Which of a player's closed games is each day's result. The standings follow these.

use chrono::{DateTime, NaiveDate, Utc};
use dobbar_games::{SavedGame, Slot, merge};
use rusqlite::{OptionalExtension, params};

use super::{games::GameRows, standings};
use crate::error::Result;

fn key_of_result(games: &GameRows<'_>, date: NaiveDate) -> Result<Option<i64>> {
    let mut query = games
        .database
        .prepare_cached("SELECT game FROM day_results WHERE player = ? AND day = ?")?;
    Ok(query.query_row(params![games.player, date], |row| row.get(0)).optional()?)
}

/// The result so far of the day that `game` is a try at.
pub fn of_same_day(games: &GameRows<'_>, game: &SavedGame) -> Result<Option<SavedGame>> {
    let Some(date) = game.ranked_day() else { return Ok(None) };
    key_of_result(games, date)?.map(|key| games.get(key)).transpose()
}

/// Takes account of a closed game that has just been stored at `key`. If that row was a result
/// already, it held the same game with fewer moves, so it still is one and has changed.
pub fn update(games: &GameRows<'_>, key: i64, game: &SavedGame) -> Result<()> {
    let Some(date) = game.ranked_day().filter(|_| game.is_game()) else { return Ok(()) };
    let is_result = match key_of_result(games, date)? {
        Some(held) if held != key => merge::is_days_result(game, &games.get(held)?),
        _ => true,
    };
    if is_result {
        let mut set =
            games.database.prepare_cached("INSERT OR REPLACE INTO day_results VALUES (?, ?, ?)")?;
        set.execute(params![games.player, date, key])?;
    }
    Ok(())
}

/// Brings the player's place up to date on the day that `game` is a try at.
pub fn rank(games: &GameRows<'_>, game: &SavedGame, now: DateTime<Utc>) -> Result<()> {
    let Some((date, result)) = game.ranked_day().zip(of_same_day(games, game)?) else {
        return Ok(());
    };
    let open = games.open_at(Slot::Day(date))?.map(|open| open.game);
    let score = merge::result_stands(&result, open.as_ref()).then_some(result.score);
    standings::enter(games.database, games.player, date, score, now)
}
