//! The core: it answers requests, saves, syncs and runs the coach's jobs. It has no I/O, thread or
//! clock. A shell gives it each [`Input`] with the time, and carries out the [`Effect`]s that come
//! back. Internal.
//!
//! ```
//! use dobbar_app::{Addresses, App, Effect, Moment, Storage};
//!
//! let moment = Moment::new(chrono::DateTime::UNIX_EPOCH, [0; 32]);
//! let (_app, effects) = App::start(Addresses::default(), moment);
//! assert!(matches!(effects[..], [Effect::Store(Storage::ReadAccount(_))]));
//! ```

mod account;
mod coaching;
mod effect;
mod loading;
mod requests;
mod saving;
mod storage;
mod sync;
mod ticket;

pub use coaching::{CoachAnswer, CoachJob, Judgement};
pub use dobbar_player::{
    Moment,
    backup::{FIRST_BYTES, is_too_large},
};
use dobbar_player::{Player, backup::Backup};
use dobbar_protocol::{AnyRequest, RequestId};
pub use effect::{Contents, Device, Effect, Input, Message, Picked, Work};
pub use storage::{Commit, Committed, Loaded, Profile, Storage};
pub use ticket::{Done, Ticket};

/// Either may be empty.
#[derive(Default, Clone, Copy)]
pub struct Addresses<'a> {
    /// The account's server, until the player names another.
    pub server: &'a str,
    /// Where the browser's app is, which links lead to.
    pub site: &'a str,
}

pub struct App {
    site: Option<String>,
    /// Waits for the page, which may not have loaded yet.
    link: Option<String>,
    player: Player,
    /// Of the input that is being handled.
    moment: Moment,
    effects: Vec<Effect>,
    /// Requests wait here while the player's games are being loaded.
    queued: Option<Vec<(RequestId, AnyRequest)>>,
    /// Goes up when the account changes. Whatever was begun before then is stopped.
    epoch: u64,

    profile: loading::OpenProfile,
    saving: saving::Saving,
    account: account::Account,
    sync: sync::Sync,
    coaching: coaching::Coaching,
    watched: requests::WatchedGames,
    /// Another account's, kept until the player says whether to go on.
    refused_backup: Option<Backup>,
    picked_file: Option<std::sync::Arc<String>>,
    several: requests::SeveralFound,
}

impl App {
    pub fn start(Addresses { server, site }: Addresses, mut moment: Moment) -> (Self, Vec<Effect>) {
        let mut app = Self {
            site: (!site.is_empty()).then(|| format!("{}/", site.trim_end_matches('/'))),
            link: None,
            player: Player::new(&mut moment),
            moment,
            effects: Vec::new(),
            queued: Some(Vec::new()),
            epoch: 0,
            profile: Default::default(),
            saving: Default::default(),
            account: account::Account::new(server),
            sync: Default::default(),
            coaching: Default::default(),
            watched: Default::default(),
            refused_backup: None,
            picked_file: None,
            several: Default::default(),
        };
        app.launch();
        let effects = std::mem::take(&mut app.effects);
        (app, effects)
    }

    pub fn handle(&mut self, input: Input, moment: Moment) -> Vec<Effect> {
        self.moment = moment;
        match input {
            Input::Request(id, request) => self.receive(id, request),
            Input::Done(done) => done.deliver(self),
            Input::Link(address) => {
                self.link = Some(address);
                self.emit(Effect::Changed);
            }
            Input::Suspend | Input::Resume if self.queued.is_some() => {}
            Input::Suspend => self.suspend(),
            Input::Resume => {
                self.start_sync();
                self.emit(Effect::Changed);
            }
        }
        std::mem::take(&mut self.effects)
    }

    fn receive(&mut self, id: RequestId, request: AnyRequest) {
        match &mut self.queued {
            Some(queued) => queued.push((id, request)),
            None => request.dispatch(id, self),
        }
    }

    fn suspend(&mut self) {
        self.commit_now(Ticket::ignored());
        self.sync_unsent_moves();
    }

    fn emit(&mut self, effect: Effect) {
        self.effects.push(effect);
    }
}
