//! How much the server is used.

use std::{
    collections::{BTreeMap, HashSet},
    fmt::{self, Display},
    iter::successors,
    path::Path,
};

use anyhow::Result;
use chrono::{DateTime, NaiveDate, Utc};
use dobbar_engine::day;

use crate::store::{files, moderation};

pub struct Stats {
    players: u64,
    games: u64,
    reported: usize,
    days: BTreeMap<NaiveDate, Day>,
}

#[derive(Default)]
struct Day {
    players: HashSet<i64>,
    games: u64,
    /// Results of that day's own game.
    results: u64,
}

/// A ranked game counts on the day, in Kathmandu, when it was begun.
pub fn count(database: &Path, days: u16) -> Result<Stats> {
    let mut database = files::open_current(database)?;
    let database = database.transaction()?;
    let dates = successors(Some(day::at(Utc::now())), NaiveDate::pred_opt).take(days.into());
    let mut stats = Stats {
        players: database.query_row("SELECT count(*) FROM players", [], |row| row.get(0))?,
        games: 0,
        reported: moderation::reports(&database)?.len(),
        days: dates.map(|date| (date, Day::default())).collect(),
    };
    // The rows with no points only mark a day as played.
    let mut query = database.prepare("SELECT player, started FROM games WHERE score > 0")?;
    for row in query.query_map([], |row| row.try_into())? {
        let (player, started): (i64, i64) = row?;
        stats.games += 1;
        let date = DateTime::from_timestamp_millis(started).map(day::at);
        if let Some(day) = date.and_then(|date| stats.days.get_mut(&date)) {
            day.players.insert(player);
            day.games += 1;
        }
    }
    let mut query = database.prepare("SELECT day, sum(players) FROM bands GROUP BY day")?;
    for row in query.query_map([], |row| row.try_into())? {
        let (date, results): (NaiveDate, u64) = row?;
        stats.days.entry(date).and_modify(|day| day.results = results);
    }
    Ok(stats)
}

impl Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { players, games, reported, days } = self;
        writeln!(f, "Players: {players}\nGames: {games}\nReported names: {reported}\n")?;
        writeln!(f, "Day         Players    Games  In standings")?;
        days.iter().try_for_each(|(date, Day { players, games, results })| {
            writeln!(f, "{date} {:>8} {games:>8} {results:>13}", players.len())
        })
    }
}
