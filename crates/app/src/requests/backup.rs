//! Backing up to a file, and restoring from a file or a paste.

use dobbar_player::backup::{Backup, BackupReader, BackupWriter, Progress};
use dobbar_protocol::{BackUp, BackedUp, Cause, Handles, Responder, Restore, Restored};

use crate::{App, Contents, Device, Effect, ticket::Next};

impl Handles<BackUp> for App {
    fn handle(&mut self, _: BackUp, responder: Responder<BackUp>) {
        self.write_backup(self.then(responder.into(), |app, (games, text), next| {
            let ticket = next.via(move |file: Result<_, _>| Ok(BackedUp { games, file: file? }));
            app.emit(Effect::Device(Device::SaveFile {
                name: format!("dobbar-{}.txt", app.moment.today()),
                contents: Contents::Text(text),
                ticket: ticket.failing_as(Cause::FileFailed),
            }));
        }));
    }
}

impl Handles<Restore> for App {
    fn handle(&mut self, restore: Restore, responder: Responder<Restore>) {
        let some = |next: Next<Option<Restored>>| next.via(|it: Result<_, _>| it.map(Some));
        match (restore, self.refused_backup.take()) {
            (Restore::Anyway, Some(backup)) => self.merge_backup(backup, some(responder.into())),
            (Restore::Anyway, None) => self.reply(responder, Err(Cause::NotPossible.into())),
            (Restore::FromFile, _) => {
                let read = self.then(responder.into(), move |app, file: Option<String>, next| {
                    let Some(text) = file else { return next.call(app, Ok(None)) };
                    let restore = app.then(some(next), App::restore);
                    app.work(move || BackupReader::new(&text), restore);
                });
                self.pick_file(read);
            }
        }
    }
}

impl App {
    /// Gives the number of its games, and its text.
    pub(super) fn write_backup(&mut self, next: Next<(usize, String)>) {
        if self.profile.is_partial {
            return next.call(self, Err(Cause::WaitsForSave.into()));
        }
        self.with_history(self.then(next, |app, (), next| {
            let writer = BackupWriter::new(&app.player);
            app.work(|| Ok((writer.count_games(), writer.write())), next);
        }));
    }

    /// Nothing is merged until all of the backup has been read and found good.
    pub(super) fn restore(&mut self, reader: Box<BackupReader>, next: Next<Restored>) {
        let go_on = self.then(next, |app, progress, next| match progress {
            Progress::Reading(reader) => app.restore(reader, next),
            Progress::Done(backup) if backup.is_another_accounts(&app.player) => {
                app.refused_backup = Some(*backup);
                next.call(app, Err(Cause::OtherAccountsBackup.into()));
            }
            Progress::Done(backup) => app.merge_backup(*backup, next),
        });
        self.work(|| reader.step(), go_on);
    }

    fn merge_backup(&mut self, backup: Backup, next: Next<Restored>) {
        // The unread save may say that this device is another account's.
        if self.profile.is_partial {
            return next.call(self, Err(Cause::WaitsForSave.into()));
        }
        self.with_history(self.then(next, |app, (), next| {
            backup.restore_preferences(&mut app.player);
            let so_far = Restored { games: backup.count_games(), new: 0, skipped: backup.skipped };
            app.merge_after_commit(backup, so_far, next);
        }));
    }

    /// Each batch waits for the last to be stored, so games never pile up in memory or in the save,
    /// and "restored" is said only of what will still be there.
    fn merge_after_commit(&mut self, mut backup: Backup, so_far: Restored, next: Next<Restored>) {
        self.emit(Effect::Changed);
        self.commit_now(self.then(next, move |app, (), next| {
            match backup.restore_batch(&mut app.player, &mut app.moment) {
                Some(new) => {
                    app.player.drop_notice();
                    let so_far = Restored { new: so_far.new + new, ..so_far };
                    app.merge_after_commit(backup, so_far, next);
                }
                None => {
                    app.start_sync();
                    next.call(app, Ok(so_far));
                }
            }
        }));
    }
}
