//! The optional account. Signed out, the core makes no connection unless the player asks.

mod call;
mod file;
mod session;

use call::request_error;
use dobbar_player::{Owner, to_view};
use dobbar_protocol::{
    AccountAct, AccountView, AskStandings, Cause, Handles, RequestError, Responder, Standings,
};
use dobbar_sync::{Api, Call, RecoveryCode};
use file::AccountFile;
use serde::de::DeserializeOwned;
use session::{Pending, Way};

use crate::{App, Effect, Profile, Storage, Ticket, ticket::Next};

pub(crate) struct Account {
    file: AccountFile,
    /// False if the stored file could not be read, and so must be left alone.
    may_write: bool,
    default_server: Option<String>,
    /// A sign-in that waits for the player's answer about the device's games.
    pending: Option<Pending>,
}

/// The end of an action, with the recovery code if it made one.
type Acted = Next<Option<String>>;

impl Account {
    pub fn new(default_server: &str) -> Self {
        // Spelt as a session will spell it, because an account is known by its server's address.
        let default_server = Api::new(default_server).ok().map(|api| api.address().into());
        Self { file: AccountFile::default(), may_write: true, default_server, pending: None }
    }

    pub fn open(&mut self, stored: Result<Option<Vec<u8>>, String>) {
        match stored.and_then(|json| json.map(|json| AccountFile::read(&json)).transpose()) {
            Ok(file) => self.file = file.unwrap_or_default(),
            Err(why) => {
                log::error!("cannot read the account file: {why}");
                self.may_write = false;
            }
        }
    }

    pub fn is_signed_in(&self) -> bool {
        self.file.signed_in.is_some()
    }

    fn server(&self) -> Option<&str> {
        self.file.server.as_deref().or(self.default_server.as_deref())
    }

    fn owner(&self) -> Option<Owner> {
        Some(Owner::new(self.server()?, &self.file.signed_in.as_ref()?.name))
    }

    pub fn profile(&self) -> Profile {
        let is_guest = self.file.signed_in.as_ref().is_some_and(|signed_in| signed_in.guest);
        self.owner().filter(|_| is_guest).map_or(Profile::Device, |owner| Profile::Guest(owner.id))
    }

    fn signed_out_api(&self) -> Result<Api, RequestError> {
        Api::new(self.server().ok_or(Cause::NoServer)?).map_err(request_error)
    }

    pub fn api(&self) -> Result<Api, RequestError> {
        let signed_in = self.file.signed_in.as_ref().ok_or(Cause::SignedOut)?;
        Ok(self.signed_out_api()?.signed_in(&signed_in.token))
    }
}

impl Handles<AccountAct> for App {
    fn handle(&mut self, act: AccountAct, responder: Responder<AccountAct>) {
        let next: Acted = Ticket::new(|app, code: Result<_, _>| {
            let view = code.map(|recovery_code| app.account_view(recovery_code));
            app.reply(responder, view);
        });
        match act {
            AccountAct::Refresh => next.call(self, Ok(None)),
            AccountAct::UseServer(address) => {
                let used = self.use_server(&address);
                next.call(self, used.map(|()| None));
            }
            AccountAct::SignUp { name, password } => {
                self.sign_in(Way::SignUp, move |api| api.sign_up(&name, &password), next);
            }
            AccountAct::SignIn { name, password } => {
                self.sign_in(Way::Password, move |api| api.sign_in(&name, &password), next);
            }
            AccountAct::Recover { name, code, password } => {
                self.sign_in(Way::Code, move |api| api.recover(&name, &code, &password), next);
            }
            AccountAct::AddDevicesGames(add) => self.answer_question(add, no_code(next)),
            AccountAct::ChangePassword { old, new } => {
                self.ask_server(|api| api.change_password(&old, &new), no_code(next));
            }
            AccountAct::NewRecoveryCode { password } => {
                let next = next.via(|it: Result<RecoveryCode, _>| Ok(Some(it?.recovery_code)));
                self.ask_server(|api| api.new_recovery_code(&password), next);
            }
            AccountAct::BeListed(listed) => {
                let keep = self.finally(next, move |app, _| {
                    app.set_listed(listed);
                    Ok(None)
                });
                self.ask_server(|api| api.be_listed(listed), keep);
            }
            AccountAct::SyncNow => {
                self.sync_everything();
                next.call(self, Ok(None));
            }
            AccountAct::SignOut => self.sign_out(no_code(next)),
            AccountAct::Delete { password } => {
                let leave =
                    self.then(no_code(next), |app, _, next| app.leave_deleted_account(next));
                self.ask_server(|api| api.delete_account(&password), leave);
            }
        }
    }
}

