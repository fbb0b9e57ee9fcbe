//! The handlers of requests. The coach's and the account's are with their own state.

mod backup;
mod pages;
mod paste;
mod play;
mod several;
mod share;
mod watch;

use dobbar_protocol::{Cause, RequestError};
pub(crate) use several::SeveralFound;
pub(crate) use watch::WatchedGames;

use crate::{App, Device, Effect, Picked, ticket::Next};

impl App {
    /// Opening a game may close a ranked one, or put another on the board.
    pub(crate) fn keep_changes(&mut self) {
        self.commit_soon();
        self.sync_after_a_pause();
    }

    /// Gives None if the player picks nothing.
    fn pick_file(&mut self, next: Next<Option<String>>) {
        let ticket = next.via(|picked: Result<Picked, RequestError>| match picked? {
            Picked::Nothing => Ok(None),
            Picked::TooLarge => Err(Cause::TooLarge.into()),
            Picked::Text(text) => Ok(Some(text)),
        });
        self.emit(Effect::Device(Device::OpenFile(ticket.failing_as(Cause::FileFailed))));
    }
}
