//! The optional account. Signed out, nothing here makes a connection.

mod file;
mod sync;

use std::{path::Path, sync::Arc};

use dobbar_player::draw;
use dobbar_protocol::{AccountAct, AccountView, Cause, Problem, Standings, SyncState};
use dobbar_sync::{Client, Failure, Reason, Session};
use file::{AccountFile, SignedIn};
use parking_lot::{Condvar, Mutex};

use crate::clock;

pub struct Account {
    file: Mutex<AccountFile>,
    state: Mutex<SyncState>,
    /// There is a reason to sync now.
    due: Mutex<bool>,
    woken: Condvar,
}

fn cause(failure: Failure) -> Cause {
    match failure {
        Failure::BadAddress => Cause::BadAddress,
        Failure::Unreachable => Cause::Offline,
        Failure::Refused(Reason::BadName) => Cause::BadName,
        Failure::Refused(Reason::BadPassword) => Cause::BadPassword,
        Failure::Refused(Reason::NameTaken) => Cause::NameTaken,
        Failure::Refused(Reason::WrongPassword) => Cause::WrongPassword,
        Failure::Refused(Reason::SignedOut) => Cause::SignedOut,
        Failure::Refused(Reason::SlowDown) => Cause::SlowDown,
        Failure::Refused(Reason::FutureDay) => Cause::FutureDate,
        Failure::Refused(_) | Failure::Garbled => Cause::ServerFailed,
    }
}

impl Account {
    pub fn open(folder: &Path) -> Arc<Self> {
        let (file, state) = (Mutex::new(AccountFile::open(folder)), Mutex::new(SyncState::Working));
        Arc::new(Self { file, state, due: Mutex::new(false), woken: Condvar::new() })
    }

    fn client(&self) -> Result<Client, Cause> {
        let file = self.file.lock();
        let client = Client::new(file.server().ok_or(Cause::NoServer)?).map_err(cause)?;
        Ok(match &file.stored.signed_in {
            Some(signed_in) => client.signed_in(&signed_in.token),
            None => client,
        })
    }

    fn call<T>(&self, call: impl FnOnce(&Client) -> Result<T, Failure>) -> Result<T, Cause> {
        call(&self.client()?).map_err(cause).inspect_err(|&cause| {
            // The sync thread is the one that notices a dead token and signs out.
            if cause == Cause::SignedOut {
                self.sync_soon();
            }
        })
    }

    /// Waits for the server, so keep it off the main thread.
    pub fn act(&self, action: AccountAct) -> Result<AccountView, Problem> {
        let mut session = None;
        match action {
            AccountAct::Look => {}
            AccountAct::UseServer(address) => self.use_server(&address)?,
            AccountAct::SignUp { name, password } => {
                session = Some(self.call(|c| c.sign_up(&name, &password))?)
            }
            AccountAct::SignIn { name, password } => {
                session = Some(self.call(|c| c.sign_in(&name, &password))?)
            }
            AccountAct::Recover { name, code, password } => {
                session = Some(self.call(|client| client.recover(&name, &code, &password))?);
            }
            AccountAct::ChangePassword { old, new } => {
                _ = self.call(|c| c.change_password(&old, &new))?
            }
            AccountAct::BeListed(listed) => {
                self.call(|client| client.be_listed(listed))?;
                self.file
                    .lock()
                    .change(|stored| stored.signed_in.iter_mut().for_each(|s| s.listed = listed));
            }
            AccountAct::SyncNow => self.sync_soon(),
            AccountAct::SignOut => {
                let client = self.client();
                self.forget(SyncState::Done);
                // Offline, the token cannot be revoked, but this device no longer has it.
                std::thread::spawn(move || client.map(|client| client.sign_out().is_ok()));
            }
            AccountAct::Delete { password } => {
                self.call(|client| client.delete_account(&password))?;
                self.forget(SyncState::Done);
            }
        }
        let recovery_code = session.and_then(|session| self.begin(session));
        let file = self.file.lock();
        let signed_in = file.stored.signed_in.as_ref();
        Ok(AccountView {
            server: file.server().unwrap_or_default().into(),
            name: signed_in.map(|signed_in| signed_in.name.clone()),
            listed: signed_in.is_some_and(|signed_in| signed_in.listed),
            sync: *self.state.lock(),
            recovery_code,
        })
    }

    fn use_server(&self, address: &str) -> Result<(), Cause> {
        let address = Client::new(address).map_err(cause)?.address().to_owned();
        let mut file = self.file.lock();
        // A token must never go to a server that did not issue it.
        if file.stored.signed_in.is_some() {
            return Err(Cause::NotPossible);
        }
        file.change(|stored| stored.server = Some(address));
        Ok(())
    }

    fn begin(&self, session: Session) -> Option<String> {
        let Session { name, token, listed, recovery_code } = session;
        let mut file = self.file.lock();
        // Pinned, in case a later build has another address built in.
        let server = file.server().map(String::from);
        file.change(|stored| {
            stored.server = server;
            stored.signed_in = Some(SignedIn { name, token, listed, ..SignedIn::default() });
        });
        drop(file);
        self.sync_soon();
        recovery_code
    }

    fn forget(&self, state: SyncState) {
        self.file.lock().change(|stored| stored.signed_in = None);
        *self.state.lock() = state;
    }

    pub fn sync_soon(&self) {
        if self.file.lock().stored.signed_in.is_some() {
            *self.state.lock() = SyncState::Working;
            *self.due.lock() = true;
            self.woken.notify_one();
        }
    }

    pub fn standings(&self) -> Result<Standings, Problem> {
        self.file.lock().stored.signed_in.as_ref().ok_or(Cause::SignedOut)?;
        let standings = self.call(|client| client.standings(clock::moment().today()))?;
        Ok(Standings {
            date: draw::date(standings.date),
            players: standings.players,
            you: standings.you.map(|place| (place.rank, place.score)),
            spread: standings.spread.into_iter().map(|band| (band.from, band.players)).collect(),
            top: standings
                .top
                .into_iter()
                .map(|place| (place.rank, place.name, place.score))
                .collect(),
        })
    }
}
