//! Playing. These are quick, so they run on the main thread and skip a hop.

use dobbar_protocol::{Act, FreeAct};
use tauri::{AppHandle, Runtime};

use super::{Answer, Keeping};
use crate::{clock, device};

#[tauri::command]
pub fn act<R: Runtime>(app: AppHandle<R>, keeper: Keeping<'_>, request: Act) -> Answer<Act> {
    let mut reply = keeper.change(|player| player.act(request, clock::moment()))?;
    reply.troubles = keeper.troubles();
    let joined = reply.view.frame.motion.as_ref().is_some_and(|motion| motion.gained > 0);
    if joined && reply.view.settings.haptics {
        device::tick(&app);
    }
    Ok(reply)
}

#[tauri::command]
pub fn free(keeper: Keeping<'_>, request: FreeAct) -> Answer<FreeAct> {
    keeper.change(|player| player.act_freely(request))
}
