//! Loading a player: at launch, when the turn passes, and the history when needed.

use dobbar_engine::compact;
use dobbar_protocol::{Cause, RequestError, SaveWarning, SignIn};
use futures_lite::future::zip;

use crate::{
    Loaded, Profile, Storage, account,
    core::{Core, Flow, failure},
    players,
    requests::Alone,
};

#[derive(Default)]
pub(crate) struct OpenProfile {
    pub name: Profile,
    pub warnings: Vec<SaveWarning>,
    /// Some of its games may be in a file that could not be read.
    pub is_partial: bool,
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
    let _alone = Alone::begin(&core);
    let (file, listed) =
        zip(core.store(Storage::ReadAccount), core.store(Storage::ListProfiles)).await;
    core.account.get().open(file);
    let last = core.account.get().current();
    let is_signed_in = core.account.get().sign_in() != SignIn::Out;
    let listed = listed.inspect_err(|why| log::error!("cannot list the players: {why}"));
    let mut profiles = listed.unwrap_or(vec![last]);
    if !profiles.contains(&last) && (is_signed_in || profiles.is_empty()) {
        profiles.push(last);
    }
    compact::sort_by_key(&mut profiles, |&profile| profile);
    let profile = profiles.iter().copied().find(|&it| it == last).or(profiles.first().copied());
    *core.profiles.get() = profiles;
    open_profile(&core, profile.unwrap_or_default()).await;
    players::note_names(&core).await;
}

pub(crate) async fn load(core: &Core, profile: Profile, with_history: bool) -> Loaded {
    let now = core.moment.get().now;
    core.store(|ticket| Storage::Load { profile, with_history, now, ticket }).await
}

/// Call it [`Alone`].
pub(crate) async fn open_profile(core: &Core, name: Profile) {
    let loaded = load(core, name, false).await;
    for SaveWarning { fault, detail } in &loaded.warnings {
        log::error!("{fault:?}: {detail}");
    }
    *core.profile.get() = OpenProfile {
        name,
        warnings: loaded.warnings.clone(),
        is_partial: loaded.unread_file().is_some(),
        history: loaded.history.as_ref().map_or(HistoryIs::Unread, |_| HistoryIs::Read(Ok(()))),
    };
    let mut player = loaded.into_player(&mut core.moment.get());
    player.identity.id.get_or_insert_with(|| format!("{:016x}", core.moment.get().new_id()));
    *core.player.get() = player;
    account::take_up(core, name);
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
    let read = core.store(|ticket| Storage::ReadHistory(profile, ticket)).await;
    let history = core.work(read.map_err(failure(Cause::FileFailed))?).await;
    core.player.get().games.load_history(history, &mut core.moment.get());
    Ok(())
}
