//! Makes the request for each route, and reads its answer. Sending it is somebody else's job.

use std::{marker::PhantomData, net::IpAddr, time::Duration};

use chrono::NaiveDate;
use http::Uri;
use serde::{Serialize, de::DeserializeOwned};

use crate::*;

/// A GET, or with a body a POST of JSON.
#[derive(Clone)]
pub struct HttpRequest {
    pub url: String,
    pub token: Option<String>,
    pub body: Option<String>,
    /// The server is on this device, so no proxy should be used.
    pub is_loopback: bool,
}

impl HttpRequest {
    /// How long to wait for the answer. A large body gets longer, for a slow mobile connection.
    pub fn patience(&self) -> Duration {
        const SLOW_BYTES_PER_SECOND: usize = 16_000;
        let sending = self.body.as_ref().map_or(0, |body| body.len() / SLOW_BYTES_PER_SECOND);
        Duration::from_secs(20 + sending as u64)
    }
}

pub struct HttpResponse {
    pub status: u16,
    pub body: Vec<u8>,
}

/// The error says why no answer came.
pub type HttpResult = Result<HttpResponse, String>;

#[derive(Debug, Clone, PartialEq)]
pub enum SyncError {
    BadAddress,
    Unreachable(String),
    /// Something answered, with this status, but not as the server does.
    Garbled(u16),
    Refused(Reason),
}

/// A request whose answer is a `T`.
pub struct Call<T> {
    pub request: HttpRequest,
    answer: PhantomData<fn() -> T>,
}

impl<T: DeserializeOwned> Call<T> {
    pub fn read(result: HttpResult) -> Result<T, SyncError> {
        let HttpResponse { status, body } = result.map_err(SyncError::Unreachable)?;
        if (200..300).contains(&status) {
            return serde_json::from_slice(&body).map_err(|_| SyncError::Garbled(status));
        }
        Err(match (serde_json::from_slice::<ApiError>(&body), status) {
            (Ok(refusal), _) => SyncError::Refused(refusal.error),
            // A proxy answers these in its own words.
            (Err(_), 413) => SyncError::Refused(Reason::TooLarge),
            (Err(_), 429) => SyncError::Refused(Reason::SlowDown),
            (Err(_), 502..=504) => SyncError::Refused(Reason::Unavailable),
            (Err(_), _) => SyncError::Garbled(status),
        })
    }
}

#[derive(Clone)]
pub struct Api {
    address: String,
    is_loopback: bool,
    token: Option<String>,
}

impl Api {
    /// Refuses plain HTTP to anywhere but this device.
    pub fn new(address: &str) -> Result<Self, SyncError> {
        let address = address.trim().trim_end_matches('/');
        let uri: Uri = address.parse().map_err(|_| SyncError::BadAddress)?;
        let host = uri.host().filter(|host| !host.is_empty()).ok_or(SyncError::BadAddress)?;
        let ip = host.trim_matches(['[', ']']).parse::<IpAddr>();
        let is_loopback = host == "localhost" || ip.is_ok_and(|ip| ip.is_loopback());
        let is_private =
            uri.scheme_str() == Some("https") || (uri.scheme_str() == Some("http") && is_loopback);
        if !is_private || address.contains(['@', '?', '#']) {
            return Err(SyncError::BadAddress);
        }
        Ok(Self { address: address.into(), is_loopback, token: None })
    }

    pub fn address(&self) -> &str {
        &self.address
    }

    pub fn signed_in(self, token: &str) -> Self {
        Self { token: Some(token.into()), ..self }
    }

    fn get<T>(&self, route: &str) -> Call<T> {
        let (url, token) = (format!("{}/{route}", self.address), self.token.clone());
        let request = HttpRequest { url, token, body: None, is_loopback: self.is_loopback };
        Call { request, answer: PhantomData }
    }

    fn post<T>(&self, route: &str, body: &impl Serialize) -> Call<T> {
        let mut call = self.get(route);
        // These bodies are plain structs, which always serialize.
        call.request.body = Some(serde_json::to_string(body).unwrap_or_default());
        call
    }

    pub fn sign_up(&self, name: &str, password: &str) -> Call<Session> {
        self.post("v1/sign-up", &Credentials { name: name.into(), password: password.into() })
    }

    pub fn sign_in(&self, name: &str, password: &str) -> Call<Session> {
        self.post("v1/sign-in", &Credentials { name: name.into(), password: password.into() })
    }

    pub fn recover(&self, name: &str, code: &str, password: &str) -> Call<Session> {
        let body = Recovery { name: name.into(), code: code.into(), password: password.into() };
        self.post("v1/recover", &body)
    }

    pub fn sign_out(&self) -> Call<Done> {
        self.post("v1/sign-out", &Done {})
    }

    pub fn change_password(&self, old: &str, new: &str) -> Call<Done> {
        self.post("v1/account/password", &PasswordChange { old: old.into(), new: new.into() })
    }

    pub fn new_recovery_code(&self, password: &str) -> Call<RecoveryCode> {
        self.post("v1/account/recovery", &Password { password: password.into() })
    }

    pub fn be_listed(&self, listed: bool) -> Call<Done> {
        self.post("v1/account/listed", &Listing { listed })
    }

    pub fn report(&self, name: &str) -> Call<Done> {
        self.post("v1/report", &Report { name: name.into() })
    }

    pub fn delete_account(&self, password: &str) -> Call<Done> {
        self.post("v1/account/delete", &Password { password: password.into() })
    }

    pub fn standings(&self, date: NaiveDate) -> Call<Standings> {
        self.get(&format!("v1/standings/{date}"))
    }

    pub fn compare(&self, compare: &Compare) -> Call<Differences> {
        self.post("v2/games/compare", compare)
    }

    pub fn fetch(&self, fingerprints: Vec<Fingerprint>) -> Call<Fetched> {
        self.post("v2/games/fetch", &Fetch { fingerprints })
    }

    pub fn send(&self, games: Vec<SyncedGame>) -> Call<Receipts> {
        self.post("v2/games/send", &Batch { games })
    }

    pub fn compare_entries(&self, compare: &Compare) -> Call<Differences> {
        self.post("v2/entries/compare", compare)
    }

    pub fn fetch_entries(&self, fingerprints: Vec<Fingerprint>) -> Call<FetchedEntries> {
        self.post("v2/entries/fetch", &Fetch { fingerprints })
    }

    pub fn change_entries(&self, changes: &EntryChanges) -> Call<Done> {
        self.post("v2/entries/change", changes)
    }
}

#[test]
fn https_is_required_except_on_loopback() {
    for address in
        ["https://dobbar.example/api/", "http://127.0.0.1:2048", "http://[::1]", "http://localhost"]
    {
        assert!(Api::new(address).is_ok(), "{address}");
    }
    let disguised =
        ["http://localhost.example", "http://127.0.0.1@dobbar.example", "http://127.0.0.1.example"];
    for address in ["", "dobbar.example", "http://dobbar.example", "ftp://localhost"]
        .into_iter()
        .chain(disguised)
    {
        assert!(Api::new(address).is_err(), "{address}");
    }
}
