//! Races, their clock, and best times.

use std::path::Path;

use chrono::TimeDelta;
use dobbar_coach::{Coach, Effort};
use dobbar_engine::{Board, Rules};
use dobbar_protocol::{
    Action, AskCourse, AskGames, AskPace, AskRaces, AskStatistics, Cause, GameAction, Opened,
    Share, Swipe, View,
};
use dobbar_store::Disk;
use dobbar_views::to_view;

use crate::world::{DATA, Phone, World, rules};

/// Good moves, `gap` milliseconds apart from `at` on, until the race is won or has so many.
fn run(phone: &mut Phone, at: i64, gap: i64, most_moves: usize) -> View {
    let (mut view, mut coach) = (phone.view(), Coach::default());
    let first = view.game.moves;
    while view.race.as_ref().unwrap().finished_in.is_none() && view.game.moves < most_moves {
        let board = Board::new(Rules::CLASSIC, view.frame.board.numbers()).unwrap();
        let swipe = to_view::swipe(coach.hint(&board, Effort::Quick).unwrap().best().unwrap());
        view =
            phone.act(GameAction::TimedSwipe(swipe, at + gap * (view.game.moves - first) as i64));
    }
    view
}

fn race(phone: &mut Phone, gap: i64) -> u64 {
    phone.run_for(TimeDelta::minutes(1));
    phone.act(Action::StartRace(rules("classic"), 512));
    let race = run(phone, 5000, gap, usize::MAX).race.unwrap();
    let millis = race.splits[2].1.unwrap();
    assert_eq!(millis, gap as u64 * (race.finished_in.unwrap() as u64 - 1));
    millis
}

fn best_times(phone: &mut Phone) -> Vec<u64> {
    let classic = phone.ask(AskRaces).unwrap().tracks.remove(0);
    classic.best_times.get(2).iter().flat_map(|it| &it.history).map(|it| it.0).collect()
}

fn listed(phone: &mut Phone) -> usize {
    phone.ask(AskGames { skip: 0, count: 9 }).unwrap().total
}

#[test]
fn best_times_have_a_history_and_follow_their_player_by_backup_and_by_account() {
    let world = World::new();
    let (mut phone, mut restored, mut laptop) = (world.phone(1), world.phone(2), world.phone(3));
    phone.sign_up("asha");
    let own = phone.choose("classic").stamp.game;
    let [first, slower, quicker] = [200, 250, 100].map(|gap| race(&mut phone, gap));
    assert!(slower > first && phone.ask(AskPace).unwrap().splits[2] == Some(first));
    assert_eq!(phone.choose("classic").stamp.game, own);
    phone.settle();
    phone.quit_and_launch();
    restored.paste(&phone.back_up()).unwrap();
    laptop.sign_in("asha");
    laptop.settle();
    laptop.quit_and_launch();
    for phone in [&mut phone, &mut restored, &mut laptop] {
        assert_eq!(best_times(phone), [quicker, first]);
        assert_eq!(phone.ask(AskStatistics { by_bikram: false }).unwrap(), []);
    }
}

#[test]
fn a_race_that_is_given_up_is_only_counted_and_can_be_taken_back_until_the_next_move() {
    let world = World::new();
    let (mut phone, mut restored) = (world.phone(1), world.phone(2));
    phone.sign_up("asha");
    phone.act(Action::StartRace(rules("classic"), 512));
    let left = run(&mut phone, 0, 100, 40);
    phone.settle();
    phone.act(GameAction::PlayAgain);
    assert!(phone.act(GameAction::PlayAgain).race.unwrap().can_take_back);
    assert_eq!(phone.act(GameAction::TakeBackRestart).race, left.race);
    assert_eq!(phone.ask(AskRaces).unwrap().abandoned, 0);

    phone.act(GameAction::PlayAgain);
    let moved = run(&mut phone, 0, 100, 1);
    assert_eq!(phone.act(GameAction::TakeBackRestart).frame.board, moved.frame.board);
    assert!(phone.finish().game.over);
    phone.settle();
    restored.paste(&phone.back_up()).unwrap();
    for phone in [&mut phone, &mut restored] {
        assert_eq!(
            (phone.ask(AskRaces).unwrap().abandoned, listed(phone), phone.view().best),
            (2, 0, 0)
        );
    }
    assert_eq!(world.server.borrow_mut().games("asha"), []);
}

#[test]
fn a_race_that_is_given_up_keeps_a_best_time_that_it_set() {
    let mut phone = World::new().phone(1);
    phone.act(Action::StartRace(rules("classic"), 2048));
    let split = run(&mut phone, 0, 100, 400).race.unwrap().splits[2].1.unwrap();
    phone.act(GameAction::PlayAgain);
    assert_eq!(best_times(&mut phone), [split]);
}

