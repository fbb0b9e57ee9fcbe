//! Sends requests over HTTP, and waits for their answers.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use ureq::{
    Agent,
    http::Request,
    tls::{Certificate, RootCerts, TlsConfig},
};

use crate::{Call, HttpRequest, HttpResponse, HttpResult, SyncError};

#[derive(Clone)]
pub struct Client(Agent);

impl Default for Client {
    /// Trusts Mozilla's root certificates.
    fn default() -> Self {
        Self::new(RootCerts::WebPki)
    }
}

impl Client {
    /// Trusts only this certificate, given as PEM.
    pub fn trusting(pem: &[u8]) -> Result<Self, ureq::Error> {
        Ok(Self::new(RootCerts::new_with_certs(&[Certificate::from_pem(pem)?])))
    }

    fn new(roots: RootCerts) -> Self {
        #[allow(
            deprecated,
            reason = "it lacks post-quantum key exchange; see Cargo.toml for why ring"
        )]
        let ring = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(ring).root_certs(roots);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            // A redirect could lead a password off HTTPS.
            .max_redirects(0)
            .http_status_as_error(false);
        Self(config.build().into())
    }

    pub fn call<T: DeserializeOwned>(&self, call: Call<T>) -> Result<T, SyncError> {
        Call::read(self.send(call.request))
    }

    pub fn send(&self, request: HttpRequest) -> HttpResult {
        self.try_send(request).map_err(|error| error.to_string())
    }

    fn try_send(&self, request: HttpRequest) -> Result<HttpResponse, ureq::Error> {
        let patience = request.patience();
        let HttpRequest { url, token, body, is_loopback } = request;
        let mut head = Request::builder().uri(url);
        if let Some(token) = token {
            head = head.header("authorization", format!("Bearer {token}"));
        }
        if body.is_some() {
            head = head.method("POST").header("content-type", "application/json");
        }
        let body = body.unwrap_or_default();
        let proxy = self.0.config().proxy().filter(|_| !is_loopback).cloned();
        let request = self.0.configure_request(head.body(body)?);
        let mut response =
            self.0.run(request.timeout_global(Some(patience)).proxy(proxy).build())?;
        let body = response.body_mut().read_to_vec()?;
        Ok(HttpResponse { status: response.status().as_u16(), body })
    }
}
