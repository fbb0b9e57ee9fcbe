//! The routes, and what every request goes through first.

mod account;
mod games;

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, FromRequest, FromRequestParts, MatchedPath, Request, State},
    http::{header::AUTHORIZATION, request::Parts},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use dobbar_sync::{Done, MAX_UPLOAD_BYTES, Reason};
use serde::de::DeserializeOwned;

use crate::{
    rates::{self, Rate, Rates},
    refusal::{Outcome, Refused},
    secrets::{self, Digest},
    store::{Store, players},
};

pub const REQUEST_TIME: Duration = Duration::from_secs(15);
const SMALL_BODY_BYTES: usize = 4 << 10;

struct Server {
    store: Store,
    rates: Rates,
    trusted_proxies: Vec<IpAddr>,
}

type Shared = State<Arc<Server>>;

pub fn router(store: Store, trusted_proxies: Vec<IpAddr>) -> Router {
    let not_found = async || Refused::from(Reason::NotFound);
    Router::new()
        .route("/health", get(health))
        .route("/v1/sign-up", post(account::sign_up))
        .route("/v1/sign-in", post(account::sign_in))
        .route("/v1/sign-out", post(account::sign_out))
        .route("/v1/recover", post(account::recover))
        .route("/v1/account/password", post(account::change_password))
        .route("/v1/account/listed", post(account::be_listed))
        .route("/v1/account/delete", post(account::delete))
        .route(
            "/v1/games",
            get(games::download).post(games::upload).layer(DefaultBodyLimit::max(MAX_UPLOAD_BYTES)),
        )
        .route("/v1/standings/{date}", get(games::standings))
        .fallback(not_found)
        .method_not_allowed_fallback(not_found)
        .layer(DefaultBodyLimit::max(SMALL_BODY_BYTES))
        .layer(middleware::from_fn(time_and_log))
        .with_state(Arc::new(Server { store, rates: Rates::default(), trusted_proxies }))
}

async fn health(State(server): Shared) -> Outcome<Json<Done>> {
    server.store.read(|database| Ok(database.execute_batch("SELECT max(id) FROM players")?))?;
    Ok(Json(Done {}))
}

/// Logs the route's pattern and nothing that the caller chose: no body, header, query or address.
async fn time_and_log(request: Request, next: Next) -> Response {
    let (started, route) = (Instant::now(), request.extensions().get::<MatchedPath>().cloned());
    let answered = tokio::time::timeout(REQUEST_TIME, next.run(request)).await;
    let response = answered.unwrap_or_else(|_| Refused::from(Reason::Unavailable).into_response());
    let route = route.as_ref().map_or("none", MatchedPath::as_str);
    tracing::info!(
        route,
        status = response.status().as_u16(),
        micros = started.elapsed().as_micros() as u64
    );
    response
}

/// A JSON body, refused in our own form.
struct Body<T>(T);

impl<T: DeserializeOwned> FromRequest<Arc<Server>> for Body<T> {
    type Rejection = Refused;

    async fn from_request(request: Request, server: &Arc<Server>) -> Outcome<Self> {
        Ok(Self(Json::from_request(request, server).await?.0))
    }
}

struct Address(IpAddr);

impl FromRequestParts<Arc<Server>> for Address {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Outcome<Self> {
        let peer = parts.extensions.get::<SocketAddr>().ok_or(Reason::Unavailable)?.ip();
        let headers = parts.headers.get_all("x-forwarded-for").iter();
        let hops: Vec<_> = headers.map(|hops| String::from_utf8_lossy(hops.as_bytes())).collect();
        Ok(Self(rates::caller(peer, &hops.join(","), &server.trusted_proxies)))
    }
}

/// Routes learn whose data to touch from the token alone.
struct SignedIn(players::Player, Digest);

impl FromRequestParts<Arc<Server>> for SignedIn {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Outcome<Self> {
        let header = parts.headers.get(AUTHORIZATION).and_then(|header| header.to_str().ok());
        let token = secrets::digest(
            header.and_then(|h| h.strip_prefix("Bearer ")).ok_or(Reason::SignedOut)?,
        );
        let player = server.store.read(|database| players::holding(database, token))?;
        server.rates.spend(Rate::Requests(player.id), 1)?;
        Ok(Self(player, token))
    }
}
