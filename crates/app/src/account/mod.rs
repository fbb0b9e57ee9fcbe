//! The optional account. Signed out, the core makes no connection unless the player asks.

mod call;
mod claim;
mod file;
mod session;
mod standings;

pub(crate) use call::call;
use call::request_error;
use claim::{Admitted, Claim};
use dobbar_protocol::{AccountAct, AccountView, Answered, Cause, Handles, RequestError, SignIn};
use dobbar_sync::{Api, Call};
use file::{AccountFile, SignedIn};
use serde::de::DeserializeOwned;
use session::{Way, sign_in};
pub(crate) use session::{end_session, note_comparison, note_ended, revoke_session, take_up};

use crate::{Effect, Profile, Storage, core::Core, sync};

pub(crate) struct Account {
    file: AccountFile,
    /// False if the stored file could not be read, and so must be left alone.
    may_write: bool,
    default_server: Option<String>,
    /// A sign-in that waits for the player's answer about their games.
    pending: Option<Admitted>,
}

impl Account {
    pub fn new(default_server: &str) -> Self {
        let default_server = Some(default_server.trim().trim_end_matches('/').to_owned())
            .filter(|it| !it.is_empty());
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

    /// Whose turn it is.
    pub fn current(&self) -> Profile {
        Profile::parse(&self.file.turn).unwrap_or_default()
    }

    /// Of the player on the board.
    fn session(&mut self) -> Option<&mut SignedIn> {
        self.file.sessions.iter_mut().find(|session| session.player == self.file.turn)
    }

    pub fn sign_in(&mut self) -> SignIn {
        match self.session() {
            None => SignIn::Out,
            Some(SignedIn { token: None, .. }) => SignIn::Ended,
            Some(_) => SignIn::In,
        }
    }

    /// Whether a sign-in waits for the player to say whose the games are.
    pub fn is_signing_in(&self) -> bool {
        self.pending.is_some()
    }

    pub fn has_server(&self) -> bool {
        self.server().is_some() || !self.file.sessions.is_empty()
    }

    fn server(&self) -> Option<&str> {
        self.file.server.as_deref().or(self.default_server.as_deref())
    }

    fn signed_out_api(&self) -> Result<Api, RequestError> {
        Api::new(self.server().ok_or(Cause::NoServer)?).map_err(request_error)
    }

    pub fn api(&mut self) -> Result<Api, RequestError> {
        let session = self.session().ok_or(Cause::SignedOut)?;
        let token = session.token.as_ref().ok_or(Cause::SignedOut)?;
        Ok(Api::new(&session.server).map_err(request_error)?.signed_in(token))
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
            AccountAct::GamesAreMine(are_mine) => claim::answer(self, are_mine).await?,
            AccountAct::CancelSignIn => session::cancel(self),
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
            AccountAct::HideName { name, hidden } => standings::hide(self, name, hidden),
            AccountAct::ReportName(name) => {
                ask_server(self, api()?.report(&name)).await?;
                standings::hide(self, name, true);
            }
            AccountAct::SyncNow => sync::everything(self),
            AccountAct::SignOut => session::sign_out(self).await,
            AccountAct::Delete { password } => {
                ask_server(self, api()?.delete_account(&password)).await?;
                session::leave_deleted_account(self).await;
            }
        }
        Ok(view(self, recovery_code))
    }
}

fn view(core: &Core, recovery_code: Option<String>) -> AccountView {
    let (sync, mut account) = (sync::status(core), core.account.get());
    let question = account
        .pending
        .as_ref()
        .and_then(|admitted| Claim::of(&core.player.get(), admitted).question(admitted));
    let (server, sign_in) = (account.server().unwrap_or_default().into(), account.sign_in());
    let (name, listed) = account.session().map(|it| (it.name.clone(), it.listed)).unzip();
    AccountView {
        server,
        name: name.clone().filter(|_| sign_in == SignIn::In),
        listed: listed.unwrap_or(false),
        ended: name.filter(|_| sign_in == SignIn::Ended),
        question,
        sync,
        recovery_code,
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
    core.account.get().file.server = Some(api.address().into());
    write_file(core);
    Ok(())
}

fn set_listed(core: &Core, listed: bool) {
    let was = core.account.get().session().map(|it| std::mem::replace(&mut it.listed, listed));
    if was == Some(!listed) {
        write_file(core);
    }
}

/// On a full disk, what it would have said holds until the app closes.
pub(crate) fn write_file(core: &Core) {
    store_file(core, false);
}

fn store_file(core: &Core, must_replace: bool) {
    let mut account = core.account.get();
    if let (true, Ok(json)) = (account.may_write, account.file.write()) {
        core.emit(Effect::Store(Storage::WriteAccount { json, must_replace }));
    }
}
