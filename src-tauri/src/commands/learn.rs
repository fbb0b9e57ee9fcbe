//! Help, the gallery and making change.

use dobbar_player::{draw, learn};
use dobbar_protocol::{AskChange, AskGallery, AskHelp, AskLimits, AskWhy};

use super::{Answer, Keeping, aside};

#[tauri::command]
pub async fn help(keeper: Keeping<'_>, request: AskHelp) -> Answer<AskHelp> {
    aside(&keeper, move |_| Ok(learn::help(draw::read_rules(&request.0)?))).await
}

#[tauri::command]
pub async fn gallery(keeper: Keeping<'_>) -> Answer<AskGallery> {
    aside(&keeper, |keeper| Ok(keeper.read(learn::gallery))).await
}

#[tauri::command]
pub async fn why_it_ends(keeper: Keeping<'_>) -> Answer<AskWhy> {
    aside(&keeper, |keeper| Ok(keeper.read(learn::why_it_ends))).await
}

#[tauri::command]
pub async fn change(keeper: Keeping<'_>, request: AskChange) -> Answer<AskChange> {
    aside(&keeper, move |_| learn::change(&request)).await
}

#[tauri::command]
pub async fn limits(keeper: Keeping<'_>, request: AskLimits) -> Answer<AskLimits> {
    aside(&keeper, move |_| learn::limits(&request.0)).await
}
