//! The coach's jobs.

use chrono::TimeDelta;
use dobbar_coach::Coach;
use dobbar_protocol::{
    Act, Analyse, AskBlunder, AskFault, AskHint, AskStatistics, Cause, Consent, Event, GameAction,
    GameHandle, Grade, Opened, Review, StartReview, StopReview, Watch, WatchTarget,
};

use crate::world::{Phone, World};

fn watch(phone: &mut Phone, target: WatchTarget) -> GameHandle {
    match phone.ask(Watch { target, consent: Consent::default() }) {
        Ok(Opened::Watching(replay)) => replay.handle,
        other => panic!("{other:?}"),
    }
}

fn last_report(phone: &Phone) -> Option<Review> {
    phone.events.iter().rev().find_map(|event| match event {
        Event::Review(_, review) => Some(*review.clone().unwrap()),
        _ => None,
    })
}

fn review(phone: &mut Phone, game: GameHandle) -> Review {
    phone.events.clear();
    phone.ask(StartReview(game)).unwrap();
    phone.run_for(TimeDelta::zero());
    last_report(phone).unwrap()
}

#[test]
fn a_ranked_game_gets_no_hint_and_a_practice_one_gets_chances() {
    let mut phone = World::new().phone(1);
    phone.play(3);
    assert_eq!(phone.ask(AskHint).unwrap_err().cause, Cause::NotPossible);
    assert_eq!(phone.ask(AskBlunder), Ok(None));
    phone.act(GameAction::TakeHelp);
    let hint = phone.ask(AskHint).unwrap();
    assert!(hint.goal.is_some() && hint.swipes.is_sorted_by(|a, b| 1.0 > a.1 && a.1 >= b.1));
    phone.choose("4d");
    phone.act(GameAction::TakeHelp);
    assert_eq!(phone.ask(AskHint).map(|hint| (hint.goal, hint.swipes[0].1)), Ok((None, 1.0)));
}

#[test]
fn a_hint_that_is_waiting_gives_way_to_a_newer_one() {
    let mut phone = World::new().phone(1);
    phone.act(GameAction::TakeHelp);
    let asked = [(); 3].map(|()| phone.send(AskHint));
    let causes = asked.map(|id| phone.wait_for::<AskHint>(id).unwrap().err().map(|it| it.cause));
    assert_eq!(causes, [None, Some(Cause::Stopped), None]);
}

#[test]
fn a_review_shows_chances_first_lets_a_hint_in_and_ends_as_the_command_lines_does() {
    let mut phone = World::new().phone(1);
    phone.finish();
    let game = watch(&mut phone, WatchTarget::Finished);
    let played = phone.games()[0].game().replay().unwrap();
    phone.act(GameAction::PlayAgain);
    phone.ask(StartReview(game)).unwrap();
    while last_report(&phone).is_none() {
        phone.step();
    }
    phone.ask(AskHint).unwrap();
    assert!(last_report(&phone).is_some_and(|it| it.chances.is_some() && it.findings.is_none()));

    // Begun again while a job of the first is still with the coach.
    phone.ask(StopReview(game)).unwrap();
    let findings = review(&mut phone, game).findings.unwrap();
    assert_eq!(findings.accuracy, Coach::default().review(&played, |_| {}).unwrap().accuracy());
    // A page that changes its language stops the review, and then asks for the fault that it shows.
    phone.ask(StopReview(game)).unwrap();
    for fault in findings.faults {
        let analysis = phone.ask(AskFault(fault.at)).unwrap();
        assert_eq!(analysis.choice(fault.played).unwrap().grade, fault.grade);
        assert!(fault.grade > Grade::Good);
    }
}

#[test]
fn a_review_that_is_stopped_gives_the_coach_no_more_work() {
    let mut phone = World::new().phone(1);
    phone.finish();
    let game = watch(&mut phone, WatchTarget::Finished);
    phone.ask(StartReview(game)).unwrap();
    while last_report(&phone).is_none() {
        phone.step();
    }
    phone.ask(StopReview(game)).unwrap();
    let jobs = phone.coachs_jobs;
    phone.events.clear();
    phone.settle();
    assert!(phone.coachs_jobs <= jobs + 1 && last_report(&phone).is_none());
}

#[test]
fn a_review_says_so_if_the_coach_cannot_be_loaded() {
    let mut phone = World::new().phone(1);
    phone.finish();
    phone.has_no_coach = true;
    let game = watch(&mut phone, WatchTarget::Finished);
    phone.ask(StartReview(game)).unwrap();
    phone.settle();
    assert_eq!(phone.events, [Event::Review(game, Err(Cause::NoCoach.with("offline")))]);
    phone.has_no_coach = false;
    assert!(review(&mut phone, game).findings.is_some());
}

#[test]
fn a_review_is_kept_for_a_second_look_and_for_the_statistics() {
    let mut phone = World::new().phone(1);
    phone.finish();
    let accuracy = |phone: &mut Phone| {
        phone.ask(AskStatistics { by_bikram: false }).unwrap().remove(0).accuracy
    };
    assert_eq!(accuracy(&mut phone), None);
    let game = watch(&mut phone, WatchTarget::Finished);
    let first = review(&mut phone, game);

    phone.quit_and_launch();
    assert_eq!(accuracy(&mut phone).unwrap().values, [first.findings.as_ref().unwrap().accuracy]);
    let (game, jobs) = (watch(&mut phone, WatchTarget::Closed(0)), phone.coachs_jobs);
    assert_eq!(review(&mut phone, game), first);
    assert_eq!(phone.coachs_jobs, jobs);
}

#[test]
fn a_coach_that_cannot_be_loaded_costs_nothing() {
    let mut phone = World::new().phone(1);
    let playing = phone.play(12);
    let board = Vec::from_iter(playing.frame.board.numbers().iter().map(u64::to_string)).join(",");
    let analyse = Analyse { board, consent: Consent { help: true, ..Consent::default() } };
    phone.has_no_coach = true;
    assert_eq!(phone.try_act(GameAction::TakeHelp).unwrap_err().cause, Cause::NoCoach);
    assert_eq!(phone.ask(analyse.clone()).unwrap_err().cause, Cause::NoCoach);
    assert_eq!(phone.view().game, playing.game);

    phone.has_no_coach = false;
    phone.ask(analyse).unwrap();
    assert!(!phone.view().game.ranked);
}

#[test]
fn a_swipe_while_the_coach_loads_calls_the_help_off() {
    let mut phone = World::new().phone(1);
    let stamp = phone.play(3).stamp;
    let asking =
        phone.send(Act { stamp, action: GameAction::TakeHelp.into(), consent: Consent::default() });
    phone.play(1);
    assert!(phone.wait_for::<Act>(asking).unwrap().unwrap().view.game.ranked);
}
