//! The reasons to sync, and what the account page says about it. The sync itself is in `flow`.

mod entries;
mod flow;
mod inventory;
mod round;

use std::collections::BTreeMap;

use dobbar_player::backup::BackupWriter;
use dobbar_protocol::{Delay, RequestError, SignIn, SyncStatus};
use inventory::{Ledger, inventory};

use crate::{
    Profile, account,
    core::{Core, Flow},
    loading, requests,
};

pub(crate) type StartSync = fn(&Core) -> Flow;

#[derive(Default)]
pub(crate) struct Syncing {
    flow: Option<Flow>,
    ledger: Ledger,
    /// While a round runs: the games that have been moved, and all that are known to need it.
    progress: Option<(usize, usize)>,
    /// One for each entry that the last round left on one side only.
    entry_delays: Vec<Delay>,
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

/// Does nothing a second time.
pub(crate) fn add(core: &Core) {
    *core.revoke.get() = Some(account::revoke_session);
    let is_new = core.start_sync.get().replace(|core| core.spawn(flow::keep_in_sync)).is_none();
    if is_new && !requests::are_held(core) {
        begin(core);
    }
}

/// For the account that is signed in, if any.
pub(crate) fn begin(core: &Core) {
    let start = *core.start_sync.get();
    if core.account.get().sign_in() == SignIn::In {
        core.sync.get().flow = start.map(|start| start(core));
    }
}

pub(crate) fn stop(core: &Core) {
    *core.sync.get() = Syncing::default();
}

/// The player's turn is ending, so what they have not sent goes on being sent without them.
pub(crate) async fn part(core: &Core) {
    let Ok(api) = core.account.get().api() else { return };
    if loading::check_whole(core).is_ok() && loading::history(core).await.is_ok() {
        let (profile, player) = (core.profile.get().name, core.player.get());
        let (games, entries) = (inventory(&player.games), BackupWriter::new(&player));
        let flow = core.spawn(|core| flow::send_for_absent_player(core, api, games, entries));
        core.partings.get().push((profile, flow));
    }
}

pub(crate) fn stop_parting(core: &Core, profile: Profile) {
    core.partings.get().retain(|&(absent, _)| absent != profile);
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
    if core.account.get().sign_in() != SignIn::In {
        return SyncStatus::default();
    }
    let sync = core.sync.get();
    let failure = sync.failure.clone();
    let running = SyncStatus { progress: sync.progress.or(Some((0, 0))), ..SyncStatus::default() };
    if sync.is_running() || sync.is_due || (!sync.ledger.has_compared() && failure.is_none()) {
        return running;
    }
    let (mut waiting, games) = (BTreeMap::new(), inventory(&core.player.get().games));
    for delay in sync.ledger.delays(&games).chain(sync.entry_delays.iter().copied()) {
        *waiting.entry(delay).or_default() += 1;
    }
    let status = SyncStatus { progress: None, failure, waiting: waiting.into_iter().collect() };
    // Practice and progress are not counted until they are sent, which the pause in play will do.
    if status.is_up_to_date() && sync.has_unsent_moves { running } else { status }
}
