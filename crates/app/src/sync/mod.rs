//! When games are synced, and what the account page says about it. A round of sync is in `round`.

mod inventory;
mod round;

use std::{collections::BTreeMap, time::Duration};

use dobbar_protocol::{Cause, Delay, RequestError, SyncStatus};
use inventory::{Ledger, inventory};
use round::Round;

use crate::{App, Effect, Profile, Ticket};

/// The first view comes before the history is read.
const AFTER_LAUNCH: Duration = Duration::from_millis(500);
/// Moves are sent once a whole one of these passes without another.
const PAUSE: Duration = Duration::from_millis(1500);
const FIRST_RETRY: Duration = Duration::from_secs(2);
const LONGEST_RETRY: Duration = Duration::from_secs(2 * 60);
const POLL: Duration = Duration::from_secs(15 * 60);

#[derive(Default)]
pub(crate) struct Sync {
    ledger: Ledger,
    round: Round,
    is_running: bool,
    /// There was a reason to sync after the running round began.
    is_due: bool,
    /// Why the last round failed.
    failure: Option<RequestError>,
    /// Rounds in a row that have left something to try again.
    retries: u32,
    /// Only the timer that was set last counts.
    timers_set: u64,
    pause: Pause,
}

#[derive(Default, PartialEq)]
enum Pause {
    #[default]
    NothingToSend,
    Timing,
    Interrupted,
}

impl App {
    /// After [`crate::Input::Suspend`], a shell may wait a little for this to be false.
    pub fn is_syncing(&self) -> bool {
        self.sync.is_running
    }

    pub(crate) fn sync_after_launch(&mut self) {
        self.sync_after(AFTER_LAUNCH);
    }

    fn sync_after(&mut self, wait: Duration) {
        if !self.account.is_signed_in() {
            return;
        }
        self.sync.timers_set += 1;
        let timer = (self.epoch, self.sync.timers_set);
        self.wake(wait, move |app| {
            if timer == (app.epoch, app.sync.timers_set) {
                app.start_sync();
            }
        });
    }

    pub(crate) fn sync_after_a_pause(&mut self) {
        if !self.account.is_signed_in() {
            return;
        }
        if self.sync.pause != Pause::NothingToSend {
            self.sync.pause = Pause::Interrupted;
            return;
        }
        self.sync.pause = Pause::Timing;
        let epoch = self.epoch;
        self.wake(PAUSE, move |app| {
            if app.epoch != epoch {
                return;
            }
            let is_backing_off =
                app.sync.failure.as_ref().is_some_and(|error| error.cause == Cause::SlowDown);
            match std::mem::take(&mut app.sync.pause) {
                Pause::Interrupted => app.sync_after_a_pause(),
                _ if is_backing_off => {}
                _ => app.start_sync(),
            }
        });
    }

    pub(crate) fn sync_unsent_moves(&mut self) {
        if self.sync.pause != Pause::NothingToSend || self.sync.failure.is_some() {
            self.start_sync();
        }
    }

    /// Also tries the games that the server refused for good.
    pub(crate) fn sync_everything(&mut self) {
        self.sync.ledger.forget_refusals();
        self.start_sync();
    }

    pub(crate) fn start_sync(&mut self) {
        if !self.account.is_signed_in() {
            return;
        }
        // While requests wait, the profile is changing.
        if self.queued.is_some() {
            return self.sync_after_launch();
        }
        if self.sync.is_running {
            self.sync.is_due = true;
            return;
        }
        self.sync.is_running = true;
        let epoch = self.epoch;
        let end = Ticket::new(move |app, result| {
            if app.epoch == epoch {
                app.end_round(result);
            }
        });
        // The unread save may say that these games are another account's.
        match self.profile.is_partial {
            true => end.call(self, Err(Cause::WaitsForSave.into())),
            false => self.with_history(self.then(end, |app, (), end| app.begin_round(end))),
        }
    }

    fn end_round(&mut self, result: Result<(), RequestError>) {
        self.sync.is_running = false;
        self.sync.round = Round::default();
        self.sync.failure = result.err();
        self.emit(Effect::Changed);
        if self.sync.failure.as_ref().is_some_and(|error| error.cause == Cause::SignedOut) {
            // A guest stays on their own games, or their next swipe would go into the owner's.
            if self.profile.name == Profile::Device {
                self.forget_session();
                self.sync.failure = Some(Cause::SignedOut.into());
            }
            return;
        }
        if std::mem::take(&mut self.sync.is_due) {
            return self.start_sync();
        }
        let is_passing =
            |&(delay, _): &(Delay, _)| matches!(delay, Delay::NotSent | Delay::FutureDay);
        if self.sync.failure.is_some() || self.waiting_games().iter().any(is_passing) {
            let wait = FIRST_RETRY.saturating_mul(2u32.saturating_pow(self.sync.retries));
            self.sync.retries = self.sync.retries.saturating_add(1);
            self.sync_after(wait.min(LONGEST_RETRY));
        } else {
            self.sync.retries = 0;
            self.sync_after(POLL);
        }
    }

    fn waiting_games(&self) -> Vec<(Delay, usize)> {
        let mut counts = BTreeMap::new();
        for delay in self.sync.ledger.delays(&inventory(&self.player)) {
            *counts.entry(delay).or_default() += 1;
        }
        counts.into_iter().collect()
    }

    pub(crate) fn sync_status(&self) -> SyncStatus {
        let Sync { ledger, round, is_running, failure, .. } = &self.sync;
        if !self.account.is_signed_in() {
            return SyncStatus { failure: failure.clone(), ..SyncStatus::default() };
        }
        let is_about_to_begin = !ledger.has_compared() && failure.is_none();
        if *is_running || is_about_to_begin {
            return SyncStatus { progress: Some(round.progress()), ..SyncStatus::default() };
        }
        SyncStatus { progress: None, failure: failure.clone(), waiting: self.waiting_games() }
    }
}
