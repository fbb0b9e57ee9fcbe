//! The server's real verification, merging and database, behind a fake network and fake passwords.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use dobbar_games::Arrival;
use dobbar_player::backup::BackupReader;
use dobbar_server::offline::{Database, Error, PlayerId};
use dobbar_sync::{Compare, Fetch, HttpRequest, HttpResponse, Reason};
use serde_json::{Value, from_value, json, to_value};

pub const ADDRESS: &str = "https://dobbar.example";
pub const PASSWORD: &str = "long enough";

pub struct Server {
    database: Database,
    players: BTreeMap<String, PlayerId>,
    /// Each token's player.
    pub sessions: BTreeMap<String, String>,
    pub requests: usize,
    /// A server from before the routes of `/v2`.
    pub is_old: bool,
    /// The answer to every request, while it is set.
    pub refusal: Option<Reason>,
    /// Requests that the network will deliver a second time.
    pub late_copies: Vec<HttpRequest>,
}

impl Server {
    pub fn new() -> Self {
        let (players, sessions, late_copies) = Default::default();
        let database = Database::in_memory().unwrap();
        Self { database, players, sessions, requests: 0, is_old: false, refusal: None, late_copies }
    }

    pub fn add_player(&mut self, name: &str) {
        self.players.insert(name.into(), self.database.add_player(name).unwrap());
    }

    pub fn answer(&mut self, request: &HttpRequest, now: DateTime<Utc>) -> HttpResponse {
        self.requests += 1;
        let (status, body) = match self.route(request, now) {
            Ok(body) => (200, body),
            Err(Error::Api(refusal)) => (400, to_value(refusal).unwrap()),
            Err(Error::Internal(why)) => panic!("the server failed: {why}"),
        };
        HttpResponse { status, body: body.to_string().into() }
    }

    fn route(&mut self, request: &HttpRequest, now: DateTime<Utc>) -> Result<Value, Error> {
        self.refusal.map_or(Ok(()), Err)?;
        let route = request.url.strip_prefix(ADDRESS).unwrap();
        let body: Value = request.body.as_ref().map_or(Value::Null, |it| it.parse().unwrap());
        if let "/v1/sign-up" | "/v1/sign-in" | "/v1/recover" = route {
            return self.sign_in(route, &body);
        }
        let token = request.token.as_ref().unwrap();
        let name = self.sessions.get(token).ok_or(Reason::SignedOut)?.clone();
        let player = self.players[&name];
        if body["password"].as_str().is_some_and(|password| password != PASSWORD) {
            return Err(Reason::WrongPassword.into());
        }
        Ok(match route {
            "/v1/sign-out" => json!({"ended": self.sessions.remove(token).is_some()}),
            "/v1/account/delete" => {
                self.sessions.retain(|_, holder| *holder != name);
                self.players.remove(&name);
                json!({"deleted": self.database.delete(player)?})
            }
            _ if self.is_old => return Err(Reason::NotFound.into()),
            "/v1/account/recovery" => json!({"recovery_code": "another code"}),
            "/v2/games/compare" => {
                json!(self.database.compare(player, &from_value(body).unwrap())?)
            }
            "/v2/games/fetch" => {
                json!(self.database.fetch(player, &from_value(body).unwrap())?)
            }
            "/v2/games/send" => {
                json!(self.database.send(player, from_value(body).unwrap(), now)?)
            }
            "/v2/entries/compare" => {
                json!(self.database.compare_entries(player, &from_value(body).unwrap())?)
            }
            "/v2/entries/fetch" => {
                json!(self.database.fetch_entries(player, &from_value(body).unwrap())?)
            }
            "/v2/entries/change" => {
                json!({"changed": self.database.change_entries(player, &from_value(body).unwrap())?})
            }
            _ => panic!("no fake for {route}"),
        })
    }

    fn sign_in(&mut self, route: &str, body: &Value) -> Result<Value, Error> {
        let (name, is_new) = (body["name"].as_str().unwrap(), route == "/v1/sign-up");
        if is_new && self.players.contains_key(name) {
            return Err(Reason::NameTaken.into());
        } else if is_new {
            self.add_player(name);
        }
        if !self.players.contains_key(name) || body["password"] != PASSWORD {
            return Err(Reason::WrongPassword.into());
        }
        let (token, code) = (format!("token-{}", self.requests), is_new.then_some("a code"));
        self.sessions.insert(token.clone(), name.into());
        let id = self.account_id(name);
        Ok(json!({"id": id, "name": name, "token": token, "listed": false, "recovery_code": code}))
    }

    pub fn account_id(&mut self, name: &str) -> Option<String> {
        Some(self.database.account_id(*self.players.get(name)?).unwrap())
    }

    pub fn entries(&mut self, name: &str) -> Vec<String> {
        let player = self.players[name];
        let fingerprints =
            self.database.compare_entries(player, &Compare::of([])).unwrap().fingerprints;
        let fetch = |it| {
            self.database.fetch_entries(player, &Fetch { fingerprints: vec![it] }).unwrap().entries
        };
        fingerprints.into_iter().flat_map(fetch).collect()
    }

    pub fn practice(&mut self, name: &str) -> Vec<Arrival> {
        let games = |entry: String| {
            Vec::from_iter(BackupReader::read_one(&entry).unwrap().arrivals().cloned())
        };
        self.entries(name).into_iter().flat_map(games).collect()
    }

    /// An account's ranked games and markers.
    pub fn games(&mut self, name: &str) -> Vec<Arrival> {
        let player = self.players[name];
        let mut fingerprints =
            self.database.compare(player, &Compare::of([])).unwrap().fingerprints;
        let mut games = Vec::new();
        while !fingerprints.is_empty() {
            let fetch = Fetch { fingerprints: fingerprints.clone() };
            let fetched = self.database.fetch(player, &fetch).unwrap();
            games.extend(fetched.games.iter().map(|game| game.verify().unwrap()));
            fingerprints.drain(..fetched.answered);
        }
        games
    }

    pub fn todays_score(&mut self, name: &str, now: DateTime<Utc>) -> Option<u64> {
        let standings =
            self.database.standings(self.players[name], dobbar_engine::day::at(now), now);
        standings.unwrap().you.map(|place| place.score)
    }
}
