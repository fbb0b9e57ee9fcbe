//! Runs the coach away from the main thread, and stops it when its answer is no longer wanted.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use dobbar_coach::{Coach, review::Review};
use dobbar_engine::{Board, Record};
use dobbar_player::draw::{self, Painter};
use dobbar_protocol::{self as wire, Cause, Effort, Hint, Problem, ReviewState};
use parking_lot::Mutex;

type Progress = Mutex<Result<ReviewState, Problem>>;

/// Holds nothing large until it is first asked.
#[derive(Default)]
pub struct Coaching {
    coach: Mutex<Coach>,
    hints_asked: AtomicU64,
    /// The reviewing thread has only a weak hold on this, and stops when it is dropped.
    reviewing: Mutex<Option<(Record, Arc<Progress>)>>,
}

fn problem(error: dobbar_coach::Error) -> Problem {
    Cause::NotPossible.about(error)
}

impl Coaching {
    /// A hint that is still waiting for the coach gives way to a newer one.
    pub fn hint(&self, board: &Board, effort: Effort) -> Result<Hint, Problem> {
        let number = self.hints_asked.fetch_add(1, Ordering::Relaxed) + 1;
        let mut coach = self.coach.lock();
        if self.hints_asked.load(Ordering::Relaxed) != number {
            return Err(Cause::Stopped.into());
        }
        let effort = match effort {
            Effort::Quick => dobbar_coach::Effort::Quick,
            Effort::Deep => dobbar_coach::Effort::Deep,
        };
        let hint = coach.hint(board, effort).map_err(problem)?;
        Ok(Hint {
            swipes: hint
                .0
                .iter()
                .map(|&(swipe, value)| (draw::swipe(swipe), hint.share(value)))
                .collect(),
        })
    }

    /// Starts reviewing this game if that has not begun, and says how far it has got.
    pub fn review(&self, record: Record) -> Result<ReviewState, Problem> {
        let mut reviewing = self.reviewing.lock();
        if let Some((_, progress)) = reviewing.as_ref().filter(|(begun, _)| *begun == record) {
            return progress.lock().clone();
        }
        let progress = Arc::new(Mutex::new(Ok(ReviewState::Working(0.0))));
        let wanted = Arc::downgrade(&progress);
        *reviewing = Some((record.clone(), progress));
        std::thread::spawn(move || {
            let report =
                |state| wanted.upgrade().map(|progress| *progress.lock() = state).is_some();
            let share = |done: usize| done as f32 / record.moves.len() as f32;
            let review = Coach::default()
                .review(&record, |done| report(Ok(ReviewState::Working(share(done)))));
            report(review.map(|review| ReviewState::Done(drawn(&review))).map_err(problem));
        });
        Ok(ReviewState::Working(0.0))
    }

    pub fn stop_review(&self) {
        *self.reviewing.lock() = None;
    }
}

fn drawn(review: &Review) -> wire::Review {
    let moves = review.0.iter().map(|judged| wire::Judged {
        grade: wire::Grade::ALL[judged.grade() as usize],
        played: draw::swipe(judged.played),
        best: draw::swipe(judged.best),
        outlook: judged.outlook as u32,
    });
    let turning_points = review.turning_points().into_iter().map(|at| {
        let judged = &review.0[at];
        let board = Painter::sample(judged.board.rules()).board(&judged.board);
        let (played, best) = (draw::swipe(judged.played), draw::swipe(judged.best));
        wire::TurningPoint { at, board, played, best, loss: judged.loss }
    });
    wire::Review {
        accuracy: review.accuracy() as f32,
        moves: moves.collect(),
        turning_points: turning_points.collect(),
    }
}
