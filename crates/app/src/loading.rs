//! Loading a profile's games: at launch, when the account changes, and the history when needed.

use dobbar_games::History;
use dobbar_protocol::{Cause, Event, RequestError, SaveWarning};

use crate::{
    Loaded, Profile, Storage, account, coaching,
    core::{Core, Flow, failure},
    requests::{self, Alone},
    saving,
};

#[derive(Default)]
pub(crate) struct OpenProfile {
    pub name: Profile,
    pub warnings: Vec<SaveWarning>,
    /// Some of its games may be in a file that could not be read.
    pub is_partial: bool,
    pub had_save: bool,
    history: HistoryIs,
}

#[derive(Default)]
enum HistoryIs {
    #[default]
    Unread,
    BeingRead {
        _flow: Flow,
    },
    Read(Result<(), RequestError>),
}

pub(crate) async fn launch(core: Core) {
    let alone = Alone::begin(&core);
    let file = core.store(Storage::ReadAccount).await;
    core.account.get().open(file);
    let profile = core.account.get().profile();
    open_profile(&core, profile).await;
    let has_new_owner = account::check_owner(&core);
    drop(alone);
    if has_new_owner && saving::saved(&core).await.is_ok() {
        account::write_file(&core);
    }
}

pub(crate) async fn load(core: &Core, profile: Profile, with_history: bool) -> Loaded {
    let now = core.moment.get().now;
    core.store(|ticket| Storage::Load { profile, with_history, now, ticket }).await
}

async fn open_profile(core: &Core, name: Profile) {
    let loaded = load(core, name, false).await;
    for SaveWarning { fault, detail } in &loaded.warnings {
        log::error!("{fault:?}: {detail}");
    }
    *core.profile.get() = OpenProfile {
        name,
        warnings: loaded.warnings.clone(),
        is_partial: loaded.unread_file().is_some(),
        had_save: loaded.player.is_some(),
        history: loaded.history.as_ref().map_or(HistoryIs::Unread, |_| HistoryIs::Read(Ok(()))),
    };
    *core.player.get() = loaded.into_player(&mut core.moment.get());
}

/// Puts another profile's games on the board. It fails if those there now cannot be saved.
pub(crate) async fn switch_profile(
    core: &Core,
    name: Profile,
    _: &Alone,
) -> Result<(), RequestError> {
    coaching::stop(core);
    saving::saved(core).await?;
    let settings = core.player.get().preferences.settings().clone();
    open_profile(core, name).await;
    if !core.profile.get().had_save {
        core.player.get().preferences.set(settings);
    }
    requests::close_watched_games(core);
    core.tell(Event::Games);
    Ok(())
}

/// Refuses while a file that could not be read may hold games, or say whose these are.
pub(crate) fn check_whole(core: &Core) -> Result<(), RequestError> {
    if core.profile.get().is_partial { Err(Cause::WaitsForSave.into()) } else { Ok(()) }
}

/// The history is read on first use, so its size never slows a launch. If it cannot be read this
/// fails, so that a part is never listed, synced or backed up as the whole.
pub(crate) async fn history(core: &Core) -> Result<(), RequestError> {
    if let history @ (HistoryIs::Unread | HistoryIs::Read(Err(_))) = &mut core.profile.get().history
    {
        let flow = core.spawn(async |core| {
            let read = read_history(&core).await;
            core.profile.get().history = HistoryIs::Read(read);
        });
        *history = HistoryIs::BeingRead { _flow: flow };
    }
    let look = |profile: &mut OpenProfile| match &profile.history {
        HistoryIs::Read(read) => Some(read.clone()),
        _ => None,
    };
    core.profile.wait_for(look).await
}

async fn read_history(core: &Core) -> Result<(), RequestError> {
    let profile = core.profile.get().name;
    let entries = core.store(|ticket| Storage::ReadHistory(profile, ticket)).await;
    let entries = entries.map_err(failure(Cause::FileFailed))?;
    let history = core.work(move || History::read(&entries)).await;
    core.player.get().games.load_history(history, &mut core.moment.get());
    Ok(())
}
