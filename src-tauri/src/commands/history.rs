//! Listing, watching and sharing closed games.

use dobbar_player::{Player, backup::Backup};
use dobbar_protocol::{
    AskCalendar, AskGames, AskStatistics, Cause, Paste, Pasted, Seek, Share, Watch,
};
use tauri::{Runtime, WebviewWindow};

use super::{Answer, Keeping, aside, backup};
use crate::{clock, device};

#[tauri::command]
pub async fn games(keeper: Keeping<'_>, request: AskGames) -> Answer<AskGames> {
    aside(&keeper, move |keeper| keeper.read_history(|history| history.list(&request))).await
}

#[tauri::command]
pub async fn calendar(keeper: Keeping<'_>, request: AskCalendar) -> Answer<AskCalendar> {
    let today = clock::moment().today();
    aside(&keeper, move |keeper| {
        keeper.read_history(|history| {
            keeper.read(|player| history.calendar(player, today, request.months_back))
        })
    })
    .await
}

#[tauri::command]
pub async fn statistics(keeper: Keeping<'_>) -> Answer<AskStatistics> {
    aside(&keeper, |keeper| keeper.read_history(|history| history.statistics())).await
}

#[tauri::command]
pub async fn watch(keeper: Keeping<'_>, request: Watch) -> Answer<Watch> {
    aside(&keeper, move |keeper| match request {
        Watch::Finished => keeper.change(Player::watch_finished),
        Watch::Kept { place, as_help } => keeper.change_history(|player, history| {
            let kept = history.games().get(place).ok_or(Cause::NotPossible)?;
            player.watch_kept(kept, as_help, clock::moment())
        }),
    })
    .await
}

#[tauri::command]
pub async fn seek(keeper: Keeping<'_>, request: Seek) -> Answer<Seek> {
    aside(&keeper, move |keeper| keeper.change(|player| player.seek(request.0))).await
}

#[tauri::command]
pub async fn paste(keeper: Keeping<'_>, request: Paste) -> Answer<Paste> {
    aside(&keeper, move |keeper| match Backup::read(request.text.as_bytes()) {
        Err(problem) if problem.cause == Cause::NoBackup => {
            keeper.change(|player| player.paste(&request.text, request.as_help, clock::moment()))
        }
        read => Ok(Pasted::Restored(backup::merge(keeper, read?))),
    })
    .await
}

#[tauri::command]
pub async fn share<R: Runtime>(
    window: WebviewWindow<R>,
    keeper: Keeping<'_>,
    request: Share,
) -> Answer<Share> {
    aside(&keeper, move |keeper| {
        let record = || keeper.read(Player::watched_record);
        let text = match request {
            Share::Result(text) => text,
            Share::Record(words) => format!("{words}\n{}", record()?),
            Share::Challenge(words) => format!("{words}\n{}", record()?.challenge()),
        };
        device::share(&window, text)
    })
    .await
}
