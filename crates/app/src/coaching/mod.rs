//! The coach gets one short job at a time, so a hint never waits for a review, and an answer that
//! is no longer wanted is soon dropped.

mod analysis;
mod hints;
mod job;
mod kept;
mod puzzles;
mod review;
mod view;

use dobbar_protocol::Cause;
pub use job::{CoachAnswer, CoachJob, Judgement};

use crate::{App, Effect, Ticket, ticket::Next};

type Task = (CoachJob, Next<Judgement>);

#[derive(Default)]
pub(crate) struct Coaching {
    is_busy: bool,
    /// The player is waiting for this one, so it goes first.
    urgent: Option<Task>,
    for_review: Option<Task>,
    review: Option<review::Reviewing>,
    reviews_begun: u64,
    exercise: Option<puzzles::Exercise>,
    pub kept: kept::KeptReviews,
}

impl App {
    /// A job that is still waiting gives way to this one.
    pub(crate) fn ask_coach(&mut self, job: CoachJob, next: Next<Judgement>) {
        if let Some((_, older)) = self.coaching.urgent.replace((job, next)) {
            older.call(self, Err(Cause::Stopped.into()));
        }
        self.give_coach_a_job();
    }

    fn give_coach_a_job(&mut self) {
        let coaching = &mut self.coaching;
        if coaching.is_busy {
            return;
        }
        let Some((job, next)) = coaching.urgent.take().or_else(|| coaching.for_review.take())
        else {
            return;
        };
        coaching.is_busy = true;
        let ticket = Ticket::new(|app, answer| {
            app.coaching.is_busy = false;
            next.failing_as(Cause::NoCoach).call(app, answer);
            app.give_coach_a_job();
        });
        self.emit(Effect::Coach(job, ticket));
    }
}
