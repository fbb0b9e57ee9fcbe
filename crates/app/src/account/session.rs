//! Signing in and out. A player's save says which account is theirs, and the account file has its
//! token. The two are written apart, and a player is signed in only while they agree.

use dobbar_player::OwnAccount;
use dobbar_protocol::{Cause, Event, RequestError, SignIn};
use dobbar_sync::{Api, Differences};

use super::{
    call,
    claim::{self, Admitted},
    file::SignedIn,
    set_listed, store_file, write_file,
};
use crate::{Profile, core::Core, loading, requests::Alone, saving, sync};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way<'a> {
    SignUp,
    Password,
    Code(&'a str),
}

impl Way<'_> {
    fn explain(self, error: RequestError) -> RequestError {
        match (error.cause, self) {
            (Cause::WrongPassword, Self::Password) => Cause::WrongSignIn.into(),
            (Cause::WrongPassword, Self::Code(_)) => Cause::WrongCode.into(),
            // Every version of the server has these routes.
            (Cause::OldServer, _) => Cause::ServerFailed.into(),
            _ => error,
        }
    }
}

/// For the player who has just been loaded.
pub(crate) fn take_up(core: &Core, profile: Profile) {
    cancel(core);
    let (mut account, mut player) = (core.account.get(), core.player.get());
    account.file.turn = profile.to_string();
    let Some(session) = account.session() else { return player.doubt_the_games() };
    let agrees = match (&player.account, &session.id) {
        (Some(own), id) => own.signed_out.is_none() && id.as_ref().is_none_or(|id| *id == own.id),
        // Version 2 named the save's owner, and renaming came later.
        (None, None) => {
            player.identity.renamings > 0
                || player.identity.name.iter().all(|it| *it == session.name)
        }
        (None, Some(_)) => true,
    };
    if agrees {
        // A save that was lost has taken its account with it.
        let known = session.id.clone().map(|id| own_account(id, &session.name));
        player.account = player.account.take().or(known);
        player.identity.name.get_or_insert(session.name.clone());
    } else {
        player.doubt_the_games();
        drop(account);
        end_session(core);
    }
}

fn own_account(id: String, name: &str) -> OwnAccount {
    OwnAccount { id, name: name.into(), signed_out: None, synced: Vec::new() }
}

/// Gives the recovery code, if the server made one.
pub(super) async fn sign_in(
    core: &Core,
    way: Way<'_>,
    name: &str,
    password: &str,
) -> Result<Option<String>, RequestError> {
    if core.account.get().sign_in() == SignIn::In {
        return Err(Cause::NotPossible.into());
    }
    loading::check_whole(core)?;
    let api = core.account.get().signed_out_api()?;
    loading::history(core).await?;
    let request = match way {
        Way::SignUp => api.sign_up(name, password),
        Way::Password => api.sign_in(name, password),
        Way::Code(code) => api.recover(name, code, password),
    };
    let mut session = call(core, request).await.map_err(|error| way.explain(error))?;
    let code = session.recovery_code.take();
    let admitted = match Admitted::new(core, api, session).await {
        Ok(admitted) => claim::begin(core, admitted).await,
        Err(error) => Err(error),
    };
    // The code is never sent again, so no later failure may hide it.
    if code.is_some() { Ok(code) } else { admitted.map(|()| None) }
}

/// All of the player's games are this account's from now on.
pub(super) async fn begin_session(
    core: &Core,
    admitted: Admitted,
    _: &Alone,
) -> Result<(), RequestError> {
    let Admitted { id, api, session, .. } = admitted;
    let before = {
        let mut player = core.player.get();
        let same = player.account.as_ref().filter(|own| own.id == id);
        let synced = same.map(|own| own.synced.clone()).unwrap_or_default();
        player.account.replace(OwnAccount { synced, ..own_account(id.clone(), &session.name) })
    };
    if let Err(error) = saving::saved(core).await {
        core.player.get().account = before;
        return Err(error);
    }
    let identity = &mut core.player.get().identity;
    if identity.renamings == 0 {
        identity.name = Some(session.name.clone());
    }
    let mut account = core.account.get();
    let (player, server) = (account.file.turn.clone(), api.address().to_owned());
    let (name, token, listed) = (session.name, Some(session.token), session.listed);
    account.file.sessions.retain(|other| other.player != player);
    // The address is kept, in case a later build has another built in.
    account.file.server = Some(server.clone());
    account.file.sessions.push(SignedIn { player, server, id: Some(id), name, token, listed });
    drop(account);
    write_file(core);
    saving::soon(core);
    sync::at_once(core);
    core.tell(Event::View);
    Ok(())
}

pub(super) fn cancel(core: &Core) {
    if let Some(admitted) = core.account.get().pending.take() {
        revoke(core, admitted.api);
        core.tell(Event::View);
    }
}

/// Offline, the token cannot be revoked, but this device no longer has it.
fn revoke(core: &Core, api: Api) {
    core.spawn(async move |core| _ = call(&core, api.sign_out()).await).detach();
}

/// It cannot fail. If the bookmark is not stored, the next sign-in asks about more games.
pub(super) async fn sign_out(core: &Core) {
    let _alone = Alone::begin(core);
    cancel(core);
    let is_whole = loading::check_whole(core).is_ok() && loading::history(core).await.is_ok();
    {
        let player = &mut *core.player.get();
        if let Some(own) = player.account.as_mut().filter(|_| is_whole) {
            own.signed_out.get_or_insert_with(|| player.games.bookmark());
        }
        player.doubt_the_games();
    }
    let _ = saving::saved(core).await;
    end_session(core);
}

/// The games stay with the player.
pub(super) async fn leave_deleted_account(core: &Core) {
    let _alone = Alone::begin(core);
    note_ended(core);
    core.player.get().account = None;
    end_session(core);
    let _ = saving::saved(core).await;
}

pub(crate) fn revoke_session(core: &Core) {
    let api = core.account.get().api();
    api.into_iter().for_each(|api| revoke(core, api));
}

pub(crate) fn end_session(core: &Core) {
    let revoke = *core.revoke.get();
    revoke.into_iter().for_each(|revoke| revoke(core));
    let mut account = core.account.get();
    let (turn, count) = (account.file.turn.clone(), account.file.sessions.len());
    account.file.sessions.retain(|session| session.player != turn);
    if account.file.sessions.len() < count {
        drop(account);
        store_file(core, true);
        core.tell(Event::View);
    }
}

/// The server no longer takes the token. The player has not signed out, so their games are still
/// the account's.
pub(crate) fn note_ended(core: &Core) {
    core.account.get().session().and_then(|session| session.token.take());
    write_file(core);
    core.tell(Event::View);
}

pub(crate) fn note_comparison(core: &Core, differences: &Differences) {
    set_listed(core, differences.listed);
    let mut account = core.account.get();
    if let (Some(session @ SignedIn { id: None, .. }), Some(id)) =
        (account.session(), &differences.id)
    {
        session.id = Some(id.clone());
        core.player.get().account = Some(own_account(id.clone(), &session.name));
        drop(account);
        write_file(core);
        saving::soon(core);
    }
}
