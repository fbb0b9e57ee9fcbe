//! Signing up, in and out, and managing an account.

use std::net::IpAddr;

use axum::{Json, extract::State};
use dobbar_sync::{
    Credentials, Done, Listing, Password, PasswordChange, Reason, Recovery, RecoveryCode, Report,
    Session,
};
use rusqlite::Connection;

use super::{
    Server, Shared,
    extract::{Address, Body, SignedIn},
};
use crate::{
    error::Result,
    names::{self, Name},
    passwords,
    rates::Rate,
    secrets::{self, code_digest},
    store::{
        moderation,
        players::{self, Player},
    },
};

enum Proof<'a> {
    Password(&'a str),
    Code(&'a str),
}

impl Server {
    /// Checks a secret. Only wrong ones count against the name.
    async fn prove(&self, name_key: &str, proof: Proof<'_>, from: IpAddr) -> Result<Player> {
        self.rates.spend(Rate::Attempts(from), 1)?;
        let player = self.store.read(|database| players::named(database, name_key))?;
        let player = player.ok_or(Reason::WrongPassword)?;
        let guesses = [Rate::Guesses(name_key.into(), from), Rate::AllGuesses(name_key.into())];
        guesses.iter().try_for_each(|rate| self.rates.spend(rate.clone(), 1))?;
        match proof {
            Proof::Password(password) => passwords::check(password, &player.password).await?,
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
        admit: impl FnOnce(&Connection) -> Result<Player> + Send + 'static,
    ) -> Result<Json<Session>> {
        let token = secrets::new_token()?;
        let digest = secrets::digest(&token);
        let issue = move |database: &Connection| {
            let player = admit(database)?;
            players::issue(database, player.id, digest).map(|()| player)
        };
        let Player { account_id, name, listed, .. } = self.store.write(issue).await?;
        Ok(Json(Session { id: Some(account_id), name, token, listed, recovery_code }))
    }

    async fn done(
        &self,
        change: impl FnOnce(&Connection) -> Result<()> + Send + 'static,
    ) -> Result<Json<Done>> {
        self.store.write(change).await.map(|()| Json(Done {}))
    }
}

pub async fn sign_up(
    State(server): Shared,
    Address(from): Address,
    Body(given): Body<Credentials>,
) -> Result<Json<Session>> {
    let name = Name::new(&given.name)?;
    server.rates.spend(Rate::SignUps(from), 1)?;
    let (password, code) = (passwords::hash(&given.password).await?, secrets::new_recovery_code()?);
    let recovery = code_digest(&code);
    server
        .session(Some(code), move |database| players::create(database, &name, &password, recovery))
        .await
}

pub async fn sign_in(
    State(server): Shared,
    Address(from): Address,
    Body(given): Body<Credentials>,
) -> Result<Json<Session>> {
    let player =
        server.prove(&names::key(&given.name), Proof::Password(&given.password), from).await?;
    server
        .session(None, move |database| players::check_unchanged(database, &player).map(|()| player))
        .await
}

pub async fn recover(
    State(server): Shared,
    Address(from): Address,
    Body(given): Body<Recovery>,
) -> Result<Json<Session>> {
    let player = server.prove(&names::key(&given.name), Proof::Code(&given.code), from).await?;
    let (password, code) = (passwords::hash(&given.password).await?, secrets::new_recovery_code()?);
    let recovery = code_digest(&code);
    let reset = move |database: &Connection| {
        players::check_unchanged(database, &player)?;
        players::set_secrets(database, player.id, (&password, recovery), [0; 32]).map(|()| player)
    };
    server.session(Some(code), reset).await
}

pub async fn sign_out(State(server): Shared, SignedIn(_, token): SignedIn) -> Result<Json<Done>> {
    server.done(move |database| players::revoke(database, token)).await
}

pub async fn change_password(
    State(server): Shared,
    Address(from): Address,
    SignedIn(player, token): SignedIn,
    Body(given): Body<PasswordChange>,
) -> Result<Json<Done>> {
    let player = server.prove(&player.name_key, Proof::Password(&given.old), from).await?;
    let password = passwords::hash(&given.new).await?;
    let change = move |database: &Connection| {
        players::check_unchanged(database, &player)?;
        players::set_secrets(database, player.id, (&password, player.recovery), token)
    };
    server.done(change).await
}

pub async fn new_recovery_code(
    State(server): Shared,
    Address(from): Address,
    SignedIn(player, _): SignedIn,
    Body(given): Body<Password>,
) -> Result<Json<RecoveryCode>> {
    let player = server.prove(&player.name_key, Proof::Password(&given.password), from).await?;
    let recovery_code = secrets::new_recovery_code()?;
    let recovery = code_digest(&recovery_code);
    let replace = move |database: &Connection| {
        players::check_unchanged(database, &player)?;
        players::set_recovery(database, player.id, recovery)
    };
    server.store.write(replace).await?;
    Ok(Json(RecoveryCode { recovery_code }))
}

pub async fn be_listed(
    State(server): Shared,
    SignedIn(player, _): SignedIn,
    Body(given): Body<Listing>,
) -> Result<Json<Done>> {
    server.done(move |database| moderation::set_listed(database, player.id, given.listed)).await
}

pub async fn report(
    State(server): Shared,
    SignedIn(player, _): SignedIn,
    Body(given): Body<Report>,
) -> Result<Json<Done>> {
    let name_key = names::key(&given.name);
    server.done(move |database| moderation::report(database, player.id, &name_key)).await
}

pub async fn delete(
    State(server): Shared,
    Address(from): Address,
    SignedIn(player, _): SignedIn,
    Body(given): Body<Password>,
) -> Result<Json<Done>> {
    let player = server.prove(&player.name_key, Proof::Password(&given.password), from).await?;
    server.done(move |database| players::delete(database, player.id)).await
}
