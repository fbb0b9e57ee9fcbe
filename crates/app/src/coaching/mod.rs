//! The coach gets one short job at a time, so a hint never waits for a review, and an answer that
//! is no longer wanted is soon dropped.

mod analysis;
mod course;
mod endings;
mod habits;
mod hints;
pub mod jobs;
pub mod kept;
mod puzzles;
mod review;
mod view;

use dobbar_protocol::{Cause, Event, RequestError};
pub use jobs::CoachJob;
use jobs::Job;

use crate::{
    Effect, Ticket,
    core::{Core, failure},
    shared::Shared,
};

#[derive(Default)]
pub(crate) struct Coaching {
    /// In order of [`Urgency`].
    waiting: Shared<[Option<WaitingJob>; 3]>,
    review: Shared<Option<review::Reviewing>>,
    exercise: Shared<Option<puzzles::Exercise>>,
    level: Shared<Option<course::Playing>>,
    drill: Shared<Option<endings::Drilling>>,
    kept: Shared<Option<kept::Index>>,
}

type WaitingJob = (CoachJob, Ticket<Result<String, RequestError>>);

enum Urgency {
    PlayerIsWaiting,
    ForPrompt,
    ForReview,
}

pub(crate) async fn give_out_jobs(core: Core) {
    loop {
        let next =
            |waiting: &mut [Option<WaitingJob>; 3]| waiting.iter_mut().find_map(Option::take);
        let (job, ticket) = core.coaching.waiting.wait_for(next).await;
        if ticket.is_awaited() {
            let answer = core.ask(|ticket| Effect::Coach(job, ticket)).await;
            ticket.give(answer.map_err(failure(Cause::NoCoach)));
        }
    }
}

pub(crate) fn ask<J: Job>(
    core: &Core,
    job: J,
) -> impl Future<Output = Result<J::Answer, RequestError>> {
    ask_with(core, job, Urgency::PlayerIsWaiting)
}

/// A job of the same urgency that is still waiting gives way to this one.
async fn ask_with<J: Job>(
    core: &Core,
    job: J,
    urgency: Urgency,
) -> Result<J::Answer, RequestError> {
    let (ticket, answer) = Ticket::new();
    let older = core.coaching.waiting.get()[urgency as usize].replace((job.into(), ticket));
    if let Some((_, older)) = older {
        older.give(Err(Cause::Stopped.into()));
    }
    serde_json::from_slice(answer.await?.as_bytes()).map_err(|error| Cause::NoCoach.with(error))
}

/// Drops the review, the puzzle, the level and the drill, which add to the progress of the player who began them.
pub(crate) fn stop(core: &Core) {
    if let Some(review) = core.coaching.review.get().take() {
        core.tell(Event::Review(review.game, Err(Cause::Stopped.into())));
    }
    *core.coaching.exercise.get() = None;
    *core.coaching.level.get() = None;
    *core.coaching.drill.get() = None;
}
