//! Backing up to, and restoring from, a file that the player picks.

use std::io::{self, Read};

use dobbar_player::backup::{Backup, MAX_BYTES};
use dobbar_protocol::{BackUp, Cause, Problem, Restore, Restored};
use tauri::{Runtime, WebviewWindow};

use super::{Answer, Keeping, aside};
use crate::{clock, device, saves::Keeper};

fn failed(error: io::Error) -> Problem {
    Cause::FileFailed.about(error)
}

#[tauri::command]
pub async fn back_up<R: Runtime>(window: WebviewWindow<R>, keeper: Keeping<'_>) -> Answer<BackUp> {
    aside(&keeper, move |keeper| {
        let backup =
            keeper.read_history(|history| keeper.read(|player| Backup::of(player, history)))?;
        let name = format!("dobbar-{}.txt", clock::moment().today());
        let saved = device::save_to_picked_file(&window, name, backup.write().as_bytes());
        Ok(saved.map_err(failed)?.then(|| backup.games()))
    })
    .await
}

#[tauri::command]
pub async fn restore<R: Runtime>(window: WebviewWindow<R>, keeper: Keeping<'_>) -> Answer<Restore> {
    aside(&keeper, move |keeper| {
        let Some(file) = device::open_picked_file(&window).map_err(failed)? else {
            return Ok(None);
        };
        let mut bytes = Vec::new();
        file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
        Ok(Some(merge(keeper, Backup::read(&bytes)?)))
    })
    .await
}

pub(super) fn merge(keeper: &Keeper, backup: Backup) -> Restored {
    keeper.change_history(|player, history| backup.restore(player, history, clock::moment()))
}
