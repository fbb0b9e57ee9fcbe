use std::{net::IpAddr, sync::Arc, time::Duration};

use chrono::NaiveDate;
use serde::{Serialize, de::DeserializeOwned};
use ureq::{
    Agent, Proxy,
    http::{Request, Uri},
    tls::TlsConfig,
};

use crate::{
    Credentials, Done, Games, Listing, MAX_UPLOAD_BYTES, Password, PasswordChange, RankedGame,
    Reason, Recovery, Refusal, Session, Standings, Verified,
};

const PATIENCE: Duration = Duration::from_secs(20);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Failure {
    BadAddress,
    Unreachable,
    /// Something answered, but not as the server does.
    Garbled,
    Refused(Reason),
}

/// Every call waits for its answer.
#[derive(Clone)]
pub struct Client {
    agent: Agent,
    address: String,
    token: Option<String>,
}

impl Client {
    /// Connects to nothing yet. Refuses plain HTTP to anywhere but this device.
    pub fn new(address: &str) -> Result<Self, Failure> {
        let address = address.trim().trim_end_matches('/');
        let uri: Uri = address.parse().map_err(|_| Failure::BadAddress)?;
        let host = uri.host().filter(|host| !host.is_empty()).ok_or(Failure::BadAddress)?;
        let ip = host.trim_matches(['[', ']']).parse::<IpAddr>();
        let is_loopback = host == "localhost" || ip.is_ok_and(|ip| ip.is_loopback());
        let is_private =
            uri.scheme_str() == Some("https") || (uri.scheme_str() == Some("http") && is_loopback);
        if !is_private || address.contains(['@', '?', '#']) {
            return Err(Failure::BadAddress);
        }
        #[allow(
            deprecated,
            reason = "it lacks post-quantum key exchange; see Cargo.toml for why ring"
        )]
        let ring = Arc::new(rustls::crypto::ring::default_provider());
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ring).build())
            .proxy(Proxy::try_from_env().filter(|_| !is_loopback))
            // A redirect could lead a password off HTTPS.
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_global(Some(PATIENCE));
        Ok(Self { agent: config.build().into(), address: address.into(), token: None })
    }

    pub fn address(&self) -> &str {
        &self.address
    }

    pub fn signed_in(self, token: &str) -> Self {
        Self { token: Some(token.into()), ..self }
    }

    fn call<T: DeserializeOwned>(
        &self,
        method: &str,
        route: &str,
        body: Option<Vec<u8>>,
    ) -> Result<T, Failure> {
        let mut request =
            Request::builder().method(method).uri(format!("{}/v1/{route}", self.address));
        if let Some(token) = &self.token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let unsendable = |_| Failure::BadAddress;
        let response = match body {
            Some(body) if body.len() > MAX_UPLOAD_BYTES => {
                return Err(Failure::Refused(Reason::TooLarge));
            }
            Some(body) => {
                let request = request.header("content-type", "application/json");
                self.agent.run(request.body(body).map_err(unsendable)?)
            }
            None => self.agent.run(request.body(()).map_err(unsendable)?),
        };
        let mut response = response.map_err(|_| Failure::Unreachable)?;
        let bytes = response.body_mut().read_to_vec().map_err(|_| Failure::Unreachable)?;
        if response.status().is_success() {
            return serde_json::from_slice(&bytes).map_err(|_| Failure::Garbled);
        }
        let refusal: Refusal = serde_json::from_slice(&bytes).map_err(|_| Failure::Garbled)?;
        Err(Failure::Refused(refusal.error))
    }

    fn post<T: DeserializeOwned>(&self, route: &str, body: &impl Serialize) -> Result<T, Failure> {
        self.call("POST", route, Some(serde_json::to_vec(body).map_err(|_| Failure::Garbled)?))
    }

    pub fn sign_up(&self, name: &str, password: &str) -> Result<Session, Failure> {
        self.post("sign-up", &Credentials { name: name.into(), password: password.into() })
    }

    pub fn sign_in(&self, name: &str, password: &str) -> Result<Session, Failure> {
        self.post("sign-in", &Credentials { name: name.into(), password: password.into() })
    }

    pub fn recover(&self, name: &str, code: &str, password: &str) -> Result<Session, Failure> {
        self.post(
            "recover",
            &Recovery { name: name.into(), code: code.into(), password: password.into() },
        )
    }

    pub fn sign_out(&self) -> Result<Done, Failure> {
        self.post("sign-out", &Done {})
    }

    pub fn change_password(&self, old: &str, new: &str) -> Result<Done, Failure> {
        self.post("account/password", &PasswordChange { old: old.into(), new: new.into() })
    }

    pub fn be_listed(&self, listed: bool) -> Result<Done, Failure> {
        self.post("account/listed", &Listing { listed })
    }

    pub fn delete_account(&self, password: &str) -> Result<Done, Failure> {
        self.post("account/delete", &Password { password: password.into() })
    }

    pub fn upload(&self, game: &RankedGame) -> Result<Verified, Failure> {
        self.post("games", game)
    }

    pub fn games(&self, after: i64) -> Result<Games, Failure> {
        self.call("GET", &format!("games?after={after}"), None)
    }

    pub fn standings(&self, date: NaiveDate) -> Result<Standings, Failure> {
        self.call("GET", &format!("standings/{date}"), None)
    }
}

#[test]
fn https_is_required_except_on_loopback() {
    for address in
        ["https://dobbar.example/api/", "http://127.0.0.1:2048", "http://[::1]", "http://localhost"]
    {
        assert!(Client::new(address).is_ok(), "{address}");
    }
    let disguised =
        ["http://localhost.example", "http://127.0.0.1@dobbar.example", "http://127.0.0.1.example"];
    for address in ["", "dobbar.example", "http://dobbar.example", "ftp://localhost"]
        .into_iter()
        .chain(disguised)
    {
        assert!(Client::new(address).is_err(), "{address}");
    }
}
