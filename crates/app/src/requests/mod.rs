//! Each request is answered by a flow of its own. The coach's and the account's handlers are with
//! their own state.

mod asked;
mod backup;
mod pages;
mod paste;
mod play;
mod several;
mod share;
mod watch;

use std::sync::Arc;

pub use asked::Asked;
use dobbar_player::backup::Backup;
use dobbar_protocol::{Cause, RequestError, RequestId};
pub(crate) use share::save_file;
pub(crate) use watch::{close_watched_games, replay, watched};

use crate::{
    Effect,
    core::{Core, Flow},
    friends,
    shared::Shared,
    sync,
};

#[derive(Default)]
pub(crate) struct Requests {
    running: Shared<Vec<(RequestId, Flow)>>,
    /// Some while a flow runs [`Alone`].
    held: Shared<Option<Vec<(RequestId, Asked)>>>,
    watched: Shared<watch::WatchedGames>,
    several: Shared<several::SeveralFound>,
    // These two are kept while the player is being asked a question about them.
    backup_in_doubt: Shared<Option<Backup>>,
    picked_file: Shared<Option<Arc<String>>>,
}

pub(crate) fn receive(core: &Core, id: RequestId, request: Asked) {
    if let Some(held) = &mut *core.requests.held.get() {
        return held.push((id, request));
    }
    let flow = core.spawn(async move |mut core| {
        core.request = Some(id);
        let Asked { command, answer } = request;
        let answer = answer(core.clone()).await;
        if let Err(RequestError { cause, detail }) = &answer {
            log::info!("{command} was refused: {cause:?} {detail}");
        }
        core.emit(Effect::Reply(id, answer));
        core.requests.running.get().retain(|&(other, _)| other != id);
    });
    core.requests.running.get().push((id, flow));
}

pub(crate) fn are_held(core: &Core) -> bool {
    core.requests.held.get().is_some()
}

/// For a flow that changes whose games these are. Whatever was begun for the games as they were is
/// cancelled, and new requests and sync wait until this is dropped.
pub(crate) struct Alone(Core);

impl Alone {
    pub fn begin(core: &Core) -> Self {
        *core.requests.held.get() = Some(Vec::new());
        core.requests.running.get().retain(|&(id, _)| {
            let is_own = Some(id) == core.request;
            if !is_own {
                core.emit(Effect::Reply(id, Err(Cause::Stopped.into())));
            }
            is_own
        });
        *core.requests.backup_in_doubt.get() = None;
        *core.links.get() = friends::Links::default();
        sync::stop(core);
        Self(core.clone())
    }
}

impl Drop for Alone {
    fn drop(&mut self) {
        let held = self.0.requests.held.get().take();
        for (id, request) in held.into_iter().flatten() {
            receive(&self.0, id, request);
        }
        sync::begin(&self.0);
    }
}
