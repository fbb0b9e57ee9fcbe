//! Signing in and out. A profile's games belong to one account, its owner, and sync only with that
//! one. The owner changes only if the player agrees, and is stored before any game moves.

use dobbar_player::Owner;
use dobbar_protocol::{Cause, Event, GamesQuestion, RequestError};
use dobbar_sync::{Api, Session};

use super::{call, file::SignedIn, write_file};
use crate::{Profile, core::Core, loading, requests::Alone, saving, sync};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way<'a> {
    SignUp,
    Password,
    Code(&'a str),
}

/// The server has let the player in, and the device has not yet.
struct Admitted {
    api: Api,
    session: Session,
}

pub(super) struct Pending {
    admitted: Admitted,
    pub question: GamesQuestion,
}

impl Admitted {
    fn owner(&self) -> Owner {
        Owner::new(self.api.address(), &self.session.name)
    }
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

/// At launch, since the account file and the save are written apart and may disagree. True if the
/// games have been given an owner that has to be stored before the account file is.
pub(crate) fn check_owner(core: &Core) -> bool {
    let (mut player, profile) = (core.player.get(), core.profile.get());
    let (signed_in, is_version_1, has_server) = {
        let account = core.account.get();
        (account.owner(), account.file.version == 1, account.file.server.is_some())
    };
    match (signed_in, &player.owner) {
        _ if profile.is_partial => {}
        (Some(account), Some(owner)) if account.id != owner.id => forget_session(core),
        (Some(account), _) => player.owner = Some(account),
        // Version 1 recorded no owner, and a save that is lost takes its owner with it.
        (None, None) if has_server && (is_version_1 || !profile.had_save) => {
            player.owner = (player.games.count_games() > 0).then(Owner::unknown);
            return true;
        }
        (None, _) => {}
    }
    false
}

/// Gives the recovery code, if the server made one.
pub(super) async fn sign_in(
    core: &Core,
    way: Way<'_>,
    name: &str,
    password: &str,
) -> Result<Option<String>, RequestError> {
    if core.account.get().is_signed_in() {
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
    let (code, admitted) = (session.recovery_code.take(), Admitted { api, session });
    match question(core, way, &admitted) {
        Some(question) => core.account.get().pending = Some(Pending { admitted, question }),
        None => take_over_device(core, admitted).await?,
    }
    Ok(code)
}

/// None if the device has no games, or they are this account's.
fn question(core: &Core, way: Way<'_>, admitted: &Admitted) -> Option<GamesQuestion> {
    let player = core.player.get();
    let (games, owner) = (player.games.count_games(), player.owner.as_ref());
    let is_empty = games == 0 && player.games.days_played().iter().next().is_none();
    let is_theirs = owner.map_or(way == Way::SignUp, |owner| owner.id == admitted.owner().id);
    (!is_empty && !is_theirs).then(|| GamesQuestion {
        account: admitted.session.name.clone(),
        games,
        owned: owner.is_some(),
        owner: owner.and_then(|owner| owner.name.clone()),
    })
}

pub(super) async fn answer_question(core: &Core, add_games: bool) -> Result<(), RequestError> {
    let Pending { admitted, .. } = core.account.get().pending.take().ok_or(Cause::NotPossible)?;
    if add_games {
        return take_over_device(core, admitted).await;
    }
    let alone = Alone::begin(core);
    loading::switch_profile(core, Profile::Guest(admitted.owner().id), &alone).await?;
    core.player.get().owner = Some(admitted.owner());
    begin_session(core, admitted);
    Ok(())
}

async fn take_over_device(core: &Core, admitted: Admitted) -> Result<(), RequestError> {
    let _alone = Alone::begin(core);
    core.account.get().pending = None;
    core.player.get().owner = Some(admitted.owner());
    saving::saved(core).await?;
    // The account may have been a guest here before, and left games that were never sent.
    let guest = loading::load(core, Profile::Guest(admitted.owner().id), true).await;
    let guest = guest.into_player(&mut core.moment.get());
    core.player.get().absorb(&guest, &mut core.moment.get());
    core.tell(Event::Games);
    saving::saved(core).await?;
    begin_session(core, admitted);
    Ok(())
}

fn begin_session(core: &Core, Admitted { api, session }: Admitted) {
    let Session { name, token, listed, .. } = session;
    let guest = core.profile.get().name != Profile::Device;
    // The address is kept, in case a later build has another built in.
    core.account.get().file.server = Some(api.address().into());
    core.account.get().file.signed_in = Some(SignedIn { name, token, listed, guest });
    write_file(core);
    sync::at_once(core);
}

pub(super) async fn sign_out(core: &Core) -> Result<(), RequestError> {
    let pending = core.account.get().pending.take().map(|pending| pending.admitted);
    let api =
        pending.map(|it| it.api.signed_in(&it.session.token)).or(core.account.get().api().ok());
    end_session(core).await?;
    // Offline, the token cannot be revoked, but this device no longer has it.
    if let Some(api) = api {
        core.spawn(async move |core| _ = call(&core, api.sign_out()).await).detach();
    }
    Ok(())
}

/// The games stay, and are nobody's.
pub(super) async fn leave_deleted_account(core: &Core) -> Result<(), RequestError> {
    core.player.get().owner = None;
    saving::soon(core);
    end_session(core).await
}

/// A guest stays signed in if their games cannot be saved.
async fn end_session(core: &Core) -> Result<(), RequestError> {
    let alone = Alone::begin(core);
    if core.profile.get().name != Profile::Device {
        loading::switch_profile(core, Profile::Device, &alone).await?;
    }
    forget_session(core);
    Ok(())
}

pub(crate) fn forget_session(core: &Core) {
    core.account.get().file.signed_in = None;
    write_file(core);
}
