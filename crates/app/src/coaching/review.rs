//! The review of one watched game, from the top.

use std::sync::Arc;

use chrono::TimeDelta;
use dobbar_coach::review::Review;
use dobbar_games::Watched;
use dobbar_protocol::{
    Answered, Cause, Event, GameHandle, Handles, RequestError, StartReview, StopReview,
};
use dobbar_views::summary;

use super::{
    Urgency::ForReview,
    ask_with,
    jobs::{FindChance, FindMissed, JudgeMoves},
    kept, view,
};
use crate::{
    core::{Core, Flow},
    requests::watched,
};

const MOVES_PER_JOB: usize = 32;
/// The page draws its chart again for each.
const BETWEEN_REPORTS: TimeDelta = TimeDelta::milliseconds(60);

pub(super) struct Reviewing {
    pub game: GameHandle,
    finished: Option<Review>,
    _flow: Flow,
}

impl Handles<StartReview> for Core {
    async fn handle(&self, StartReview(game): StartReview) -> Answered<StartReview> {
        let watched = watched(self, game)?;
        if !summary::of_game(watched.meta, &watched.game).can_review {
            return Err(Cause::NotPossible.into());
        }
        match &mut *self.coaching.review.get() {
            Some(Reviewing { game: last, finished: Some(review), .. }) if *last == game => {
                report(self, game, review, review.moves.len());
            }
            reviewing => {
                let flow = self.spawn(async move |core| {
                    if let Err(error) = review(&core, game, watched).await {
                        core.tell(Event::Review(game, Err(error)));
                    }
                });
                *reviewing = Some(Reviewing { game, finished: None, _flow: flow });
            }
        }
        Ok(())
    }
}

async fn review(core: &Core, handle: GameHandle, game: Arc<Watched>) -> Result<(), RequestError> {
    let (last, is_over, is_own) = (game.game.board().clone(), game.game.is_over(), game.is_own());
    let (key, moves) = core.work(move || (game.saved().record_crc(), game.game.positions())).await;
    if let Some(kept) = kept::read(core, key).await.filter(|it| it.moves.len() == moves.len()) {
        finish(core, handle, kept);
        return Ok(());
    }

    let last_chance = ask_with(core, FindChance(last), ForReview).await?;
    let (mut review, mut reported) = (Review { moves: Vec::new(), last_chance, is_over }, None);
    for some in moves.chunks(MOVES_PER_JOB) {
        let now = core.moment.get().now;
        let is_due = reported.is_none_or(|then| TimeDelta::abs(&(now - then)) >= BETWEEN_REPORTS);
        if is_due && !review.moves.is_empty() {
            report(core, handle, &review, moves.len());
            reported = Some(now);
        }
        review.moves.extend(ask_with(core, JudgeMoves(some.to_vec()), ForReview).await?);
    }

    finish(core, handle, review.clone());
    kept::keep(core, key, review).await;
    if is_own {
        // The findings stand even if the coach fails at this.
        for missed in ask_with(core, FindMissed(moves), ForReview).await.unwrap_or_default() {
            core.player.get().training.bring_back(&missed.board.board(), None, core.today());
            core.keep_changes();
        }
    }
    Ok(())
}

fn finish(core: &Core, game: GameHandle, review: Review) {
    report(core, game, &review, review.moves.len());
    if let Some(reviewing) = &mut *core.coaching.review.get() {
        reviewing.finished = Some(review);
    }
}

fn report(core: &Core, game: GameHandle, review: &Review, moves: usize) {
    core.tell(Event::Review(game, Ok(view::review(review, moves).into())));
}

impl Handles<StopReview> for Core {
    async fn handle(&self, StopReview(game): StopReview) -> Answered<StopReview> {
        // A finished one costs no more work, and a page that is drawn again will ask for it.
        self.coaching.review.get().take_if(|it| it.game == game && it.finished.is_none());
        Ok(())
    }
}
