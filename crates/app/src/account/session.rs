//! Signing in and out. A profile's games belong to one account, its owner, and sync only with that
//! one. The owner changes only if the player agrees, and is stored before any game moves.

use dobbar_player::Owner;
use dobbar_protocol::{Cause, GamesQuestion, RequestError};
use dobbar_sync::{Api, Call, Session};

use super::{
    Acted,
    file::{AccountFile, SignedIn},
};
use crate::{App, Loaded, Profile, Ticket, ticket::Next};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    SignUp,
    Password,
    Code,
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

impl Way {
    fn explain(self, error: RequestError) -> RequestError {
        match (error.cause, self) {
            (Cause::WrongPassword, Self::Password) => Cause::WrongSignIn.into(),
            (Cause::WrongPassword, Self::Code) => Cause::WrongCode.into(),
            // Every version of the server has these routes.
            (Cause::OldServer, _) => Cause::ServerFailed.into(),
            _ => error,
        }
    }
}

impl App {
    /// At launch. The account file and the save are written apart, so they may disagree.
    pub(crate) fn check_owner(&mut self) {
        let AccountFile { version, server, .. } = &self.account.file;
        let (is_version_1, has_server) = (*version == 1, server.is_some());
        match (self.account.owner(), &self.player.owner) {
            _ if self.profile.is_partial => {}
            (Some(account), Some(owner)) if account.id != owner.id => self.forget_session(),
            (Some(account), _) => self.player.owner = Some(account),
            // Version 1 recorded no owner, and a save that is lost takes its owner with it.
            (None, None) if has_server && (is_version_1 || !self.profile.had_save) => {
                self.player.owner = (self.player.count_games() > 0).then(Owner::unknown);
                self.commit_now(self.finally(Ticket::ignored(), |app, ()| {
                    app.write_account();
                    Ok(())
                }));
            }
            (None, _) => {}
        }
        self.sync_after_launch();
    }

    pub(super) fn sign_in(
        &mut self,
        way: Way,
        call: impl FnOnce(&Api) -> Call<Session> + Send + 'static,
        next: Acted,
    ) {
        let api = match self.account.signed_out_api() {
            _ if self.account.is_signed_in() => Err(Cause::NotPossible.into()),
            _ if self.profile.is_partial => Err(Cause::WaitsForSave.into()),
            api => api,
        };
        let api = match api {
            Ok(api) => api,
            Err(error) => return next.call(self, Err(error)),
        };
        self.with_history(self.then(next, move |app, (), next| {
            let call = call(&api);
            let admit = app.then(next, move |app, mut session: Session, next| {
                let code = session.recovery_code.take();
                let next = next.via(|admitted: Result<(), _>| admitted.map(|()| code));
                app.admit(way, Admitted { api, session }, next);
            });
            app.call(call, admit.via(move |it: Result<_, _>| it.map_err(|it| way.explain(it))));
        }));
    }

    fn admit(&mut self, way: Way, admitted: Admitted, next: Next<()>) {
        self.account.pending = None;
        let (games, owner) = (self.player.count_games(), self.player.owner.as_ref());
        let is_empty = games == 0 && self.player.days_played().next().is_none();
        let is_theirs = owner.map_or(way == Way::SignUp, |owner| owner.id == admitted.owner().id);
        if is_empty || is_theirs {
            return self.take_over_device(admitted, next);
        }
        let question = GamesQuestion {
            account: admitted.session.name.clone(),
            games,
            owned: owner.is_some(),
            owner: owner.and_then(|owner| owner.name.clone()),
        };
        self.account.pending = Some(Pending { admitted, question });
        next.call(self, Ok(()));
    }

    pub(super) fn answer_question(&mut self, add_devices_games: bool, next: Next<()>) {
        match self.account.pending.take() {
            None => next.call(self, Err(Cause::NotPossible.into())),
            Some(Pending { admitted, .. }) if add_devices_games => {
                self.take_over_device(admitted, next);
            }
            Some(Pending { admitted, .. }) => self.enter_as_guest(admitted, next),
        }
    }

    fn take_over_device(&mut self, admitted: Admitted, next: Next<()>) {
        self.begin_epoch();
        let guest = Profile::Guest(admitted.owner().id);
        self.player.owner = Some(admitted.owner());
        let begin = self.finally(next, |app, ()| {
            app.begin_session(admitted);
            Ok(())
        });
        // The account may have been a guest here before, and left games that were never sent.
        let absorb = self.then(begin, |app, loaded: Loaded, begin| {
            let guest = loaded.into_player(&mut app.moment);
            app.player.absorb(&guest, &mut app.moment);
            app.commit_now(begin);
        });
        self.commit_now(self.then(absorb, move |app, (), absorb| {
            app.load(guest, true, absorb.via(Ok));
        }));
    }

    fn enter_as_guest(&mut self, admitted: Admitted, next: Next<()>) {
        let guest = Profile::Guest(admitted.owner().id);
        let begin = Ticket::new(|app, switched: Result<(), _>| {
            if switched.is_ok() {
                app.player.owner = Some(admitted.owner());
                app.begin_session(admitted);
            }
            next.call(app, switched);
        });
        self.switch_profile(guest, begin);
    }

    fn begin_session(&mut self, Admitted { api, session }: Admitted) {
        // Any other sign-in that is under way must not go on.
        self.begin_epoch();
        self.account.pending = None;
        let Session { name, token, listed, .. } = session;
        let guest = self.profile.name != Profile::Device;
        // The address is kept, in case a later build has another built in.
        self.account.file.server = Some(api.address().into());
        self.account.file.signed_in = Some(SignedIn { name, token, listed, guest });
        self.write_account();
        self.start_sync();
    }

    pub(super) fn sign_out(&mut self, next: Next<()>) {
        let pending = self.account.pending.take().map(|pending| pending.admitted);
        let api = pending.map(|it| it.api.signed_in(&it.session.token)).or(self.account.api().ok());
        self.end_session(Ticket::new(|app, ended: Result<(), _>| {
            // Offline, the token cannot be revoked, but this device no longer has it.
            if let Some(api) = api.filter(|_| ended.is_ok()) {
                app.call(api.sign_out(), Ticket::ignored());
            }
            next.call(app, ended);
        }));
    }

    /// The games stay, and are nobody's.
    pub(super) fn leave_deleted_account(&mut self, next: Next<()>) {
        self.player.owner = None;
        self.end_session(next);
        if self.profile.name == Profile::Device {
            self.commit_soon();
        }
    }

    /// A guest stays signed in if their games cannot be saved.
    fn end_session(&mut self, next: Next<()>) {
        let forget = Ticket::new(|app, switched: Result<(), _>| {
            match switched {
                Ok(()) => app.forget_session(),
                Err(_) => app.sync_after_launch(),
            }
            next.call(app, switched);
        });
        match self.profile.name {
            Profile::Device => forget.call(self, Ok(())),
            Profile::Guest(_) => self.switch_profile(Profile::Device, forget),
        }
    }

    pub(crate) fn forget_session(&mut self) {
        self.begin_epoch();
        self.account.file.signed_in = None;
        self.write_account();
    }
}
