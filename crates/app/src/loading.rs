//! Loading a profile's games: at launch, when the account changes, and the history when needed.

use dobbar_player::History;
use dobbar_protocol::{Cause, RequestError, SaveWarning};

use crate::{App, Effect, Loaded, Profile, Storage, Ticket, ticket::Next};

#[derive(Default)]
pub(crate) struct OpenProfile {
    pub name: Profile,
    pub warnings: Vec<SaveWarning>,
    /// Some of its games may be in a file that could not be read.
    pub is_partial: bool,
    pub had_save: bool,
    has_history: bool,
    waiting_for_history: Vec<Next<()>>,
}

impl App {
    pub(crate) fn launch(&mut self) {
        let ticket = Ticket::new(|app, file| {
            app.account.open(file);
            let ticket = Ticket::new(|app, ()| {
                app.check_owner();
                app.take_requests_again();
            });
            app.open_profile(app.account.profile(), ticket);
        });
        self.emit(Effect::Store(Storage::ReadAccount(ticket)));
    }

    pub(crate) fn load(&mut self, profile: Profile, with_history: bool, ticket: Ticket<Loaded>) {
        let now = self.moment.now;
        self.emit(Effect::Store(Storage::Load { profile, with_history, now, ticket }));
    }

    fn open_profile(&mut self, name: Profile, next: Ticket<()>) {
        let ticket = Ticket::new(move |app, loaded: Loaded| {
            for SaveWarning { fault, detail } in &loaded.warnings {
                log::error!("{fault:?}: {detail}");
            }
            app.profile = OpenProfile {
                name,
                warnings: loaded.warnings.clone(),
                is_partial: loaded.unread_file().is_some(),
                had_save: loaded.player.is_some(),
                has_history: loaded.history.is_some(),
                waiting_for_history: Vec::new(),
            };
            app.player = loaded.into_player(&mut app.moment);
            next.call(app, ());
        });
        self.load(name, false, ticket);
    }

    /// Puts another profile's games on the board. It fails if those there now cannot be saved.
    pub(crate) fn switch_profile(&mut self, name: Profile, next: Next<()>) {
        self.begin_epoch();
        self.queued.get_or_insert_default();
        let finish = Ticket::new(|app, result| {
            next.call(app, result);
            app.take_requests_again();
            app.emit(Effect::Changed);
        });
        let load = self.then(finish, move |app, (), finish| {
            let settings = app.player.settings().clone();
            let ticket = Ticket::new(move |app, ()| {
                if !app.profile.had_save {
                    app.player.set_settings(settings);
                }
                app.watched.clear();
                finish.call(app, Ok(()));
            });
            app.open_profile(name, ticket);
        });
        self.commit_now(load);
    }

    /// Stops whatever is under way for the account that was signed in until now.
    pub(crate) fn begin_epoch(&mut self) {
        self.epoch += 1;
        self.sync = Default::default();
        self.refused_backup = None;
        self.end_history_wait(Err(Cause::Stopped.into()));
    }

    fn take_requests_again(&mut self) {
        for (id, request) in self.queued.take().unwrap_or_default() {
            self.receive(id, request);
        }
    }

    /// The history is read on first use, so its size never slows a launch. If it cannot be
    /// read this fails, so that a part is never listed, synced or backed up as the whole.
    pub(crate) fn with_history(&mut self, next: Next<()>) {
        if self.profile.has_history {
            return next.call(self, Ok(()));
        }
        self.profile.waiting_for_history.push(next);
        if self.profile.waiting_for_history.len() > 1 {
            return;
        }
        let epoch = self.epoch;
        let finish = Ticket::new(move |app, result| {
            if app.epoch == epoch {
                app.end_history_wait(result);
            }
        });
        let keep = self.finally(finish, |app, history| {
            app.player.load_history(history, &mut app.moment);
            app.profile.has_history = true;
            Ok(())
        });
        let parse = self.then(keep, |app, entries: Vec<u8>, keep| {
            app.work(move || Ok(History::read(&entries)), keep);
        });
        let read = Storage::ReadHistory(self.profile.name, parse.failing_as(Cause::FileFailed));
        self.emit(Effect::Store(read));
    }

    fn end_history_wait(&mut self, result: Result<(), RequestError>) {
        for next in std::mem::take(&mut self.profile.waiting_for_history) {
            next.call(self, result.clone());
        }
    }
}
