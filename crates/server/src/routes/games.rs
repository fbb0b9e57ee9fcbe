//! Games in, games out, and the standings.

use axum::{
    Json,
    extract::{
        Path, Query, State,
        rejection::{PathRejection, QueryRejection},
    },
};
use chrono::Utc;
use dobbar_engine::day;
use dobbar_sync::{
    Batch, Compare, Differences, Fetch, Fetched, RankedGame, Reason, Receipts, Standings,
    SyncedGame, Verified,
};
use tokio::sync::Semaphore;

use super::{
    Server, Shared,
    extract::{Body, SignedIn},
};
use crate::{
    blocking,
    error::Result,
    rates::Rate,
    store::{exchange, games::Games, results, standings},
    verify::{self, Verdict},
};

static REPLAYING: Semaphore = Semaphore::const_new(4);

/// Storing a game costs about as much as replaying this many more moves.
const MOVES_PER_GAME: usize = 500;

impl Server {
    /// Charges the player for the work before doing it.
    async fn verify(&self, player: i64, games: Vec<SyncedGame>) -> Result<Vec<Verdict>> {
        let moves: usize = games.iter().map(|game| game.record.len() + MOVES_PER_GAME).sum();
        self.rates.spend(Rate::Replays(player), moves.div_ceil(1000) as u32)?;
        blocking::run(&REPLAYING, || Ok(verify::batch(Batch { games }, Utc::now())?)).await
    }

    async fn keep(&self, player: i64, verdicts: Vec<Verdict>) -> Result<Receipts> {
        let now = Utc::now();
        self.store.write(move |database| exchange::send(database, player, verdicts, now)).await
    }
}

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
    let verdicts = server.verify(player.id, batch.games).await?;
    server.keep(player.id, verdicts).await.map(Json)
}

/// Version 1's upload: one closed game with at least one move, whose refusal fails the request.
pub async fn upload(
    State(server): Shared,
    SignedIn(player, _): SignedIn,
    Body(game): Body<RankedGame>,
) -> Result<Json<Verified>> {
    let verdict = server.verify(player.id, vec![game.into()]).await?.pop();
    let arrival = verdict.transpose()?.filter(|arrival| !arrival.game().is_marker());
    let arrival = arrival.ok_or(Reason::IllegalGame)?;
    let score = arrival.game().score;
    match server.keep(player.id, vec![Ok(arrival)]).await?.refusals.pop().flatten() {
        Some(refusal) => Err(refusal.into()),
        None => Ok(Json(Verified { score })),
    }
}

#[derive(serde::Deserialize)]
pub struct Since {
    #[serde(default)]
    after: i64,
}

/// Version 1's download. It gives only bests and days' results: the app that asks this way takes
/// the earliest try that it is shown as the day's result, even a stray one.
pub async fn download(
    State(server): Shared,
    SignedIn(player, _): SignedIn,
    since: std::result::Result<Query<Since>, QueryRejection>,
) -> Result<Json<dobbar_sync::Games>> {
    let after = since.map_err(|_| Reason::Malformed)?.after;
    let (games, revision) =
        server.store.read(|database| results::since(&Games::of(database, player.id), after))?;
    Ok(Json(dobbar_sync::Games { games, revision, listed: player.listed }))
}

pub async fn standings(
    State(server): Shared,
    SignedIn(player, _): SignedIn,
    date: std::result::Result<Path<String>, PathRejection>,
) -> Result<Json<Standings>> {
    let date = date.ok().and_then(|date| day::parse(&date).ok()).ok_or(Reason::Malformed)?;
    server.store.read(|database| standings::of(database, date, &player, Utc::now())).map(Json)
}
