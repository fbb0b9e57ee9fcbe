//! The review of one watched game, from the top.

use std::sync::Arc;

use chrono::TimeDelta;
use dobbar_coach::review::Review;
use dobbar_engine::{Board, Swipe};
use dobbar_games::Watched;
use dobbar_protocol::{
    self as wire, Answered, AskFault, Cause, Event, GameHandle, Handles, MissedAgain, RequestError,
    StartReview, StopReview,
};
use dobbar_views::summary;

use super::{
    Urgency::ForReview,
    ask_with,
    jobs::{FindMissed, JudgeMoves, SurveyGame},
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
    finished: Option<(Review, Vec<(Board, Swipe)>)>,
    _flow: Flow,
}

impl Handles<StartReview> for Core {
    async fn handle(&self, StartReview(game): StartReview) -> Answered<StartReview> {
        let watched = watched(self, game)?;
        if !summary::of_game(watched.meta, &watched.game).can_review {
            return Err(Cause::NotPossible.into());
        }
        match &mut *self.coaching.review.get() {
            Some(Reviewing { game: last, finished: Some((review, moves)), .. })
                if *last == game =>
            {
                report(self, game, review, moves.len());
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
    let last = game.game.board().clone();
    let (key, moves) = core.work(move || (game.saved().record_crc(), game.game.positions())).await;
    if let Some(kept) = kept::read(core, key).await.filter(|it| it.moves.len() == moves.len()) {
        finish(core, handle, kept, moves);
        return Ok(());
    }

    let survey = ask_with(core, SurveyGame(moves.clone(), last), ForReview).await?;
    let (mut review, mut reported) = (Review { survey, moves: Vec::new() }, None);

    for some in moves.chunks(MOVES_PER_JOB) {
        let now = core.moment.get().now;
        if reported.is_none_or(|then| TimeDelta::abs(&(now - then)) >= BETWEEN_REPORTS) {
            report(core, handle, &review, moves.len());
            reported = Some(now);
        }
        let job = JudgeMoves(some.to_vec(), review.survey.aim);
        review.moves.extend(ask_with(core, job, ForReview).await?);
    }

    finish(core, handle, review.clone(), moves.clone());
    kept::keep(core, key, review).await;
    // The findings stand even if the coach fails at this.
    for missed in ask_with(core, FindMissed(moves), ForReview).await.unwrap_or_default() {
        core.player.get().training.bring_back(&missed.board.board(), None, core.today());
        core.keep_changes();
    }
    Ok(())
}

fn finish(core: &Core, game: GameHandle, review: Review, moves: Vec<(Board, Swipe)>) {
    report(core, game, &review, moves.len());
    if let Some(reviewing) = &mut *core.coaching.review.get() {
        reviewing.finished = Some((review, moves));
    }
}

fn report(core: &Core, game: GameHandle, review: &Review, moves: usize) {
    let judged = review.moves.len();
    let review = wire::Review {
        progress: judged as f32 / moves.max(1) as f32,
        chances: Some(view::chances(review)),
        findings: (judged == moves).then(|| view::findings(review)),
    };
    core.tell(Event::Review(game, Ok(review.into())));
}

impl Handles<StopReview> for Core {
    async fn handle(&self, StopReview(game): StopReview) -> Answered<StopReview> {
        // A finished one costs no more work, and a page that is drawn again will ask for its faults.
        self.coaching.review.get().take_if(|it| it.game == game && it.finished.is_none());
        Ok(())
    }
}

impl Handles<AskFault> for Core {
    async fn handle(&self, AskFault(at): AskFault) -> Answered<AskFault> {
        let analysis = self.coaching.review.get().as_ref().and_then(|reviewing| {
            let (review, moves) = reviewing.finished.as_ref()?;
            Some(view::analysis(
                &moves.get(at)?.0,
                review.survey.aim,
                &review.moves.get(at)?.choices,
            ))
        });
        analysis.ok_or(Cause::NotPossible.into())
    }
}

impl Handles<MissedAgain> for Core {
    async fn handle(&self, MissedAgain(at): MissedAgain) -> Answered<MissedAgain> {
        let reviewing = self.coaching.review.get();
        if let Some((board, played)) =
            reviewing.as_ref().and_then(|it| it.finished.as_ref()?.1.get(at))
        {
            self.player.get().training.bring_back(board, Some(*played), self.today());
            self.keep_changes();
        }
        Ok(())
    }
}
