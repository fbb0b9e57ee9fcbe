//! Practice games and progress, in and out.

use axum::{Json, extract::State};
use dobbar_sync::{Compare, Differences, Done, EntryChanges, Fetch, FetchedEntries};

use super::{
    Shared,
    extract::{Body, SignedIn},
    games::MOVES_PER_GAME,
};
use crate::{error::Result, rates::Rate, store::entries};

pub async fn compare(
    State(server): Shared,
    SignedIn(player, _): SignedIn,
    Body(theirs): Body<Compare>,
) -> Result<Json<Differences>> {
    server.store.read(|database| entries::compare(database, &player, &theirs)).map(Json)
}

pub async fn fetch(
    State(server): Shared,
    SignedIn(player, _): SignedIn,
    Body(wanted): Body<Fetch>,
) -> Result<Json<FetchedEntries>> {
    server.store.read(|database| entries::fetch(database, player.id, &wanted)).map(Json)
}

pub async fn change(
    State(server): Shared,
    SignedIn(player, _): SignedIn,
    Body(changes): Body<EntryChanges>,
) -> Result<Json<Done>> {
    // They count against the same limit as ranked games, with a byte for a move.
    let moves: usize = changes.add.iter().map(|entry| entry.len() + MOVES_PER_GAME).sum();
    server.rates.spend(Rate::Replays(player.id), moves.div_ceil(1000) as u32)?;
    let change = move |database: &_| entries::change(database, player.id, &changes);
    server.store.write(change).await.map(|()| Json(Done {}))
}
