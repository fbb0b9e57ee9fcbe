//! The optional account. Signed out, the core makes no connection unless the player asks.

mod call;
mod file;
mod session;

use std::mem::replace;

pub(crate) use call::call;
use call::request_error;
use dobbar_player::Owner;
use dobbar_protocol::{
    AccountAct, AccountView, Answered, AskStandings, Cause, Handles, RequestError, Standings,
};
use dobbar_sync::{Api, Call};
use dobbar_views::to_view;
use file::AccountFile;
use serde::de::DeserializeOwned;
use session::{Pending, Way, sign_in};
pub(crate) use session::{check_owner, forget_session};

use crate::{Effect, Profile, Storage, core::Core, sync};

pub(crate) struct Account {
    file: AccountFile,
    /// False if the stored file could not be read, and so must be left alone.
    may_write: bool,
    default_server: Option<String>,
    /// A sign-in that waits for the player's answer about the device's games.
    pending: Option<Pending>,
}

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

impl Handles<AccountAct> for Core {
    async fn handle(&self, act: AccountAct) -> Answered<AccountAct> {
        let api = || self.account.get().api();
        let mut recovery_code = None;
        match act {
            AccountAct::Refresh => {}
            AccountAct::UseServer(address) => use_server(self, &address)?,
            AccountAct::SignUp { name, password } => {
                recovery_code = sign_in(self, Way::SignUp, &name, &password).await?;
            }
            AccountAct::SignIn { name, password } => {
                recovery_code = sign_in(self, Way::Password, &name, &password).await?;
            }
            AccountAct::Recover { name, code, password } => {
                recovery_code = sign_in(self, Way::Code(&code), &name, &password).await?;
            }
            AccountAct::AddDevicesGames(add) => session::answer_question(self, add).await?,
            AccountAct::ChangePassword { old, new } => {
                ask_server(self, api()?.change_password(&old, &new)).await?;
            }
            AccountAct::NewRecoveryCode { password } => {
                let made = ask_server(self, api()?.new_recovery_code(&password)).await?;
                recovery_code = Some(made.recovery_code);
            }
            AccountAct::BeListed(listed) => {
                ask_server(self, api()?.be_listed(listed)).await?;
                set_listed(self, listed);
            }
            AccountAct::SyncNow => sync::everything(self),
            AccountAct::SignOut => session::sign_out(self).await?,
            AccountAct::Delete { password } => {
                ask_server(self, api()?.delete_account(&password)).await?;
                session::leave_deleted_account(self).await?;
            }
        }
        let (sync, account) = (sync::status(self), self.account.get());
        let signed_in = account.file.signed_in.as_ref();
        Ok(AccountView {
            server: account.server().unwrap_or_default().into(),
            name: signed_in.map(|signed_in| signed_in.name.clone()),
            listed: signed_in.is_some_and(|signed_in| signed_in.listed),
            guest: signed_in.is_some_and(|signed_in| signed_in.guest),
            question: account.pending.as_ref().map(|pending| pending.question.clone()),
            sync,
            recovery_code,
        })
    }
}

impl Handles<AskStandings> for Core {
    async fn handle(&self, _: AskStandings) -> Answered<AskStandings> {
        let api = self.account.get().api()?;
        let it = ask_server(self, api.standings(self.today())).await?;
        Ok(Standings {
            date: to_view::date(it.date),
            players: it.players,
            you: it.you.map(|place| (place.rank, place.score)),
            spread: it.spread.into_iter().map(|band| (band.from, band.players)).collect(),
            top: it.top.into_iter().map(|at| (at.rank, at.name, at.score)).collect(),
        })
    }
}

/// For what the player asks while signed in.
async fn ask_server<T: DeserializeOwned>(core: &Core, request: Call<T>) -> Result<T, RequestError> {
    let answer = call(core, request).await;
    // Sync is what notices a revoked token and signs out.
    if answer.as_ref().is_err_and(|error| error.cause == Cause::SignedOut) {
        sync::at_once(core);
    }
    answer
}

fn use_server(core: &Core, address: &str) -> Result<(), RequestError> {
    let api = Api::new(address).map_err(request_error)?;
    // A token must never go to a server that did not issue it.
    if core.account.get().is_signed_in() {
        return Err(Cause::NotPossible.into());
    }
    core.account.get().file.server = Some(api.address().into());
    write_file(core);
    Ok(())
}

pub(crate) fn set_listed(core: &Core, listed: bool) {
    let was =
        (core.account.get().file.signed_in.as_mut()).map(|it| replace(&mut it.listed, listed));
    if was == Some(!listed) {
        write_file(core);
    }
}

pub(crate) fn write_file(core: &Core) {
    let mut account = core.account.get();
    account.file.version = file::VERSION;
    if let (true, Ok(json)) = (account.may_write, serde_json::to_vec(&account.file)) {
        // On a full disk the account works until the app closes, but signing out must last.
        let must_replace = !account.is_signed_in();
        core.emit(Effect::Store(Storage::WriteAccount { json, must_replace }));
    }
}
