//! The browser's app, served beside the account, and the account served to a site elsewhere.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use axum::{
    Router,
    extract::Request,
    http::{HeaderValue, Method, StatusCode, Uri, header},
    middleware::{self, Next},
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use tower_http::{cors::CorsLayer, services::ServeDir};

/// The page has the same policy in a tag, for hosts that send no headers. Workers need this one.
const POLICY: &str = include_str!("../../../web/policy.txt");
/// Files under these have their contents' hash in their paths.
const FOR_EVER: [&str; 2] = ["/v/", "/weights/"];

pub struct Site(PathBuf);

#[derive(Clone)]
pub struct Origin(HeaderValue);

impl Site {
    pub fn new(folder: &Path, database: &Path) -> Result<Self> {
        let name = folder.display();
        let folder = folder.canonicalize().with_context(|| format!("cannot open {name}"))?;
        let is_site =
            ["index.html", "service-worker.js"].iter().all(|it| folder.join(it).is_file());
        ensure!(is_site, "{name} is not the site that `scripts/package web` writes");
        let database = std::path::absolute(database)?;
        let mut around = database.ancestors().filter_map(|path| path.canonicalize().ok());
        ensure!(!around.any(|it| it.starts_with(&folder)), "{name} would serve the database too");
        Ok(Self(folder))
    }

    /// `missing` answers for whatever is not a file of the site.
    pub fn router(self, missing: Router) -> Router {
        let files = ServeDir::new(self.0).precompressed_br().precompressed_gzip();
        Router::new()
            // It tells the app that the account is at the site's own address.
            .route("/server.txt", get(async || "./"))
            .fallback_service(files.call_fallback_on_method_not_allowed(true).fallback(missing))
            .layer(middleware::from_fn(add_headers))
    }
}

/// Some apps write a link's `#` as `%23`, which makes the game a part of the path. The answer is
/// relative, since a proxy may have put the site under a path of its own.
fn mended_link(path: &str) -> Option<String> {
    let escaped = path.strip_prefix("/index.html").or(path.strip_prefix('/'))?.strip_prefix('%')?;
    let fragment = escaped.trim_start_matches("25").strip_prefix("23")?;
    Some(format!("./{}#{fragment}", "../".repeat(fragment.matches('/').count())))
}

async fn add_headers(request: Request, next: Next) -> Response {
    let is_for_ever = FOR_EVER.iter().any(|start| request.uri().path().starts_with(start));
    let mut response = match mended_link(request.uri().path()) {
        Some(link) => Redirect::temporary(&link).into_response(),
        None => next.run(request).await,
    };
    let is_found = response.status().is_success() || response.status() == StatusCode::NOT_MODIFIED;
    let cache = if is_for_ever && is_found { "max-age=31536000, immutable" } else { "no-cache" };
    for (name, value) in [
        (header::CACHE_CONTROL, cache),
        (header::VARY, "accept-encoding"),
        (header::CONTENT_SECURITY_POLICY, POLICY.trim_ascii()),
        (header::X_FRAME_OPTIONS, "DENY"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

impl std::str::FromStr for Origin {
    type Err = &'static str;

    /// Takes a site's whole address too. Browsers send only its scheme, host and unusual port.
    fn from_str(address: &str) -> Result<Self, Self::Err> {
        const WANTED: &str = "give a site's address, such as https://games.example";
        let uri: Uri = address.trim().to_ascii_lowercase().parse().map_err(|_| WANTED)?;
        let host = uri.host().filter(|host| !host.contains('*')).ok_or(WANTED)?;
        let origin = match (uri.scheme_str(), uri.port_u16()) {
            (Some(scheme @ "https"), None | Some(443))
            | (Some(scheme @ "http"), None | Some(80)) => {
                format!("{scheme}://{host}")
            }
            (Some(scheme @ ("https" | "http")), Some(port)) => format!("{scheme}://{host}:{port}"),
            _ => return Err(WANTED),
        };
        origin.parse().map(Self).map_err(|_| WANTED)
    }
}

pub fn allow(origins: Vec<Origin>) -> CorsLayer {
    CorsLayer::new()
        .allow_origin(Vec::from_iter(origins.into_iter().map(|origin| origin.0)))
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE])
        .max_age(Duration::from_secs(2 * 60 * 60))
}
