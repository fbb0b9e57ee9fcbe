//! Two devices that have played apart, case by case.

use dobbar_games::{Arrival, SavedGame};
use dobbar_protocol::{Act, Action, GameAction, Notice, Slot};

use crate::device::{Device, NO, december, rules};

fn two_devices() -> (Device, Device) {
    (Device::new(1), Device::new(2))
}

fn days_score(device: &Device) -> u64 {
    device.calendar().days[24].result.as_ref().unwrap().game.score
}

#[test]
fn a_longer_record_replaces_its_prefix_and_a_fork_keeps_both() {
    let (mut one, mut other) = two_devices();
    one.play(10);
    other.restore(&one.back_up());
    let longer = one.play(5);
    other.restore(&one.back_up());
    let reply = other.send(Act::refresh()).unwrap();
    assert_eq!((reply.view.game, reply.news.notice), (longer.game, Some(Notice::CarriedOn)));
    assert!(other.listed().is_empty());
    let ends = [one.finish().game.score, other.finish().game.score];
    other.restore(&one.back_up());
    assert_eq!((other.listed().len(), Some(other.view().best)), (2, ends.into_iter().max()));
}

#[test]
fn a_game_finished_elsewhere_is_finished_here() {
    for is_ranked in [true, false] {
        let (mut one, mut other) = two_devices();
        one.play(10);
        if !is_ranked {
            one.act(GameAction::TakeHelp);
        }
        other.restore(&one.back_up());
        let end = other.finish();
        one.restore(&other.back_up());
        let reply = one.send(Act::refresh()).unwrap();
        assert_eq!((reply.view.game, reply.news.notice), (end.game, Some(Notice::ClosedElsewhere)));
    }
}

#[test]
fn of_two_tries_at_a_day_the_earlier_is_its_result_and_both_count_for_best() {
    for (moves, is_real_try) in [(19, false), (20, true)] {
        let (mut early, mut late) = two_devices();
        let first = early.play(moves);
        early.act(GameAction::TakeHelp);
        late.wait(60);
        let second = late.finish();
        late.restore(&early.back_up());
        let result = if is_real_try { first.game.score } else { second.game.score };
        assert_eq!((days_score(&late), late.restart().best), (result, second.game.score));
    }
}

#[test]
fn a_stray_swipe_on_another_phone_does_not_become_the_days_result() {
    let (mut stray, mut real) = two_devices();
    stray.play(1);
    real.wait(60);
    let end = real.finish();
    stray.at("2026-12-26T06:00:00Z");
    stray.play(1);
    let backups = [stray.back_up(), real.back_up()];
    real.restore(&backups[0]);
    stray.restore(&backups[1]);
    assert_eq!([days_score(&stray), days_score(&real)], [end.game.score; 2]);
    assert_eq!((stray.view().offer, real.view().game), (None, end.game));
}

#[test]
fn of_two_open_games_for_one_place_the_longer_stays_open() {
    for choice in [Action::ChooseToday, Action::ChooseNew(rules("classic"))] {
        let (mut old, mut new) = two_devices();
        let [long, short] = [(&mut old, 60), (&mut new, 1)].map(|(device, moves)| {
            device.act(choice.clone());
            device.play(moves).game
        });
        new.restore(&old.back_up());
        old.restore(&new.back_up());
        for device in [&mut old, &mut new] {
            assert_eq!(device.view().game, long);
            assert_eq!(dobbar_views::summary::of_saved(&device.closed()[0].saved()), short);
            // A stray swipe at a day's game is kept, but is not listed as a game of its own.
            assert_eq!(device.listed().len(), usize::from(short.date.is_none()));
            assert!(long.at_stake() && device.play(1).game.moves == 61);
        }
    }
}

#[test]
fn a_game_that_was_closed_elsewhere_goes_on_if_it_has_gone_further() {
    let (mut one, mut other) = two_devices();
    one.play(25);
    other.play(30);
    other.restore(&one.back_up());
    let further = one.play(10);
    one.restore(&other.back_up());
    other.restore(&one.back_up());
    assert_eq!([one.view().game, other.view().game], [further.game.clone(), further.game]);
}

#[test]
fn a_finished_game_gives_up_its_slot_and_moves_to_redo_stay() {
    let (mut one, mut other) = two_devices();
    one.choose("classic");
    let playing = one.play(10);
    other.choose("classic");
    other.finish();
    other.restore(&one.back_up());
    assert_eq!(other.view().game, playing.game);

    other.act(GameAction::Undo);
    let backup = other.back_up();
    other.act(GameAction::Undo);
    let before = other.save();
    assert_eq!((other.restore(&backup), other.save()), (0, before));
}

#[test]
fn practice_moves_aside_for_a_ranked_game_and_stays_on_the_board() {
    let (mut one, mut other) = two_devices();
    one.choose("classic");
    let ranked = one.play(5);
    other.challenge("dobbar1 4d seed/00000000000000ff [0]", Default::default()).unwrap();
    let shorter = other.play(3);
    other.choose("classic");
    other.act(GameAction::TakeHelp);
    let practice = other.play(30);
    other.restore(&one.back_up());
    assert_eq!((other.view().game, other.view().slot), (practice.game, Slot::Practice));
    assert_eq!(other.choose("classic").game, ranked.game);
    assert_eq!(Vec::from_iter(other.listed().into_iter().map(|it| it.game)), [shorter.game]);
}

#[test]
fn practice_that_went_two_ways_is_merged_once() {
    let (mut one, mut other) = two_devices();
    one.choose("classic");
    one.act(GameAction::TakeHelp);
    one.play(5);
    other.restore(&one.back_up());
    other.choose("classic");
    one.play(10);
    other.play(10);
    assert_eq!([other.restore(&one.back_up()), other.restore(&one.back_up())], [1, 0]);
    assert!(other.listed().is_empty());
}

#[test]
fn yesterdays_game_arrives_open_and_an_older_one_closes() {
    let mut one = Device::new(1);
    let left = one.play(10);
    for (now, is_open) in [("2026-12-26T06:00:00Z", true), ("2026-12-27T06:00:00Z", false)] {
        let mut other = Device::new(2);
        other.at(now);
        other.play(1);
        other.restore(&one.back_up());
        let opened = other.ask(Action::OpenDay(december(25)), NO).unwrap().view;
        assert_eq!((opened.game == left.game, other.listed().is_empty()), (is_open, is_open));
    }
}

#[test]
fn a_days_marker_counts_for_the_streak_and_spends_no_try() {
    let mut device = Device::new(1);
    device.event(|player, moment| {
        let marker = Arrival::Closed(SavedGame::day_marker(moment.today()));
        assert!(player.games.merge(marker.clone(), moment) && !player.games.merge(marker, moment));
    });
    let view = device.restart();
    assert!(view.streak == 1 && view.game.at_stake() && device.listed().is_empty());
}

#[test]
fn practice_that_redo_has_finished_is_finished_on_the_device_that_took_it_up() {
    let (mut one, mut other) = two_devices();
    let small = || Action::ChooseNew(rules("2x2:powers-of-two"));
    one.act(small());
    one.play(1);
    one.act(GameAction::Undo);
    let ended = one.finish();
    one.act(GameAction::Undo);
    other.restore(&one.back_up());
    assert_eq!(other.act(small()).game.moves, ended.game.moves - 1);

    one.act(GameAction::Redo);
    one.restore(&other.back_up());
    other.restore(&one.back_up());
    assert_eq!(
        [one.view().frame.board, other.view().frame.board],
        [0; 2].map(|_| ended.frame.board.clone())
    );
}
