//! The review of one watched game: fetched if it was kept, and otherwise made a few moves at a time.

use std::sync::Arc;

use dobbar_coach::review::Review;
use dobbar_engine::{Board, Rules, Swipe};
use dobbar_player::Watched;
use dobbar_protocol::{
    self as wire, AskFault, AskReview, Cause, Handles, MissedAgain, RequestError, Responder,
    StopReview,
};

use super::{CoachJob, Judgement, view};
use crate::{App, Ticket};

const MOVES_PER_JOB: usize = 32;

pub(super) struct Reviewing {
    game: Arc<Watched>,
    /// The CRC-32 of its record, by which its review is kept.
    key: u32,
    moves: Vec<(Board, Swipe)>,
    /// None until the game has been surveyed.
    review: Result<Option<Review>, RequestError>,
}

impl Reviewing {
    fn finished(&self) -> Option<&Review> {
        self.review.as_ref().ok()?.as_ref().filter(|review| review.moves.len() == self.moves.len())
    }

    fn to_view(&self) -> Result<wire::Review, RequestError> {
        let Some(review) = self.review.as_ref().map_err(Clone::clone)? else {
            return Ok(wire::Review::default());
        };
        Ok(wire::Review {
            progress: review.moves.len() as f32 / self.moves.len().max(1) as f32,
            chances: Some(view::chances(review)),
            findings: self.finished().map(view::findings),
        })
    }
}

impl Handles<AskReview> for App {
    fn handle(&mut self, AskReview(handle): AskReview, responder: Responder<AskReview>) {
        let game = self.watched.get(handle).cloned();
        let review = game.and_then(|game| match &self.coaching.review {
            Some(reviewing) if Arc::ptr_eq(&reviewing.game, &game) => reviewing.to_view(),
            _ if game.game.rules() != Rules::CLASSIC => Err(Cause::NotPossible.into()),
            _ => {
                self.begin_review(game);
                Ok(wire::Review::default())
            }
        });
        self.reply(responder, review);
    }
}

impl Handles<AskFault> for App {
    fn handle(&mut self, AskFault(at): AskFault, responder: Responder<AskFault>) {
        let analysis = self.coaching.review.as_ref().and_then(|reviewing| {
            let (review, (board, _)) = (reviewing.finished()?, reviewing.moves.get(at)?);
            Some(view::analysis(board, review.survey.aim, &review.moves.get(at)?.choices))
        });
        self.reply(responder, analysis.ok_or(Cause::NotPossible.into()));
    }
}

impl Handles<MissedAgain> for App {
    fn handle(&mut self, MissedAgain(at): MissedAgain, responder: Responder<MissedAgain>) {
        if let Some((board, played)) = self.coaching.review.as_ref().and_then(|it| it.moves.get(at))
        {
            self.player.training.bring_back(board, Some(*played), self.moment.today());
            self.commit_soon();
        }
        self.reply(responder, Ok(()));
    }
}

impl Handles<StopReview> for App {
    fn handle(&mut self, _: StopReview, responder: Responder<StopReview>) {
        // A finished one costs no more work, and a page that is drawn again will ask for its faults.
        if self.coaching.review.take_if(|review| review.finished().is_none()).is_some() {
            self.coaching.for_review = None;
        }
        self.reply(responder, Ok(()));
    }
}

impl App {
    /// A step that is skipped if its review has been stopped, or another begun.
    fn review_step<T: Send + 'static>(
        &self,
        step: impl FnOnce(&mut App, &mut Reviewing, T) + Send + 'static,
    ) -> Ticket<T> {
        let number = self.coaching.reviews_begun;
        Ticket::new(move |app, value| {
            let is_current = app.coaching.reviews_begun == number;
            if let Some(mut reviewing) = app.coaching.review.take_if(|_| is_current) {
                step(app, &mut reviewing, value);
                app.coaching.review = Some(reviewing);
            }
        })
    }

    fn begin_review(&mut self, game: Arc<Watched>) {
        self.coaching.reviews_begun += 1;
        self.coaching.review =
            Some(Reviewing { game: game.clone(), key: 0, moves: Vec::new(), review: Ok(None) });
        let go_on = self.review_step(|app, reviewing, kept: Option<Review>| {
            reviewing.review = Ok(kept.filter(|kept| kept.moves.len() == reviewing.moves.len()));
            app.continue_review(reviewing);
        });
        let look = self.review_step(|app, reviewing, (key, moves)| {
            (reviewing.key, reviewing.moves) = (key, moves);
            app.read_kept_review(key, go_on);
        });
        self.work(move || (game.saved().record_crc(), game.game.positions()), look);
    }

    fn bring_back_missed_tiles(&mut self, moves: Vec<(Board, Swipe)>) {
        let keep = self.finally(Ticket::ignored(), |app, judgement| {
            let Judgement::Puzzles(missed) = judgement else { return Ok(()) };
            for puzzle in missed {
                app.player.training.bring_back(&puzzle.board.board(), None, app.moment.today());
            }
            app.commit_soon();
            Ok(())
        });
        self.coaching.for_review = Some((CoachJob::FindMissed(moves), keep));
        self.give_coach_a_job();
    }

    fn continue_review(&mut self, reviewing: &Reviewing) {
        let job = match &reviewing.review {
            Ok(None) => CoachJob::Survey {
                moves: reviewing.moves.clone(),
                last: reviewing.game.game.board().clone(),
            },
            Ok(Some(review)) if reviewing.finished().is_none() => {
                let next = reviewing.moves.iter().skip(review.moves.len()).take(MOVES_PER_JOB);
                CoachJob::Judge(next.cloned().collect(), review.survey.aim)
            }
            _ => return,
        };
        let next = self.review_step(|app, reviewing, judgement| {
            match (judgement, &mut reviewing.review) {
                (Ok(Judgement::Survey(survey)), review) => {
                    *review = Ok(Some(Review { survey, moves: Vec::new() }))
                }
                (Ok(Judgement::Moves(moves)), Ok(Some(review))) => review.moves.extend(moves),
                (other, review) => *review = Err(other.err().unwrap_or(Cause::NotPossible.into())),
            }
            match reviewing.finished() {
                Some(review) => {
                    app.keep_review(reviewing.key, review.clone());
                    app.bring_back_missed_tiles(reviewing.moves.clone());
                }
                None => app.continue_review(reviewing),
            }
        });
        self.coaching.for_review = Some((job, next));
        self.give_coach_a_job();
    }
}
