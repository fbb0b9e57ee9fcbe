//! What the routes take from a request.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::{
    Json,
    extract::{FromRequest, FromRequestParts, Request},
    http::{header::AUTHORIZATION, request::Parts},
};
use dobbar_sync::Reason;
use serde::de::DeserializeOwned;

use super::Server;
use crate::{
    error::{Error, Result},
    rates::{self, Rate},
    secrets::{self, Digest},
    store::players::Player,
};

/// A JSON body, refused in our own form.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<Server>> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, server: &Arc<Server>) -> Result<Self> {
        Ok(Self(Json::from_request(request, server).await?.0))
    }
}

/// The address that rate limits go by.
pub struct Address(pub IpAddr);

impl FromRequestParts<Arc<Server>> for Address {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self> {
        let peer = parts.extensions.get::<SocketAddr>().ok_or(Reason::Unavailable)?.ip();
        let headers = parts.headers.get_all("x-forwarded-for").iter();
        let hops: Vec<_> = headers.map(|hops| String::from_utf8_lossy(hops.as_bytes())).collect();
        Ok(Self(rates::caller(peer, &hops.join(","), &server.trusted_proxies)))
    }
}

/// Routes learn whose data to touch from the token alone.
pub struct SignedIn(pub Player, pub Digest);

impl FromRequestParts<Arc<Server>> for SignedIn {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self> {
        let header = parts.headers.get(AUTHORIZATION).and_then(|header| header.to_str().ok());
        let token = secrets::digest(
            header.and_then(|h| h.strip_prefix("Bearer ")).ok_or(Reason::SignedOut)?,
        );
        let player = server.store.player_with_token(token)?;
        server.rates.spend(Rate::Requests(player.id), 1)?;
        Ok(Self(player, token))
    }
}
