//! What passes between the core and a shell.

use std::time::Duration;

use dobbar_protocol::{Event, Png, RequestError, RequestId, Saved, Shared};
use dobbar_sync::{HttpRequest, HttpResult};

use crate::{Asked, CoachJob, Done, Reminder, Reminding, Storage, Ticket};

pub enum Input {
    Request(RequestId, Asked),
    /// An effect's result, from [`Ticket::done`].
    Done(Done),
    /// The app may be killed without another word.
    Suspend,
    /// The player has come back to it.
    Resume,
    /// The system has opened the app with this address.
    Link(String),
}

/// Only `Store` effects must be carried out in order. An error is the system's own words.
pub enum Effect {
    /// The answer is JSON.
    Reply(RequestId, Result<String, RequestError>),
    Store(Storage),
    Http(HttpRequest, Ticket<HttpResult>),
    Work(Work),
    /// For [`CoachJob::run`]. The core has one of these out at a time.
    Coach(CoachJob, Ticket<Result<String, String>>),
    Wake(Duration, Ticket<()>),
    Device(Device),
    /// For the interface.
    Tell(Event),
}

/// A computation that no swipe should wait for. A long one comes in steps, each an effect.
pub struct Work(pub(crate) Box<dyn FnOnce() -> Input + Send>);

pub enum Device {
    /// A light tap, where there are haptics.
    Vibrate,
    Share(Message, Ticket<Result<Shared, String>>),
    SaveFile {
        name: String,
        contents: Contents,
        ticket: Ticket<Result<Saved, String>>,
    },
    /// Replaces any reminder that is set.
    Remind(Option<Reminder>, Ticket<Result<Reminding, String>>),
    OpenFile(Ticket<Result<Picked, String>>),
}

pub enum Picked {
    Nothing,
    /// By [`crate::is_too_large`], which needs only its size and its [`crate::FIRST_BYTES`].
    TooLarge,
    /// As [`dobbar_engine::text::decode`] gives it.
    Text(String),
}

pub struct Message {
    pub text: String,
    pub picture: Option<Png>,
}

pub enum Contents {
    Text(String),
    Calendar(String),
    Picture(Png),
    Replay(Vec<u8>),
}

impl Work {
    pub fn run(self) -> Input {
        self.0()
    }
}
