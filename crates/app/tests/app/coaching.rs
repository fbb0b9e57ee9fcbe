//! The coach's jobs.

use chrono::TimeDelta;
use dobbar_coach::Coach;
use dobbar_protocol::{
    Action, AskHint, AskReview, Cause, Consent, Effort, GameHandle, Opened, ReviewState,
    StopReview, Watch, WatchTarget,
};

use crate::world::{Phone, World};

const HINT: AskHint = AskHint(Effort::Quick);

fn finished_game(phone: &mut Phone) -> GameHandle {
    phone.finish();
    match phone.ask(Watch { target: WatchTarget::Finished, consent: Consent::default() }) {
        Ok(Opened::Watching(replay)) => replay.handle,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_ranked_game_gets_no_hint() {
    let mut phone = World::new().phone(1);
    phone.play(3);
    assert_eq!(phone.ask(HINT).unwrap_err().cause, Cause::NotPossible);
    phone.act(Action::TakeHelp);
    assert_eq!(phone.ask(HINT).unwrap().swipes[0].1, 1.0);
}

#[test]
fn a_hint_that_is_waiting_gives_way_to_a_newer_one() {
    let mut phone = World::new().phone(1);
    phone.act(Action::TakeHelp);
    let asked = [HINT; 3].map(|hint| phone.send(hint));
    let causes = asked.map(|id| phone.wait_for::<AskHint>(id).unwrap().err().map(|it| it.cause));
    assert_eq!(causes, [None, Some(Cause::Stopped), None]);
}

#[test]
fn a_review_lets_a_hint_in_and_ends_as_the_command_lines_does() {
    let mut phone = World::new().phone(1);
    let game = finished_game(&mut phone);
    let record = phone.games()[0].game().record().unwrap();
    phone.act(Action::PlayAgain);
    assert_eq!(phone.ask(AskReview(game)), Ok(ReviewState::Working(0.0)));
    phone.ask(HINT).unwrap();
    assert!(matches!(phone.ask(AskReview(game)), Ok(ReviewState::Working(0.01..0.99))));

    // Begun again while a job of the first is still with the coach.
    phone.ask(StopReview).unwrap();
    assert_eq!(phone.ask(AskReview(game)), Ok(ReviewState::Working(0.0)));
    phone.run_for(TimeDelta::zero());
    let Ok(ReviewState::Done(review)) = phone.ask(AskReview(game)) else { panic!() };
    let whole = Coach::default().review(&record, |_| {}).unwrap();
    assert_eq!((review.moves.len(), review.accuracy), (whole.0.len(), whole.accuracy() as f32));
}
