//! The coach's jobs.

use chrono::TimeDelta;
use dobbar_coach::Coach;
use dobbar_engine::Record;
use dobbar_protocol::{
    Act, Action, Analyse, AskFaced, AskHabits, AskHint, AskStatistics, AskWarning, Cause, Consent,
    Event, GameAction, GameHandle, Grade, Habit, Merit, Opened, Review, StartReview, StopReview,
    Swipe, Watch, WatchTarget,
};

use crate::world::{Phone, World};

const LONG_GAME: &str = include_str!("../../../../tests/vectors/lost-by-one-swipe.txt");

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
fn a_ranked_game_gets_no_hint_and_a_practice_one_gets_a_swipe_and_why() {
    let mut phone = World::new().phone(1);
    phone.play(3);
    assert_eq!(phone.ask(AskHint).unwrap_err().cause, Cause::NotPossible);
    assert_eq!(phone.ask(AskWarning(0)), Ok(None));
    phone.act(GameAction::TakeHelp);
    assert!(phone.ask(AskHint).unwrap().unwrap().why.is_some());
    phone.choose("4d");
    phone.act(GameAction::TakeHelp);
    assert!(phone.ask(AskHint).unwrap().unwrap().why.is_none());
    phone.act(Action::PlayFrom("0,0,0,0,0,0,0,0,0,0,0,0,64,64,4,2".into()));
    assert_eq!(phone.ask(AskHint).unwrap().unwrap().why.unwrap().merit, Merit::Sure);
}

#[test]
fn every_door_gives_the_same_verdict_to_every_player() {
    let world = World::new();
    let (mut phone, mut stranger) = (world.phone(1), world.phone(2));
    phone.finish();
    let game = watch(&mut phone, WatchTarget::Finished);
    let (moves, faults) =
        (phone.view().game.moves, review(&mut phone, game).findings.unwrap().faults);
    let mut warnings = 0;
    for at in 0..moves {
        let faced = phone.ask(AskFaced(game, at)).unwrap();
        let (analysis, played) = (faced.analysis, faced.played.unwrap());
        let grade = analysis.choice(played).unwrap().grade;
        let listed = faults.iter().find(|fault| fault.at == at).map(|fault| fault.grade);
        assert_eq!(listed, Some(grade).filter(|&it| it > Grade::Good));

        let board = Vec::from_iter(analysis.board.numbers().iter().map(u64::to_string)).join(",");
        let consent = Consent { help: true, ..Consent::default() };
        assert_eq!(stranger.ask(Analyse { board, consent }).unwrap(), analysis);

        let (stamp, action) = (phone.view().stamp, GameAction::PlayOn { game, moves: at }.into());
        phone.ask(Act { stamp, action, consent: Consent { replace: true, ..consent } }).unwrap();
        assert_eq!(phone.ask(AskHint).unwrap(), analysis.hint());
        phone.act(GameAction::Swipe(played));
        match phone.ask(AskWarning(at)).unwrap() {
            Some(warning) => {
                assert!(warning.analysis == analysis && grade > Grade::Good);
                warnings += 1;
            }
            None => assert!(grade < Grade::Mistake),
        }
    }
    assert!(warnings > 0);
}

#[test]
fn a_mistake_is_caught_even_if_the_next_swipe_comes_before_the_coach() {
    let mut phone = World::new().phone(1);
    phone.act(Action::PlayFrom("001043107654a876".into()));
    phone.act(GameAction::Swipe(Swipe::Down));
    phone.play(1);
    assert!(phone.ask(AskWarning(0)).unwrap().is_some());
    assert_eq!(phone.ask(AskWarning(2)), Ok(None));
}

#[test]
fn habits_need_no_coach_and_only_the_players_own_game_is_set_beside_their_earlier_ones() {
    let mut phone = World::new().phone(1);
    phone.has_no_coach = true;
    let mut corner = Vec::new();
    while corner.len() < 2 {
        // A game that ends short of 64 has no habits.
        phone.finish();
        let game = watch(&mut phone, WatchTarget::Finished);
        let habits = phone.ask(AskHabits(Some(game))).unwrap();
        corner.extend(habits.shares.into_iter().find(|it| it.habit == Habit::Corner));
        phone.run_for(TimeDelta::minutes(1));
        phone.choose("classic");
    }
    assert_eq!([corner[0].earlier, corner[1].earlier], [None, Some(corner[0].share)]);
    let pasted = phone.paste(LONG_GAME);
    let Ok(Opened::Watching(replay)) = pasted else { panic!("{pasted:?}") };
    assert_eq!(phone.ask(AskHabits(Some(replay.handle))).unwrap().shares[0].earlier, None);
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
    let Ok(Opened::Watching(replay)) = phone.paste(LONG_GAME) else { panic!() };
    let (game, played) = (replay.handle, Record::find(LONG_GAME).unwrap().0.replay().unwrap());
    phone.act(GameAction::TakeHelp);
    phone.ask(StartReview(game)).unwrap();
    while last_report(&phone).is_none() {
        phone.step();
    }
    phone.ask(AskHint).unwrap();
    assert!(last_report(&phone).is_some_and(|it| !it.chances.is_empty() && it.findings.is_none()));

    // Begun again while a job of the first is still with the coach.
    phone.ask(StopReview(game)).unwrap();
    let findings = review(&mut phone, game).findings.unwrap();
    assert_eq!(findings.accuracy, Coach::default().review(&played, |_| {}).unwrap().accuracy());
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