#[test]
fn the_clock_runs_through_a_relaunch_and_a_clock_that_went_back_leaves_no_time() {
    let mut phone = World::new().phone(1);
    phone.act(Action::StartRace(rules("classic"), 512));
    run(&mut phone, 1_000_000, 100, 10);
    phone.quit_and_launch();
    let race = run(&mut phone, 1_090_000, 100, 11).race.unwrap();
    assert_eq!((race.started_at, race.millis), (Some(1_000_000), 90_000));
    phone.quit_and_launch();
    let race = run(&mut phone, 1_050_000, 1000, usize::MAX).race.unwrap();
    assert!(!race.is_timed && best_times(&mut phone).is_empty());
}

#[test]
fn a_friends_race_has_the_same_luck_and_their_splits_and_makes_no_best_time() {
    let world = World::new();
    let (mut dai, mut friend) = (world.phone(1).named("दाइ"), world.phone(2));
    let millis = race(&mut dai, 200);
    dai.ask(Share::Race { words: "Race me!".into() }).unwrap();
    let link = dai.shared.take().unwrap();
    assert_eq!(friend.paste(&link[..link.len() - 3]).unwrap_err().cause, Cause::LinkCutShort);
    assert_eq!(
        friend.paste(&link.replace(&millis.to_string(), "1")).unwrap_err().cause,
        Cause::LinkAltered
    );
    assert_eq!(
        friend.paste(&format!("{}?utm=1 ok", link.replace('#', "%23"))),
        Ok(Opened::Playing)
    );
    friend.act(GameAction::Swipe(Swipe::Left));
    friend.quit_and_launch();
    friend.act(GameAction::PlayAgain);
    let pace = friend.ask(AskPace).unwrap();
    assert_eq!((pace.name.as_deref(), pace.splits[2]), (Some("दाइ"), Some(millis)));
    let end = run(&mut friend, 0, 100, usize::MAX);
    assert_eq!(
        (end.frame.board, end.race.unwrap().splits[2].1),
        (dai.view().frame.board, Some(millis / 2))
    );
    assert!(best_times(&mut friend).is_empty());
}

#[test]
fn a_race_counts_once_after_its_own_link_an_answer_to_it_or_help() {
    let world = World::new();
    let (mut dai, mut friend) = (world.phone(1), world.phone(2));
    let share = |phone: &mut Phone| phone.share(Share::Race { words: "Race me!".into() });
    let finished = |phone: &mut Phone| phone.ask(AskRaces).unwrap().finished;
    race(&mut dai, 200);
    let (link, before) = (share(&mut dai), dai.view().game);
    assert!(dai.open(&link).is_own);
    assert_eq!(dai.view().game, before);

    friend.paste(&link).unwrap();
    run(&mut friend, 0, 100, usize::MAX);
    assert_eq!(dai.paste(&share(&mut friend)), Ok(Opened::Playing));
    assert_eq!((finished(&mut dai), listed(&mut dai), best_times(&mut dai).len()), (1, 1, 1));
    assert!(dai.open(&link).is_own);

    race(&mut dai, 300);
    dai.act(GameAction::TakeHelp);
    dai.act(Action::StartRace(rules("classic"), 512));
    assert_eq!(finished(&mut dai), 2);
}

#[test]
fn the_samples_of_a_race_open() {
    let mut phone = World::new().phone(1);
    phone.restore(include_str!("../../../../tests/formats/3/raced/backup.txt"));
    let times = best_times(&mut phone);
    assert_eq!((times.len(), phone.ask(AskRaces).unwrap().abandoned), (1, 1));
    let mut friend = World::new().phone(3);
    friend.paste(include_str!("../../../../tests/formats/3/raced/link.txt")).unwrap();
    assert_eq!(friend.ask(AskPace).unwrap().splits[2], Some(times[0]));

    let mut stored = World::new().phone(2);
    for name in ["save.json", "history.jsonl"] {
        let sample = format!("{}/../../tests/formats/3/raced/{name}", env!("CARGO_MANIFEST_DIR"));
        stored.disk.replace(&Path::new(DATA).join(name), &std::fs::read(sample).unwrap()).unwrap();
    }
    stored.kill_and_launch();
    assert_eq!((best_times(&mut stored), stored.view().race.unwrap().millis), (times, 900));
    assert_eq!(stored.ask(AskCourse).unwrap().stages[0].stars[0], 3);
}
