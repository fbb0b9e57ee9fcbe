//! The account, served to a site that is hosted elsewhere.

use std::time::Duration;

use axum::http::{HeaderValue, Method, Uri, header};
use tower_http::cors::CorsLayer;

#[derive(Clone)]
pub struct Origin(HeaderValue);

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
