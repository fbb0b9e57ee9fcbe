//! Backing up to a file, and restoring from a file or a paste.

use dobbar_engine::text;
use dobbar_games::Arrival;
use dobbar_player::{
    Player,
    backup::{Backup, BackupReader, BackupWriter, Progress},
};
use dobbar_protocol::{
    Answered, AskCarry, BackUp, BackedUp, Cause, Event, Handles, Opened, RequestError, Restore,
    Restored, SignIn,
};
use dobbar_views::summary;

use super::{Alone, paste::pick_file, share::save_file};
use crate::{Contents, core::Core, loading, players, saving, sync};

/// Android passes a link to another app in a buffer of a megabyte, which all its apps' calls share.
const LONGEST_LINK: usize = 100_000;

/// Who chose a backup.
#[derive(PartialEq)]
pub(super) enum Source {
    Player,
    Link,
}

impl Handles<AskCarry> for Core {
    async fn handle(&self, _: AskCarry) -> Answered<AskCarry> {
        let (_, backup) = write_backup(self).await?;
        let fragment = self.work(move || format!("#{}", text::squeeze(&backup))).await;
        Some(fragment).filter(|it| it.len() <= LONGEST_LINK).ok_or(Cause::TooLarge.into())
    }
}

impl Handles<BackUp> for Core {
    async fn handle(&self, _: BackUp) -> Answered<BackUp> {
        let (games, text) = write_backup(self).await?;
        Ok(BackedUp { games, file: save_file(self, Contents::Text(text)).await? })
    }
}

impl Handles<Restore> for Core {
    async fn handle(&self, how: Restore) -> Answered<Restore> {
        let asked_about = self.requests.backup_in_doubt.get().take();
        let Restore::For(player) = how else {
            let Some(text) = pick_file(self).await? else { return Ok(Opened::Nothing) };
            return restore(
                self,
                self.work(move || BackupReader::new(&text)).await?,
                Source::Player,
            )
            .await;
        };
        let (backup, alone) = (asked_about.ok_or(Cause::NotPossible)?, Alone::begin(self));
        let profile = match player {
            Some(key) => players::profile_of(self, &key)?,
            None => {
                let newcomer = Player::new(&mut self.moment.get());
                players::add(self, newcomer, &alone).await?
            }
        };
        players::switch(self, profile, &alone).await?;
        drop(alone);
        merge_backup(self, backup).await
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
    source: Source,
) -> Result<Opened, RequestError> {
    let backup = loop {
        match core.work(|| reader.step()).await? {
            Progress::Reading(further) => reader = further,
            Progress::Done(backup) => break *backup,
        }
    };
    loading::check_whole(core)?;
    loading::history(core).await?;
    if source == Source::Player && is_players_own(core, &backup) {
        return merge_backup(core, backup).await;
    }
    let name = backup.authors.iter().find_map(|author| author.identity.name.clone());
    let games = summary::of_many(backup.arrivals().map(Arrival::game));
    *core.requests.backup_in_doubt.get() = Some(backup);
    Ok(Opened::WhoseBackup { name, games })
}

/// Whether it can go to the player on the board with no question.
fn is_players_own(core: &Core, backup: &Backup) -> bool {
    let Player { games, identity, account, .. } = &*core.player.get();
    let adds_no_game =
        backup.count_games() > 0 && backup.arrivals().all(|it| games.holds(it.game()));
    let mut authors = backup.authors.iter();
    adds_no_game
        || match core.account.get().sign_in() {
            SignIn::Out => {
                let is_new_device = games.count_games() == 0 && core.profiles.get().len() == 1;
                is_new_device || authors.all(|author| author.identity.id == identity.id)
            }
            // Its games would join the account, and so must have been played in it.
            SignIn::In | SignIn::Ended => account
                .as_ref()
                .is_some_and(|own| authors.all(|author| author.account.as_ref() == Some(&own.id))),
        }
}

async fn merge_backup(core: &Core, mut backup: Backup) -> Result<Opened, RequestError> {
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
    Ok(Opened::Restored(restored))
}