fn no_code<T: Send + 'static>(next: Acted) -> Next<T> {
    next.via(|result: Result<T, _>| result.map(|_| None))
}

impl Handles<AskStandings> for App {
    fn handle(&mut self, _: AskStandings, responder: Responder<AskStandings>) {
        let next = self.finally(responder.into(), |_, it: dobbar_sync::Standings| {
            Ok(Standings {
                date: to_view::date(it.date),
                players: it.players,
                you: it.you.map(|place| (place.rank, place.score)),
                spread: it.spread.into_iter().map(|band| (band.from, band.players)).collect(),
                top: it.top.into_iter().map(|at| (at.rank, at.name, at.score)).collect(),
            })
        });
        let today = self.moment.today();
        self.ask_server(|api| api.standings(today), next);
    }
}

impl App {
    fn account_view(&self, recovery_code: Option<String>) -> AccountView {
        let signed_in = self.account.file.signed_in.as_ref();
        AccountView {
            server: self.account.server().unwrap_or_default().into(),
            name: signed_in.map(|signed_in| signed_in.name.clone()),
            listed: signed_in.is_some_and(|signed_in| signed_in.listed),
            guest: signed_in.is_some_and(|signed_in| signed_in.guest),
            question: self.account.pending.as_ref().map(|pending| pending.question.clone()),
            sync: self.sync_status(),
            recovery_code,
        }
    }

    /// For what the player asks while signed in.
    fn ask_server<T: DeserializeOwned + Send + 'static>(
        &mut self,
        call: impl FnOnce(&Api) -> Call<T>,
        next: Next<T>,
    ) {
        let next = Ticket::new(|app, answer: Result<T, RequestError>| {
            // Sync is what notices a revoked token and signs out.
            if answer.as_ref().is_err_and(|error| error.cause == Cause::SignedOut) {
                app.start_sync();
            }
            next.call(app, answer);
        });
        match self.account.api() {
            Ok(api) => self.call(call(&api), next),
            Err(error) => next.call(self, Err(error)),
        }
    }

    fn use_server(&mut self, address: &str) -> Result<(), RequestError> {
        let api = Api::new(address).map_err(request_error)?;
        // A token must never go to a server that did not issue it.
        if self.account.is_signed_in() {
            return Err(Cause::NotPossible.into());
        }
        self.account.file.server = Some(api.address().into());
        self.write_account();
        Ok(())
    }

    pub(crate) fn set_listed(&mut self, listed: bool) {
        let signed_in = self.account.file.signed_in.as_mut();
        if let Some(signed_in) = signed_in.filter(|signed_in| signed_in.listed != listed) {
            signed_in.listed = listed;
            self.write_account();
        }
    }

    fn write_account(&mut self) {
        self.account.file.version = file::VERSION;
        if let (true, Ok(json)) = (self.account.may_write, serde_json::to_vec(&self.account.file)) {
            // On a full disk the account works until the app closes, but signing out must last.
            let must_replace = !self.account.is_signed_in();
            self.emit(Effect::Store(Storage::WriteAccount { json, must_replace }));
        }
    }
}
