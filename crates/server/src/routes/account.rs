//! Signing up, in and out, and managing an account.

use std::net::IpAddr;

use axum::{Json, extract::State};
use dobbar_sync::{
    Credentials, Done, Listing, Password, PasswordChange, Reason, Recovery, Session,
};
use rusqlite::Connection;

use super::{Address, Body, Server, Shared, SignedIn};
use crate::{
    names::Name,
    rates::Rate,
    refusal::Outcome,
    secrets::{self, check_password, code_digest, hash_password},
    store::players::{self, Player},
};

enum Proof<'a> {
    Password(&'a str),
    Code(&'a str),
}

impl Server {
    /// Checks a secret. Only wrong ones count against the name.
    async fn prove(&self, name_key: &str, proof: Proof<'_>, from: IpAddr) -> Outcome<Player> {
        self.rates.spend(Rate::Attempts(from), 1)?;
        let player = self.store.read(|database| players::named(database, name_key))?;
        let guesses = [Rate::Guesses(name_key.into(), from), Rate::AllGuesses(name_key.into())];
        guesses.iter().try_for_each(|rate| self.rates.spend(rate.clone(), 1))?;
        match proof {
            Proof::Password(password) => check_password(password, &player.password).await?,
            Proof::Code(code) if code_digest(code) == player.recovery => {}
            Proof::Code(_) => return Err(Reason::WrongPassword.into()),
        }
        guesses.iter().for_each(|rate| self.rates.refund(rate));
        Ok(player)
    }

    /// Issues a token to the player that `admit` gives, in the same write.
    async fn session(
        &self,
        recovery_code: Option<String>,
        admit: impl FnOnce(&Connection) -> Outcome<Player> + Send + 'static,
    ) -> Outcome<Json<Session>> {
        let token = secrets::new_token()?;
        let digest = secrets::digest(&token);
        let issue = move |database: &Connection| {
            let player = admit(database)?;
            players::issue(database, player.id, digest).map(|()| player)
        };
        let Player { name, listed, .. } = self.store.write(issue).await?;
        Ok(Json(Session { name, token, listed, recovery_code }))
    }

    async fn done(
        &self,
        change: impl FnOnce(&Connection) -> Outcome<()> + Send + 'static,
    ) -> Outcome<Json<Done>> {
        self.store.write(change).await.map(|()| Json(Done {}))
    }
}

fn known_name(typed: &str) -> Outcome<String> {
    Ok(Name::new(typed).map_err(|_| Reason::WrongPassword)?.key)
}

pub async fn sign_up(
    State(server): Shared,
    Address(from): Address,
    Body(given): Body<Credentials>,
) -> Outcome<Json<Session>> {
    let name = Name::new(&given.name)?;
    server.rates.spend(Rate::SignUps(from), 1)?;
    let (password, code) = (hash_password(&given.password).await?, secrets::new_recovery_code()?);
    let recovery = code_digest(&code);
    server
        .session(Some(code), move |database| players::create(database, &name, &password, recovery))
        .await
}

pub async fn sign_in(
    State(server): Shared,
    Address(from): Address,
    Body(given): Body<Credentials>,
) -> Outcome<Json<Session>> {
    let player =
        server.prove(&known_name(&given.name)?, Proof::Password(&given.password), from).await?;
    server
        .session(None, move |database| players::still_as(database, &player).map(|()| player))
        .await
}

pub async fn recover(
    State(server): Shared,
    Address(from): Address,
    Body(given): Body<Recovery>,
) -> Outcome<Json<Session>> {
    let player = server.prove(&known_name(&given.name)?, Proof::Code(&given.code), from).await?;
    let (password, code) = (hash_password(&given.password).await?, secrets::new_recovery_code()?);
    let recovery = code_digest(&code);
    let reset = move |database: &Connection| {
        players::still_as(database, &player)?;
        players::set_secrets(database, player.id, (&password, recovery), [0; 32]).map(|()| player)
    };
    server.session(Some(code), reset).await
}

pub async fn sign_out(State(server): Shared, SignedIn(_, token): SignedIn) -> Outcome<Json<Done>> {
    server.done(move |database| players::revoke(database, token)).await
}

pub async fn change_password(
    State(server): Shared,
    Address(from): Address,
    SignedIn(player, token): SignedIn,
    Body(given): Body<PasswordChange>,
) -> Outcome<Json<Done>> {
    let player = server.prove(&player.name_key, Proof::Password(&given.old), from).await?;
    let password = hash_password(&given.new).await?;
    let change = move |database: &Connection| {
        players::still_as(database, &player)?;
        players::set_secrets(database, player.id, (&password, player.recovery), token)
    };
    server.done(change).await
}

pub async fn be_listed(
    State(server): Shared,
    SignedIn(player, _): SignedIn,
    Body(given): Body<Listing>,
) -> Outcome<Json<Done>> {
    server.done(move |database| players::set_listed(database, player.id, given.listed)).await
}

pub async fn delete(
    State(server): Shared,
    Address(from): Address,
    SignedIn(player, _): SignedIn,
    Body(given): Body<Password>,
) -> Outcome<Json<Done>> {
    let player = server.prove(&player.name_key, Proof::Password(&given.password), from).await?;
    server.done(move |database| players::delete(database, player.id)).await
}
