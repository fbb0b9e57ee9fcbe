//! An account carries all that a backup does, apart from settings.

use chrono::TimeDelta;
use dobbar_protocol::{
    Action, AskTraining, Exercise, FreeAct, FreeAction, GameAction, MissedAgain, Notice, PlayerAct,
    PuzzleAct, PuzzleState, Settings, Swipe, Theme,
};

use crate::world::{Phone, World, rules};

fn two_phones(world: &World) -> (Phone, Phone) {
    let (mut first, mut second) = (world.phone(1), world.phone(2));
    first.sign_up("asha");
    second.sign_in("asha");
    (first, second)
}

fn sync(first: &mut Phone, second: &mut Phone) {
    first.wake();
    second.wake();
    first.wake();
}

fn solve(phone: &mut Phone, open: PuzzleAct) {
    let mut exercise = phone.ask(open).unwrap();
    while matches!(&exercise, Exercise::Puzzle(puzzle) if puzzle.state == PuzzleState::Open) {
        exercise = phone.ask(PuzzleAct::ShowMe).unwrap();
    }
}

fn carried(phone: &mut Phone) -> Vec<String> {
    let backup = phone.back_up();
    let is_carried = |line: &&str| !line.starts_with("prefer") && !line.starts_with("end");
    let mut lines = Vec::from_iter(backup.lines().filter(is_carried).map(String::from));
    lines.sort();
    lines
}

#[test]
fn two_devices_come_to_the_same_backup_and_then_have_nothing_to_say() {
    let world = World::new();
    let (mut phone, mut laptop) = two_phones(&world);
    phone.finish();
    phone.act(GameAction::PlayAgain);
    phone.finish();
    solve(&mut phone, PuzzleAct::OpenDaily(None));
    phone.ask(PlayerAct::Rename("आशा".into())).unwrap();
    phone.act(Action::SetSettings(Settings { theme: Theme::Dark, ..Settings::default() }));
    laptop.act(Action::OpenSummit(rules("classic")));
    laptop.play(3);
    solve(&mut laptop, PuzzleAct::OpenMore);
    laptop.ask(FreeAct { turn: 0, action: FreeAction::Drop }).unwrap();
    assert!(!laptop.account().sync.is_up_to_date());

    sync(&mut phone, &mut laptop);
    assert_eq!(carried(&mut phone), carried(&mut laptop));
    assert!(laptop.ask(AskTraining).unwrap().has_solved_todays);
    assert_eq!((laptop.names(), laptop.view().settings.theme), (vec!["आशा".into()], Theme::System));
    assert_eq!(phone.ask(FreeAct { turn: 0, action: FreeAction::Refresh }).unwrap().total, 1);
    let requests = world.server.borrow().requests;
    sync(&mut phone, &mut laptop);
    assert_eq!(world.server.borrow().requests - requests, 6, "only comparisons");
    // The player, the free game, the puzzles, the missed ones, two practice games and a ranked one's times.
    assert_eq!(world.server.borrow_mut().entries("asha").len(), 7);
}

#[test]
fn practice_follows_its_player_through_undo_and_stays_one_game() {
    let (mut phone, mut laptop) = two_phones(&World::new());
    phone.act(GameAction::TakeHelp);
    phone.play(20);
    sync(&mut phone, &mut laptop);
    assert_eq!(laptop.choose("classic").game.moves, 20);
    (0..8).for_each(|_| _ = laptop.act(GameAction::Undo));
    let left = laptop.play(4).game;
    laptop.quit_and_launch();
    laptop.settle();
    assert_eq!(phone.wake().game, left);
    sync(&mut phone, &mut laptop);
    assert_eq!((phone.games().len(), laptop.games().len()), (1, 1));
}

#[test]
fn a_puzzle_of_ones_own_that_was_solved_does_not_come_back_from_another_device() {
    let world = World::new();
    let (mut phone, mut laptop) = two_phones(&world);
    let board = "2,8,4,2,32,16,8,2,128,32,16,8,256,2,64,16".into();
    phone.ask(MissedAgain { board, played: Swipe::Down }).unwrap();
    sync(&mut phone, &mut laptop);
    world.pass(TimeDelta::days(3));
    assert!(laptop.ask(AskTraining).unwrap().own_due > 0);
    while let Exercise::Mistake { .. } = laptop.ask(PuzzleAct::OpenOwn).unwrap() {
        laptop.ask(PuzzleAct::Answered(true)).unwrap();
    }
    let left = laptop.ask(AskTraining).unwrap();
    assert_ne!(phone.ask(AskTraining).unwrap().own_due, left.own_due);
    sync(&mut laptop, &mut phone);
    assert_eq!([phone, laptop].map(|mut it| it.ask(AskTraining).unwrap()), [left.clone(), left]);
}

#[test]
fn a_game_that_was_finished_elsewhere_is_finished_here_though_it_went_another_way() {
    let world = World::new();
    let (mut phone, mut laptop) = two_phones(&world);
    phone.play(25);
    sync(&mut phone, &mut laptop);
    phone.is_offline = true;
    let finished = laptop.finish().game;
    laptop.settle();
    phone.play(15);
    phone.is_offline = false;
    phone.input(dobbar_app::Input::Resume);
    phone.settle();
    let reply = phone.refresh();
    assert_eq!(
        (reply.view.game, reply.news.notice),
        (finished.clone(), Some(Notice::ClosedElsewhere))
    );
    assert_eq!(laptop.wake().game, finished);
    assert_eq!(world.server.borrow_mut().todays_score("asha", world.now()), Some(finished.score));
}

#[test]
fn a_day_that_was_finished_on_two_devices_has_one_result_on_both() {
    for shared_moves in [0, 25] {
        let world = World::new();
        let (mut phone, mut laptop) = two_phones(&world);
        phone.play(shared_moves);
        sync(&mut phone, &mut laptop);
        assert_ne!(phone.finish().game.score, laptop.finish().game.score);
        sync(&mut phone, &mut laptop);
        let ranked = world.server.borrow_mut().todays_score("asha", world.now());
        for device in [&mut phone, &mut laptop] {
            let view = device.view();
            let week = device.ask(dobbar_protocol::AskOutcome).unwrap().week;
            let in_calendar = week[6].result.as_ref().map(|it| it.game.score);
            assert_eq!((Some(view.game.score), view.result, in_calendar), (ranked, None, ranked));
        }
    }
}
