//! Passing the turn, and adding and removing players. A kill at any step loses no game: at worst it
//! leaves a player too many.

use dobbar_player::Player;
use dobbar_protocol::{Cause, Event, RequestError};

use crate::{
    Commit, Profile, Storage, account, coaching,
    core::{Core, failure},
    loading,
    requests::{self, Alone},
    saving, sync,
};

/// It fails if the games that are on the board now cannot be saved.
pub(crate) async fn switch(core: &Core, to: Profile, _: &Alone) -> Result<(), RequestError> {
    if to != core.profile.get().name {
        coaching::stop(core);
        saving::saved(core).await?;
        sync::part(core).await;
        open(core, to).await;
    }
    Ok(())
}

async fn open(core: &Core, profile: Profile) {
    // Settings are the device's, so they stay as they are.
    let preferences = core.player.get().preferences.clone();
    sync::stop_parting(core, profile);
    loading::open_profile(core, profile).await;
    core.player.get().preferences = preferences;
    account::write_file(core);
    saving::at_once(core);
    sync::at_once(core);
    requests::close_watched_games(core);
    super::note_names(core).await;
    core.tell(Event::Games);
    core.tell(Event::Account);
}

/// Stores a new player, who is not yet on the board.
pub(crate) async fn add(core: &Core, player: Player, _: &Alone) -> Result<Profile, RequestError> {
    saving::saved(core).await?;
    // By the clock, so that a removed player's number is not given again.
    let seconds = u32::try_from(core.moment.get().now.timestamp()).unwrap_or(0);
    let last = core.profiles.get().last().copied();
    let next = if let Some(Profile::Added(last)) = last { last.checked_add(1) } else { Some(0) };
    let profile = Profile::Added(seconds.max(next.ok_or(Cause::NotPossible)?));

    let found = loading::load(core, profile, false).await;
    if found.player.is_some() || found.history.is_some_and(|it| !it.games().is_empty()) {
        return Err(Cause::NotPossible.into());
    }
    let closed_games = player.games.pending_archive().into();
    let commit = Commit { save: player.save(), closed_games, is_inseparable: false };
    if let Err(why) = core.store(|it| Storage::Commit(profile, commit.into(), it)).await.result {
        let _ = core.store(|ticket| Storage::RemoveProfile(profile, ticket)).await;
        return Err(Cause::CannotSave.with(why));
    }
    core.profiles.get().push(profile);
    core.tell(Event::Games);
    Ok(profile)
}

/// Removes the player who is on the board, and puts `next` there.
pub(crate) async fn remove(core: &Core, next: Profile, _: &Alone) -> Result<(), RequestError> {
    let removed = core.profile.get().name;
    coaching::stop(core);
    account::end_session(core);
    open(core, next).await;
    let result = core.store(|ticket| Storage::RemoveProfile(removed, ticket)).await;
    result.map_err(failure(Cause::FileFailed))?;
    core.profiles.get().retain(|&profile| profile != removed);
    Ok(())
}
