//! The reasons to sync, and what the account page says about it. The sync itself is in `flow`.

mod flow;
mod inventory;
mod round;

use std::collections::BTreeMap;

use dobbar_protocol::{RequestError, SyncStatus};
use inventory::{Ledger, inventory};

use crate::core::{Core, Flow};

#[derive(Default)]
pub(crate) struct Syncing {
    flow: Option<Flow>,
    ledger: Ledger,
    /// While a round runs: the games that have been moved, and all that are known to need it.
    progress: Option<(usize, usize)>,
    /// Why the last round failed.
    failure: Option<RequestError>,
    // These three are about what has happened since the last round began.
    is_due: bool,
    has_unsent_moves: bool,
    /// The flow clears this to find out when play pauses.
    has_just_moved: bool,
}

impl Syncing {
    pub fn is_running(&self) -> bool {
        self.progress.is_some()
    }
}

/// For the account that is signed in, if any.
pub(crate) fn begin(core: &Core) {
    if core.account.get().is_signed_in() {
        core.sync.get().flow = Some(core.spawn(flow::keep_in_sync));
    }
}

pub(crate) fn stop(core: &Core) {
    *core.sync.get() = Syncing::default();
}

pub(crate) fn at_once(core: &Core) {
    core.sync.get().is_due = true;
}

pub(crate) fn after_a_pause(core: &Core) {
    let mut sync = core.sync.get();
    (sync.has_unsent_moves, sync.has_just_moved) = (true, true);
}

pub(crate) fn unsent_moves(core: &Core) {
    let mut sync = core.sync.get();
    sync.is_due |= sync.has_unsent_moves || sync.failure.is_some();
}

/// Also tries the games that the server refused for good.
pub(crate) fn everything(core: &Core) {
    core.sync.get().ledger.forget_refusals();
    at_once(core);
}

pub(crate) fn status(core: &Core) -> SyncStatus {
    let Syncing { ledger, progress, failure, is_due, .. } = &*core.sync.get();
    if !core.account.get().is_signed_in() {
        return SyncStatus { failure: failure.clone(), ..SyncStatus::default() };
    }
    let is_about_to_begin = *is_due || (!ledger.has_compared() && failure.is_none());
    if progress.is_some() || is_about_to_begin {
        return SyncStatus { progress: progress.or(Some((0, 0))), ..SyncStatus::default() };
    }
    let mut waiting = BTreeMap::new();
    for delay in ledger.delays(&inventory(&core.player.get().games)) {
        *waiting.entry(delay).or_default() += 1;
    }
    SyncStatus { progress: None, failure: failure.clone(), waiting: waiting.into_iter().collect() }
}
