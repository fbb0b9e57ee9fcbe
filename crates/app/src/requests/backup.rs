//! Backing up to a file, and restoring from a file or a paste.

use dobbar_player::backup::{Backup, BackupReader, BackupWriter, Progress};
use dobbar_protocol::{
    Answered, BackUp, BackedUp, Cause, Event, Handles, RequestError, Restore, Restored,
};

use super::{paste::pick_file, share::save_file};
use crate::{Contents, core::Core, loading, saving, sync};

impl Handles<BackUp> for Core {
    async fn handle(&self, _: BackUp) -> Answered<BackUp> {
        let (games, text) = write_backup(self).await?;
        Ok(BackedUp { games, file: save_file(self, Contents::Text(text)).await? })
    }
}

impl Handles<Restore> for Core {
    async fn handle(&self, how: Restore) -> Answered<Restore> {
        let refused = self.requests.refused_backup.get().take();
        if how == Restore::Anyway {
            return merge_backup(self, refused.ok_or(Cause::NotPossible)?).await.map(Some);
        }
        let Some(text) = pick_file(self).await? else { return Ok(None) };
        let reader = self.work(move || BackupReader::new(&text)).await?;
        restore(self, reader).await.map(Some)
    }
}

/// Gives the number of its games, and its text.
pub(super) async fn write_backup(core: &Core) -> Result<(usize, String), RequestError> {
    loading::check_whole(core)?;
    loading::history(core).await?;
    let writer = BackupWriter::new(&core.player.get());
    Ok(core.work(|| (writer.count_games(), writer.write())).await)
}

/// Nothing is merged until all of the backup has been read and found good.
pub(super) async fn restore(
    core: &Core,
    mut reader: Box<BackupReader>,
) -> Result<Restored, RequestError> {
    let backup = loop {
        match core.work(|| reader.step()).await? {
            Progress::Reading(further) => reader = further,
            Progress::Done(backup) => break *backup,
        }
    };
    if backup.is_another_accounts(&core.player.get()) {
        *core.requests.refused_backup.get() = Some(backup);
        return Err(Cause::OtherAccountsBackup.into());
    }
    merge_backup(core, backup).await
}

async fn merge_backup(core: &Core, mut backup: Backup) -> Result<Restored, RequestError> {
    loading::check_whole(core)?;
    loading::history(core).await?;
    backup.restore_preferences(&mut core.player.get());
    let mut restored = Restored { games: backup.count_games(), new: 0, skipped: backup.skipped };
    // Each batch waits for the last to be stored, so games never pile up in memory or in the save,
    // and "restored" is said only of what will still be there.
    loop {
        core.tell(Event::Games);
        saving::saved(core).await?;
        let games = &mut core.player.get().games;
        let Some(new) = backup.restore_batch(games, &mut core.moment.get()) else { break };
        restored.new += new;
        // The answer tells the player why the board has changed.
        games.take_notice();
    }
    sync::at_once(core);
    Ok(restored)
}
