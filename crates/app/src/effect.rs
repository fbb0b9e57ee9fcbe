//! What passes between the core and a shell.

use std::time::Duration;

use dobbar_protocol::{AnyRequest, Png, RequestError, RequestId, Saved, Shared};
use dobbar_sync::{HttpRequest, HttpResult};

use crate::{App, CoachAnswer, CoachJob, Done, Storage, Ticket};

pub enum Input {
    Request(RequestId, AnyRequest),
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
    /// The core has one of these out at a time.
    Coach(CoachJob, Ticket<CoachAnswer>),
    Wake(Duration, Ticket<()>),
    Device(Device),
    /// Something has changed unasked, so the interface should ask again for what it shows.
    Changed,
}

/// A computation that no swipe should wait for. A long one comes in steps, each an effect.
pub struct Work(Box<dyn FnOnce() -> Input + Send>);

pub enum Device {
    /// A light tap, where there are haptics.
    Vibrate,
    Share(Message, Ticket<Result<Shared, String>>),
    SaveFile {
        name: String,
        contents: Contents,
        ticket: Ticket<Result<Saved, String>>,
    },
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
    Picture(Png),
}

impl Work {
    pub fn run(self) -> Input {
        self.0()
    }
}

impl App {
    pub(crate) fn work<T: Send + 'static>(
        &mut self,
        job: impl FnOnce() -> T + Send + 'static,
        ticket: Ticket<T>,
    ) {
        self.emit(Effect::Work(Work(Box::new(|| ticket.done(job())))));
    }

    pub(crate) fn wake(&mut self, after: Duration, then: impl FnOnce(&mut App) + Send + 'static) {
        self.emit(Effect::Wake(after, Ticket::new(|app, ()| then(app))));
    }
}
