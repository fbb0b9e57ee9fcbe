//! The routes, and what every request goes through first.

mod account;
mod built_in;
mod entries;
mod extract;
mod games;
mod origins;
mod site;

use std::{
    net::IpAddr,
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, MatchedPath, Request, State},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use dobbar_sync::{Done, MAX_BATCH_BYTES, Reason};
pub use origins::Origin;
use serde_json::json;
pub use site::{Owner, Site};

use crate::{
    error::{Error, Result},
    logging,
    rates::Rates,
    store::Store,
};

pub const REQUEST_TIME: Duration = Duration::from_secs(15);
const SMALL_BODY_BYTES: usize = 4 << 10;
const FETCH_BODY_BYTES: usize = 16 << 10;

struct Server {
    store: Store,
    rates: Rates,
    trusted_proxies: Vec<IpAddr>,
}

type Shared = State<Arc<Server>>;

/// Who may reach the server, and what it serves beside the account.
pub struct Setup {
    pub trusted_proxies: Vec<IpAddr>,
    pub allowed_origins: Vec<Origin>,
    pub site: Option<Site>,
}

pub fn router(store: Store, Setup { trusted_proxies, allowed_origins, site }: Setup) -> Router {
    let not_found = async || Error::from(Reason::NotFound);
    let mut other_paths = Router::new().fallback(not_found);
    if let Some(site) = site {
        other_paths = site.router(other_paths);
    }
    let limit = DefaultBodyLimit::max;
    let router = Router::new()
        .route("/health", get(health))
        .route("/v1/sign-up", post(account::sign_up))
        .route("/v1/sign-in", post(account::sign_in))
        .route("/v1/sign-out", post(account::sign_out))
        .route("/v1/recover", post(account::recover))
        .route("/v1/account/password", post(account::change_password))
        .route("/v1/account/recovery", post(account::new_recovery_code))
        .route("/v1/account/listed", post(account::be_listed))
        .route("/v1/account/delete", post(account::delete))
        .route("/v1/report", post(account::report))
        .route("/v1/standings/{date}", get(games::standings))
        .route("/v2/games/compare", post(games::compare))
        .route("/v2/games/fetch", post(games::fetch).layer(limit(FETCH_BODY_BYTES)))
        .route("/v2/games/send", post(games::send).layer(limit(MAX_BATCH_BYTES)))
        .route("/v2/entries/compare", post(entries::compare))
        .route("/v2/entries/fetch", post(entries::fetch).layer(limit(FETCH_BODY_BYTES)))
        .route("/v2/entries/change", post(entries::change).layer(limit(MAX_BATCH_BYTES)))
        .fallback_service(other_paths)
        .method_not_allowed_fallback(not_found)
        .layer(limit(SMALL_BODY_BYTES))
        .layer(middleware::from_fn(time_and_log))
        .with_state(Arc::new(Server { store, rates: Rates::default(), trusted_proxies }));
    if allowed_origins.is_empty() { router } else { router.layer(origins::allow(allowed_origins)) }
}

async fn health(State(server): Shared) -> Result<Json<Done>> {
    server.store.check_health().await.map(|()| Json(Done {}))
}

/// Logs the route's pattern and nothing that the caller chose: no body, header, query or address.
async fn time_and_log(request: Request, next: Next) -> Response {
    let (started, route) = (Instant::now(), request.extensions().get::<MatchedPath>().cloned());
    let answered = tokio::time::timeout(REQUEST_TIME, next.run(request)).await;
    let response = answered.unwrap_or_else(|_| Error::internal("it took too long").into_response());
    logging::info(json!({
        "route": route.as_ref().map_or("none", MatchedPath::as_str),
        "status": response.status().as_u16(),
        "micros": started.elapsed().as_micros() as u64,
    }));
    response
}
