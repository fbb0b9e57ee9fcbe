//! When the player's games are committed. One commit is out at a time, and no swipe waits for it.

use std::time::Duration;

use dobbar_protocol::{Cause, Event, RequestError, SaveFault, SaveWarning};
use futures_lite::future::or;

use crate::{Commit, Profile, Storage, core::Core};

/// With a write on either side, a move is on the disk within a quarter of a second.
const REST: Duration = Duration::from_millis(60);
const RETRY: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct Saving {
    /// The player has changed since the last commit began, or that commit failed.
    is_dirty: bool,
    /// The next commit follows without a rest.
    is_urgent: bool,
    commits_begun: u64,
    commits_ended: u64,
    /// The player whose stored save is known to say that they have signed out.
    stored_sign_out: Option<Profile>,
    /// Why the last commit failed.
    failure: Option<String>,
}

impl Saving {
    pub fn is_committing(&self) -> bool {
        self.commits_begun > self.commits_ended
    }
}

pub(crate) async fn keep_saving(core: Core) {
    loop {
        core.saving.until(|saving| saving.is_dirty).await;
        let failure = commit(&core).await.err();
        let rest = if failure.is_some() { RETRY } else { REST };
        note_ending(&core, failure);
        or(core.saving.until(|saving| saving.is_urgent), core.sleep(rest)).await;
    }
}

async fn commit(core: &Core) -> Result<(), String> {
    let profile = core.profile.get().name;
    let is_partial = core.profile.get().is_partial;
    let (commit, sign_out) = {
        let (mut saving, player) = (core.saving.get(), core.player.get());
        (saving.is_dirty, saving.is_urgent) = (false, false);
        saving.commits_begun += 1;
        // A game in the history would pass for the account's, beside a save that is still signed in.
        let may_be_signed_out = player.is_signed_out() || (is_partial && player.account.is_none());
        let sign_out = may_be_signed_out.then_some(profile);
        saving.stored_sign_out.take_if(|stored| Some(*stored) != sign_out);
        let is_inseparable = saving.stored_sign_out != sign_out;
        let closed_games = player.games.pending_archive().to_vec();
        (Commit { save: player.save(), closed_games, is_inseparable }, sign_out)
    };
    let count = commit.closed_games.len();
    let committed = core.store(|ticket| Storage::Commit(profile, commit.into(), ticket)).await;
    // A player who is being removed does not wait for their last commit.
    if committed.is_archived && core.profile.get().name == profile {
        core.player.get().games.mark_archived(count);
    }
    committed.result?;
    let mut saving = core.saving.get();
    saving.stored_sign_out = sign_out;
    saving.is_dirty |= !committed.is_archived;
    Ok(())
}

fn note_ending(core: &Core, failure: Option<String>) {
    let mut saving = core.saving.get();
    saving.commits_ended += 1;
    saving.is_dirty |= failure.is_some();
    if failure != saving.failure {
        match &failure {
            Some(why) => log::error!("cannot save: {why}"),
            None => log::warn!("saving works again"),
        }
        saving.failure = failure;
        core.tell(Event::View);
    }
}

pub(crate) fn soon(core: &Core) {
    core.saving.get().is_dirty = true;
}

pub(crate) fn at_once(core: &Core) {
    soon(core);
    core.saving.get().is_urgent = true;
}

/// Returns once the player, as they are now, has been committed.
pub(crate) async fn saved(core: &Core) -> Result<(), RequestError> {
    at_once(core);
    let begun = core.saving.get().commits_begun;
    core.saving.until(|saving| saving.commits_ended > begun).await;
    core.saving.get().failure.as_ref().map_or(Ok(()), |why| Err(Cause::CannotSave.with(why)))
}

pub(crate) fn warnings(core: &Core) -> Vec<SaveWarning> {
    let failure = core.saving.get().failure.as_ref().map(|why| SaveFault::CannotSave.with(why));
    failure.into_iter().chain(core.profile.get().warnings.clone()).collect()
}

pub(crate) fn has_unsaved_games(core: &Core) -> bool {
    warnings(core).iter().any(|warning| match warning.fault {
        SaveFault::CannotSave => true,
        SaveFault::NotKept | SaveFault::CannotReadOrKeep => {
            core.player.get().games.count_games() > 0
        }
        _ => false,
    })
}
