//! When the player's games are committed. One commit is out at a time, and no swipe waits for it.

use std::time::Duration;

use dobbar_protocol::{Cause, SaveFault, SaveWarning};

use crate::{App, Commit, Committed, Effect, Storage, Ticket, ticket::Next};

/// With a write on either side, a move is on the disk within a quarter of a second.
const REST: Duration = Duration::from_millis(60);
const RETRY: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct Saving {
    stage: Stage,
    /// The player has changed since the last commit was sent, or that commit failed.
    is_dirty: bool,
    /// These are told how the next commit goes, and it is sent without a rest.
    waiting: Vec<Next<()>>,
    commits: u64,
    /// Why the last commit failed.
    failure: Option<String>,
}

#[derive(Default, PartialEq)]
enum Stage {
    #[default]
    Idle,
    Committing,
    Resting,
}

impl Saving {
    pub fn warning(&self) -> Option<SaveWarning> {
        self.failure.as_ref().map(|why| SaveFault::CannotSave.with(why))
    }
}

impl App {
    /// After [`crate::Input::Suspend`], a shell waits until this is false.
    pub fn is_saving(&self) -> bool {
        self.saving.stage == Stage::Committing
    }

    /// Some moves are only in memory, and would be lost if another copy of the app took over.
    pub fn has_unsaved_games(&self) -> bool {
        let keeps_nothing =
            |it: &SaveWarning| matches!(it.fault, SaveFault::NotKept | SaveFault::CannotReadOrKeep);
        self.saving.failure.is_some()
            || (self.profile.warnings.iter().any(keeps_nothing) && self.player.count_games() > 0)
    }

    pub(crate) fn commit_soon(&mut self) {
        self.saving.is_dirty = true;
        if self.saving.stage == Stage::Idle {
            self.commit();
        }
    }

    /// Calls `next` once the player, as they are now, has been committed.
    pub(crate) fn commit_now(&mut self, next: Next<()>) {
        self.saving.waiting.push(next);
        if !self.is_saving() {
            self.commit();
        }
    }

    fn commit(&mut self) {
        let waiting = std::mem::take(&mut self.saving.waiting);
        self.saving.stage = Stage::Committing;
        self.saving.is_dirty = false;
        self.saving.commits += 1;
        let closed_games = self.player.pending_archive().to_vec();
        let count = closed_games.len();
        let commit = Box::new(Commit { save: self.player.save(), closed_games });
        let ticket = Ticket::new(move |app, committed| app.end_commit(committed, count, waiting));
        self.emit(Effect::Store(Storage::Commit(self.profile.name, commit, ticket)));
    }

    fn end_commit(&mut self, committed: Committed, closed_games: usize, waiting: Vec<Next<()>>) {
        if committed.is_archived {
            self.player.mark_archived(closed_games);
        }
        self.note_failure(committed.result.clone().err());
        match self.saving.waiting.is_empty() {
            true => self.rest(),
            false => self.commit(),
        }
        for next in waiting {
            next.call(self, committed.result.clone().map_err(|why| Cause::CannotSave.with(why)));
        }
    }

    fn note_failure(&mut self, failure: Option<String>) {
        self.saving.is_dirty |= failure.is_some();
        if failure != self.saving.failure {
            match &failure {
                Some(why) => log::error!("cannot save: {why}"),
                None => log::warn!("saving works again"),
            }
            self.saving.failure = failure;
            self.emit(Effect::Changed);
        }
    }

    fn rest(&mut self) {
        self.saving.stage = Stage::Resting;
        let commits = self.saving.commits;
        self.wake(if self.saving.failure.is_some() { RETRY } else { REST }, move |app| {
            if app.saving.commits != commits {
                return;
            }
            app.saving.stage = Stage::Idle;
            if app.saving.is_dirty {
                app.commit();
            }
        });
    }
}
