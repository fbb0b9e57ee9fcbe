//! Hints and reviews.

use std::sync::Arc;

use dobbar_player::Player;
use dobbar_protocol::{AskHint, AskReview, Cause};
use tauri::State;

use super::{Answer, Keeping, aside};
use crate::coaching::Coaching;

#[tauri::command]
pub async fn hint(
    keeper: Keeping<'_>,
    coaching: State<'_, Arc<Coaching>>,
    request: AskHint,
) -> Answer<AskHint> {
    let board = keeper.read(Player::practice_board).ok_or(Cause::NotPossible)?;
    aside(&coaching, move |coaching| coaching.hint(&board, request.0)).await
}

#[tauri::command]
pub async fn review(keeper: Keeping<'_>, coaching: State<'_, Arc<Coaching>>) -> Answer<AskReview> {
    let record = keeper.read(Player::watched_record)?;
    aside(&coaching, |coaching| coaching.review(record)).await
}

#[tauri::command]
pub fn stop_review(coaching: State<'_, Arc<Coaching>>) {
    coaching.stop_review();
}
