//! Hints and reviews. The coach gets one short job at a time, so a hint never waits for a review
//! and an answer that is no longer wanted is soon dropped.

use dobbar_coach::{
    Coach, Effort, Hint,
    review::{self, Grade, Judged, Review},
};
use dobbar_engine::{Board, Game, Record, Rules};
use dobbar_player::to_view::{self, TileStyler};
use dobbar_protocol::{
    self as wire, AskHint, AskReview, Cause, Handles, RequestError, Responder, ReviewState,
    StopReview,
};

use crate::{App, Effect, Ticket, ticket::Next};

const MOVES_PER_JOB: usize = 32;

pub struct CoachJob {
    pub boards: Vec<Board>,
    pub effort: Effort,
}

/// A hint for each board.
pub type CoachAnswer = Result<Vec<Hint>, String>;

impl CoachJob {
    pub fn run(&self, coach: &mut Coach) -> Result<Vec<Hint>, dobbar_coach::Error> {
        self.boards.iter().map(|board| coach.hint(board, self.effort)).collect()
    }
}

#[derive(Default)]
pub(crate) struct Coaching {
    is_busy: bool,
    waiting_hint: Option<(CoachJob, Next<Vec<Hint>>)>,
    review: Option<Reviewing>,
    reviews_begun: u64,
}

struct Reviewing {
    record: Record,
    /// After the moves that have been sent to the coach.
    game: Game,
    judged: Result<Review, RequestError>,
}

impl Handles<AskHint> for App {
    fn handle(&mut self, AskHint(effort): AskHint, responder: Responder<AskHint>) {
        let Some(board) = self.player.practice_board() else {
            return self.reply(responder, Err(Cause::NotPossible.into()));
        };
        let effort = match effort {
            wire::Effort::Quick => Effort::Quick,
            wire::Effort::Deep => Effort::Deep,
        };
        let next = self.finally(responder.into(), |_, hints: Vec<Hint>| {
            let hint = hints.first().ok_or(Cause::NotPossible)?;
            let shares = hint.0.iter().map(|&(swipe, at)| (to_view::swipe(swipe), hint.share(at)));
            Ok(wire::Hint { swipes: shares.collect() })
        });
        let job = CoachJob { boards: vec![board], effort };
        if let Some((_, older)) = self.coaching.waiting_hint.replace((job, next)) {
            older.call(self, Err(Cause::Stopped.into()));
        }
        self.give_coach_a_job();
    }
}

impl Handles<AskReview> for App {
    fn handle(&mut self, AskReview(handle): AskReview, responder: Responder<AskReview>) {
        let state = self.watched.record(handle).cloned().and_then(|it| self.coaching.review(it));
        self.reply(responder, state);
        self.give_coach_a_job();
    }
}

impl Handles<StopReview> for App {
    fn handle(&mut self, _: StopReview, responder: Responder<StopReview>) {
        self.coaching.review = None;
        self.reply(responder, Ok(()));
    }
}

impl Coaching {
    /// Begins this game's review, unless it has begun, and says how far it has got.
    fn review(&mut self, record: Record) -> Result<ReviewState, RequestError> {
        if record.rules != Rules::CLASSIC {
            return Err(Cause::NotPossible.with(dobbar_coach::Error::NotClassic));
        }
        self.review.take_if(|review| review.record != record);
        let Reviewing { record, judged, .. } = self.review.get_or_insert_with(|| {
            self.reviews_begun += 1;
            let game = Game::new(record.rules, record.deal);
            Reviewing { record, game, judged: Ok(Review(Vec::new())) }
        });
        let review = judged.as_ref().map_err(Clone::clone)?;
        Ok(match review.0.len() < record.moves.len() {
            true => ReviewState::Working(review.0.len() as f32 / record.moves.len() as f32),
            false => ReviewState::Done(review_to_view(review)),
        })
    }

    fn next_review_job(&mut self) -> Option<(CoachJob, Next<Vec<Hint>>)> {
        let Reviewing { record, game, .. } = self.review.as_mut().filter(|it| it.judged.is_ok())?;
        let swipes: Vec<_> =
            record.moves.iter().skip(game.moves().len()).take(MOVES_PER_JOB).copied().collect();
        let mut boards = Vec::new();
        for &swipe in &swipes {
            boards.push(game.board().clone());
            game.play(swipe);
        }
        let (job, number) =
            (CoachJob { boards: boards.clone(), effort: review::EFFORT }, self.reviews_begun);
        let next = Ticket::new(move |app, hints: Result<Vec<Hint>, RequestError>| {
            let Coaching { review: Some(review), reviews_begun, .. } = &mut app.coaching else {
                return;
            };
            match (&mut review.judged, hints) {
                (Ok(review), Ok(hints)) if *reviews_begun == number => {
                    let moves = boards.into_iter().zip(swipes).zip(&hints);
                    let judge = |((board, played), hint)| Judged::new(board, played, hint);
                    review.0.extend(moves.filter_map(judge));
                }
                (judged, Err(error)) if *reviews_begun == number => *judged = Err(error),
                _ => {}
            }
        });
        (!job.boards.is_empty()).then_some((job, next))
    }
}

impl App {
    fn give_coach_a_job(&mut self) {
        let coaching = &mut self.coaching;
        if coaching.is_busy {
            return;
        }
        let job = coaching.waiting_hint.take().or_else(|| coaching.next_review_job());
        let Some((job, next)) = job else { return };
        coaching.is_busy = true;
        let ticket = Ticket::new(|app, answer| {
            app.coaching.is_busy = false;
            next.failing_as(Cause::NoCoach).call(app, answer);
            app.give_coach_a_job();
        });
        self.emit(Effect::Coach(job, ticket));
    }
}

fn review_to_view(review: &Review) -> wire::Review {
    let moves = review.0.iter().map(|judged| wire::Judged {
        grade: match judged.grade() {
            Grade::Best => wire::Grade::Best,
            Grade::Good => wire::Grade::Good,
            Grade::Inaccuracy => wire::Grade::Inaccuracy,
            Grade::Mistake => wire::Grade::Mistake,
            Grade::Blunder => wire::Grade::Blunder,
        },
        played: to_view::swipe(judged.played),
        best: to_view::swipe(judged.best),
        outlook: judged.outlook as u32,
    });
    let turning_points = review.turning_points().into_iter().map(|at| {
        let judged = &review.0[at];
        let board = TileStyler::sample(judged.board.rules()).board(&judged.board);
        let (played, best) = (to_view::swipe(judged.played), to_view::swipe(judged.best));
        wire::TurningPoint { at, board, played, best, loss: judged.loss }
    });
    wire::Review {
        accuracy: review.accuracy() as f32,
        moves: moves.collect(),
        turning_points: turning_points.collect(),
    }
}
