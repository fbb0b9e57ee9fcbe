//! The core: it answers requests, saves, syncs and runs the coach's jobs. It has no I/O, thread or
//! clock. A shell gives it each [`Input`] with the time, and carries out the [`Effect`]s that come
//! back. Internal.
//!
//! Whatever takes more than one step is a flow: an `async fn` that awaits its effects in order, and
//! is cancelled by being dropped. Flows run only inside [`App::handle`], one at a time.
//!
//! ```
//! use dobbar_app::{Addresses, App, Effect, Moment, Storage};
//!
//! let moment = Moment::new(chrono::DateTime::UNIX_EPOCH, [0; 32]);
//! let (_app, effects) = App::start(Addresses::default(), moment);
//! assert!(matches!(effects[0], Effect::Store(Storage::ReadAccount(_))));
//! ```

mod account;
mod coaching;
mod core;
mod effect;
mod friends;
mod loading;
mod players;
mod reminder;
mod requests;
mod saving;
mod shared;
mod storage;
mod sync;
mod ticket;

use std::sync::Arc;

use async_executor::Executor;
pub use coaching::CoachJob;
pub use dobbar_games::Moment;
pub use dobbar_player::backup::{FIRST_BYTES, is_too_large};
use dobbar_protocol::Event;
pub use effect::{Contents, Device, Effect, Input, Message, Picked, Work};
pub use reminder::{Reminder, Reminding};
pub use requests::Asked;
pub use storage::{Commit, Committed, Loaded, Profile, StandIn, Storage, Unpacking};
pub use ticket::{Done, Ticket};

use crate::core::Core;

/// Either may be empty.
#[derive(Default, Clone, Copy)]
pub struct Addresses<'a> {
    /// The account's server, until the player names another.
    pub server: &'a str,
    /// Where the browser's app is, which links lead to.
    pub site: &'a str,
}

pub struct App {
    core: Core,
    flows: Arc<Executor<'static>>,
}

impl App {
    pub fn start(addresses: Addresses, moment: Moment) -> (Self, Vec<Effect>) {
        let (mut app, mut effects) = Self::start_to_play(addresses, moment);
        effects.extend(app.add_sync());
        (app, effects)
    }

    /// With no sync until [`Self::add_sync`], so that a browser need not fetch its code yet.
    pub fn start_to_play(addresses: Addresses, moment: Moment) -> (Self, Vec<Effect>) {
        let flows = Arc::new(Executor::new());
        let core = Core::new(addresses, moment, &flows);
        core.spawn(loading::launch).detach();
        core.spawn(saving::keep_saving).detach();
        core.spawn(coaching::give_out_jobs).detach();
        let app = Self { core, flows };
        let effects = app.run_flows();
        (app, effects)
    }

    pub fn add_sync(&mut self) -> Vec<Effect> {
        sync::add(&self.core);
        self.run_flows()
    }

    pub fn handle(&mut self, input: Input, moment: Moment) -> Vec<Effect> {
        let core = &self.core;
        *core.moment.get() = moment;
        match input {
            Input::Request(id, request) => requests::receive(core, id, request),
            Input::Done(done) => done.deliver(),
            Input::Link(address) => {
                *core.link.get() = Some(address);
                core.tell(Event::Link);
            }
            Input::Suspend | Input::Resume if requests::are_held(core) => {}
            Input::Suspend => core.suspend(),
            Input::Resume => {
                sync::at_once(core);
                core.tell(Event::View);
            }
        }
        self.run_flows()
    }

    /// Until each is waiting.
    fn run_flows(&self) -> Vec<Effect> {
        while self.flows.try_tick() {}
        self.core.take_effects()
    }

    /// After [`Input::Suspend`], a shell waits until this is false.
    pub fn is_saving(&self) -> bool {
        self.core.saving.get().is_committing()
    }

    /// After [`Input::Suspend`], a shell may wait a little for this to be false.
    pub fn is_syncing(&self) -> bool {
        self.core.sync.get().is_running()
    }

    /// Some moves are only in memory, and would be lost if another copy of the app took over.
    pub fn has_unsaved_games(&self) -> bool {
        saving::has_unsaved_games(&self.core)
    }
}
