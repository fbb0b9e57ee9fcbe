//! Games in, games out, and the standings.

use axum::{
    Json,
    extract::{Path, State, rejection::PathRejection},
};
use chrono::Utc;
use dobbar_engine::day;
use dobbar_sync::{Batch, Compare, Differences, Fetch, Fetched, Reason, Receipts, Standings};
use tokio::sync::Semaphore;

use super::{
    Shared,
    extract::{Body, SignedIn},
};
use crate::{
    blocking,
    error::Result,
    rates::Rate,
    store::{exchange, standings},
    verify,
};

static REPLAYING: Semaphore = Semaphore::const_new(4);

/// Storing a game costs about as much as replaying this many more moves.
pub(super) const MOVES_PER_GAME: usize = 500;

pub async fn compare(
    State(server): Shared,
    SignedIn(player, _): SignedIn,
    Body(theirs): Body<Compare>,
) -> Result<Json<Differences>> {
    server.store.read(|database| exchange::compare(database, &player, &theirs)).map(Json)
}

pub async fn fetch(
    State(server): Shared,
    SignedIn(player, _): SignedIn,
    Body(wanted): Body<Fetch>,
) -> Result<Json<Fetched>> {
    server.store.read(|database| exchange::fetch(database, player.id, &wanted)).map(Json)
}

pub async fn send(
    State(server): Shared,
    SignedIn(player, _): SignedIn,
    Body(batch): Body<Batch>,
) -> Result<Json<Receipts>> {
    // The player is charged for the work before it is done.
    let moves: usize = batch.games.iter().map(|game| game.record.len() + MOVES_PER_GAME).sum();
    server.rates.spend(Rate::Replays(player.id), moves.div_ceil(1000) as u32)?;
    let verdicts = blocking::run(&REPLAYING, || Ok(verify::batch(batch, Utc::now())?)).await?;
    let now = Utc::now();
    let keep = move |database: &_| exchange::send(database, player.id, verdicts, now);
    server.store.write(keep).await.map(Json)
}

pub async fn standings(
    State(server): Shared,
    SignedIn(player, _): SignedIn,
    date: std::result::Result<Path<String>, PathRejection>,
) -> Result<Json<Standings>> {
    let date = date.ok().and_then(|date| day::parse(&date).ok()).ok_or(Reason::Malformed)?;
    server.store.read(|database| standings::of(database, date, &player, Utc::now())).map(Json)
}
