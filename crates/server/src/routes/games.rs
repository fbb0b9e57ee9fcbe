//! Games in, games out, and the standings.

use axum::{
    Json,
    extract::{
        Path, Query, State,
        rejection::{PathRejection, QueryRejection},
    },
};
use chrono::{Datelike, NaiveDate, Utc};
use dobbar_engine::{Record, day};
use dobbar_sync::{Games, RankedGame, Reason, Standings, Verified};
use tokio::sync::Semaphore;

use super::{Body, Shared, SignedIn};
use crate::{
    rates::Rate,
    refusal::Outcome,
    secrets::bounded,
    store::{
        games::{self, Replayed},
        standings,
    },
};

static REPLAYING: Semaphore = Semaphore::const_new(4);

/// A long game counts as one more request for each so many moves.
const MOVES_PER_REQUEST: usize = 2000;

fn not_in_the_future(date: NaiveDate) -> Result<NaiveDate, Reason> {
    if date <= day::at(Utc::now()) { Ok(date) } else { Err(Reason::FutureDay) }
}

fn replay(game: RankedGame) -> Outcome<Replayed> {
    let is_id = game.id.len() == 16 && game.id.bytes().all(|digit| digit.is_ascii_hexdigit());
    if !is_id || !(0..=9999).contains(&game.started.year()) {
        return Err(Reason::Malformed.into());
    }
    let record: Record = game.record.parse()?;
    let day = record.deal.date().map(not_in_the_future).transpose()?;
    if record.moves.is_empty() || !record.can_be_ranked() {
        return Err(Reason::IllegalGame.into());
    }
    Ok(Replayed {
        id: game.id.to_ascii_lowercase(),
        started: game.started.timestamp_millis(),
        score: record.replay()?.score(),
        record: record.to_string(),
        rules: record.rules,
        day,
    })
}

pub async fn upload(
    State(server): Shared,
    SignedIn(player, _): SignedIn,
    Body(game): Body<RankedGame>,
) -> Outcome<Json<Verified>> {
    server
        .rates
        .spend(Rate::Requests(player.id), (game.record.len() / MOVES_PER_REQUEST) as u32)?;
    let game = bounded(&REPLAYING, || replay(game)).await?;
    let score = game.score;
    server.store.write(move |database| games::merge(database, player.id, &game)).await?;
    Ok(Json(Verified { score }))
}

#[derive(serde::Deserialize)]
pub struct Since {
    #[serde(default)]
    after: i64,
}

pub async fn download(
    State(server): Shared,
    SignedIn(player, _): SignedIn,
    since: Result<Query<Since>, QueryRejection>,
) -> Outcome<Json<Games>> {
    let after = since.map_err(|_| Reason::Malformed)?.after;
    let (games, revision) =
        server.store.read(|database| games::since(database, player.id, after))?;
    Ok(Json(Games { games, revision, listed: player.listed }))
}

pub async fn standings(
    State(server): Shared,
    SignedIn(player, _): SignedIn,
    date: Result<Path<String>, PathRejection>,
) -> Outcome<Json<Standings>> {
    let date = date.ok().and_then(|date| day::parse(&date).ok()).ok_or(Reason::Malformed)?;
    let date = not_in_the_future(date)?;
    server.store.read(|database| standings::of(database, date, &player)).map(Json)
}
