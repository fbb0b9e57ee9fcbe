//! The handlers of requests. The coach's and the account's are with their own state.

mod backup;
mod pages;
mod paste;
mod play;
mod share;
mod watch;

use dobbar_player::backup::MAX_BYTES;
use dobbar_protocol::Cause;
pub(crate) use watch::WatchedGames;

use crate::{App, Device, Effect, ticket::Next};

impl App {
    /// Opening a game may close a ranked one, or put another on the board.
    pub(crate) fn keep_changes(&mut self) {
        self.commit_soon();
        self.sync_after_a_pause();
    }

    /// Gives None if the player picks nothing.
    fn pick_file(&mut self, next: Next<Option<Vec<u8>>>) {
        // One byte more, so that a file over the limit is known to be.
        let (most_bytes, ticket) = (MAX_BYTES + 1, next.failing_as(Cause::FileFailed));
        self.emit(Effect::Device(Device::OpenFile { most_bytes, ticket }));
    }
}
