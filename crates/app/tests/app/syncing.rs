//! A game follows its player, and the account page tells the truth.

use chrono::TimeDelta;
use dobbar_app::Input;
use dobbar_engine::day;
use dobbar_protocol::{AccountAct, Cause, Delay, Notice, SyncStatus};
use dobbar_sync::Reason;

use crate::world::{PASSWORD, Phone, World, days_backup, long_game};

fn two_phones(world: &World) -> (Phone, Phone) {
    let (mut first, mut second) = (world.phone(1), world.phone(2));
    first.sign_up("asha");
    second.sign_in("asha");
    (first, second)
}

fn todays_score(world: &World) -> Option<u64> {
    world.server.borrow_mut().todays_score("asha", world.now())
}

fn waiting(waiting: &[(Delay, usize)]) -> SyncStatus {
    SyncStatus { waiting: waiting.into(), ..SyncStatus::default() }
}

#[test]
fn an_open_game_goes_on_from_the_same_move_with_the_same_best_and_streak() {
    let (mut phone, mut laptop) = two_phones(&World::new());
    let left = phone.play(30);
    assert_eq!(phone.account().sync, waiting(&[(Delay::NotSent, 1)]));
    phone.settle();
    assert!(phone.account().sync.is_up_to_date());

    laptop.input(Input::Resume);
    laptop.settle();
    let reply = laptop.refresh();
    assert_eq!(reply.news.notice, Some(Notice::CarriedOn));
    let found = reply.view;
    assert_eq!((found.game, found.best, found.streak), (left.game, left.best, 1));
    assert_eq!(found.frame.board, left.frame.board);
}

#[test]
fn moves_are_sent_on_suspend_and_not_while_play_goes_on() {
    let world = World::new();
    let (mut phone, mut laptop) = two_phones(&world);
    let requests = world.server.borrow().requests;
    for _ in 0..30 {
        phone.play(1);
        phone.run_for(TimeDelta::seconds(1));
    }
    assert_eq!(world.server.borrow().requests, requests);
    phone.quit_and_launch();
    assert_eq!(laptop.wake().game.moves, 30);
}

#[test]
fn two_devices_that_went_different_ways_keep_both() {
    let (mut phone, mut laptop) = two_phones(&World::new());
    phone.play(25);
    phone.settle();
    laptop.wake();
    (phone.is_offline, laptop.is_offline) = (true, true);
    let (_, longer) = (phone.play(10), laptop.play(20));
    phone.settle();
    assert_eq!(phone.account().sync.failure, Some(Cause::Offline.into()));

    (phone.is_offline, laptop.is_offline) = (false, false);
    laptop.wake();
    assert_eq!(phone.wake().game, longer.game);
    laptop.wake();
    for device in [&mut phone, &mut laptop] {
        let moves: Vec<_> = device.games().iter().map(|it| it.game().moves()).collect();
        assert_eq!(moves, [35, 45]);
    }
}

#[test]
fn a_stray_swipe_on_another_phone_does_not_become_the_days_result() {
    let world = World::new();
    let (mut stray, mut real) = two_phones(&world);
    stray.is_offline = true;
    stray.play(1);
    stray.settle();
    let score = real.finish().game.score;
    real.settle();
    assert_eq!(todays_score(&world), Some(score));

    stray.is_offline = false;
    assert_eq!(stray.wake().game.score, score);
    assert_eq!(todays_score(&world), Some(score));
}

#[test]
fn a_day_of_practice_counts_for_the_streak_on_every_device() {
    let (mut phone, mut laptop) = two_phones(&World::new());
    let consent = dobbar_protocol::Consent { help: true, ..Default::default() };
    let text = "dobbar1 classic daily/2026-12-25 LDRD [4]".into();
    phone.ask(dobbar_protocol::Paste { text, consent }).unwrap();
    assert!(!phone.play(3).game.ranked);
    phone.settle();
    let view = laptop.wake();
    assert_eq!((view.streak, view.today_is_done), (1, true));
}

#[test]
fn a_day_played_with_a_fast_clock_is_sent_once_it_has_begun() {
    let world = World::new();
    let (mut phone, _) = two_phones(&world);
    world.pass(day::end_of(day::at(world.now())) - world.now() - TimeDelta::minutes(5));
    phone.clock_error = TimeDelta::minutes(10);
    let score = phone.finish().game.score;
    phone.settle();
    assert_eq!(phone.account().sync, waiting(&[(Delay::FutureDay, 1)]));
    phone.run_for(TimeDelta::minutes(7));
    assert!(phone.account().sync.is_up_to_date());
    assert_eq!(todays_score(&world), Some(score));
}

#[test]
fn a_passing_refusal_is_shown_and_tried_again() {
    let world = World::new();
    let (mut phone, _) = two_phones(&world);
    world.server.borrow_mut().refusal = Some(Reason::SlowDown);
    let score = phone.finish().game.score;
    phone.settle();
    let failure = Some(Cause::SlowDown.into());
    assert_eq!(phone.account().sync, SyncStatus { failure, ..waiting(&[(Delay::NotSent, 1)]) });
    world.server.borrow_mut().refusal = None;
    phone.run_for(TimeDelta::minutes(1));
    assert_eq!(todays_score(&world), Some(score));
}

#[test]
fn a_very_long_game_arrives_and_one_past_the_limit_is_named_as_waiting() {
    let (mut phone, mut laptop) = two_phones(&World::new());
    let mut scores = Vec::new();
    for (id, moves) in [(1, 263_000), (2, 1_050_000)] {
        let game = long_game(moves);
        let letters = dobbar_engine::Swipe::letters(game.moves()).to_lowercase();
        let body = format!(
            "dobbar-backup1;closed,{id},0,ranked,{},{},{letters}",
            game.rules(),
            game.deal()
        );
        phone.restore(&format!("{body};end,{:08x};", crc32fast::hash(body.as_bytes())));
        scores.push(game.score());
    }
    phone.settle();
    assert_eq!(phone.account().sync, waiting(&[(Delay::TooLong, 1)]));
    laptop.wake();
    assert_eq!(laptop.choose("8x8:powers-of-two").best, scores[0]);
}

#[test]
fn ten_years_of_days_go_up_and_come_down_in_a_few_requests_with_progress() {
    let world = World::new();
    let mut phone = world.phone(1);
    phone.restore(&days_backup(day::at(world.now()), 3650, 2));
    phone.sign_up("asha");
    assert!(phone.answer(true).sync.is_up_to_date());

    let mut laptop = world.phone(2);
    laptop.ask(AccountAct::SignIn { name: "asha".into(), password: PASSWORD.into() }).unwrap();
    let mut shown = Vec::new();
    while laptop.step() {
        shown.extend(laptop.account().sync.progress);
    }
    assert!(shown.is_sorted() && shown.contains(&(1000, 3650)));
    assert_eq!(laptop.view().streak, 3650);
    assert!(world.server.borrow().requests < 36);
}

#[test]
fn an_old_server_is_named_as_the_cause_and_gets_everything_once_it_is_updated() {
    let world = World::new();
    world.server.borrow_mut().is_old = true;
    let (mut phone, mut laptop) = two_phones(&world);
    let score = phone.finish().game.score;
    phone.wake();
    assert_eq!(phone.account().sync.failure.unwrap().cause, Cause::OldServer);

    world.server.borrow_mut().is_old = false;
    phone.wake();
    assert!(phone.account().sync.is_up_to_date());
    assert_eq!(laptop.wake().best, score);
}
