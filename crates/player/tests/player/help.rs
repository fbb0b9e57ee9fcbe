//! Hints, undo and other people's games: what each costs a ranked game.

use dobbar_protocol::{Action, Cause, GameAction, Slot};

use crate::device::{AS_HELP, Device, NO, PLAY_FIRST, THEIR_GAME, rules};

#[test]
fn help_before_todays_first_move_is_on_another_deal_and_costs_nothing() {
    let mut device = Device::new(1);
    let helped = device.act(GameAction::TakeHelp);
    assert!(helped.game.date.is_none() && device.player.games.practice_board().is_some());
    device.play(5);
    assert!(device.act(Action::ChooseToday).game.at_stake());
    let end = device.finish();
    assert!(end.game.ranked && end.streak == 1);
}

#[test]
fn help_closes_a_ranked_game_as_it_stands() {
    let mut device = Device::new(1);
    let ranked = device.play(30);
    assert!(device.player.games.practice_board().is_none());
    let copy = device.act(GameAction::TakeHelp);
    assert_eq!((copy.game.ranked, copy.frame), (false, ranked.frame));
    assert_eq!(copy.result.as_ref(), Some(&ranked.game));
    assert_eq!(device.listed()[0].game, ranked.game);
}

#[test]
fn a_day_played_after_watching_a_friend_counts_on_every_device() {
    let mut device = Device::new(1);
    let theirs = device.pasted(THEIR_GAME);
    assert_eq!(device.watch(&theirs, AS_HELP), Ok(true));
    let spent = device.restart();
    assert!(!spent.game.ranked && spent.streak == 0);
    assert_eq!(device.play(1).streak, 1);
    device.finish();
    assert!(device.calendar().days[24].played && device.player.games.practice_days().count() == 1);
    let mut other = Device::new(2);
    other.restore(&device.back_up());
    assert!(!other.view().game.ranked);
    for device in [&mut device, &mut other] {
        device.at("2026-12-26T06:00:00Z");
        assert_eq!(device.play(1).streak, 2);
    }
}

#[test]
fn a_finished_game_keeps_its_result_through_undo_and_redo() {
    for choice in [Action::ChooseToday, Action::ChooseNew(rules("classic"))] {
        let mut device = Device::new(1);
        device.act(choice);
        let end = device.finish();
        let undone = device.act(GameAction::Undo);
        assert!(!undone.game.ranked && undone.result.as_ref() == Some(&end.game));
        assert_eq!(device.restart().result.as_ref(), Some(&end.game));
        let redone = device.act(GameAction::Redo);
        assert_eq!((redone.game, redone.result), (end.game, None));
        assert!(device.player.games.current().meta().is_ranked());
        assert_eq!(device.listed().len(), 1);
    }
}

#[test]
fn the_days_result_stays_beside_a_further_try() {
    let mut device = Device::new(1);
    let end = device.finish();
    device.act(GameAction::PlayAgain);
    assert_eq!(device.play(5).result, Some(end.game));
}

#[test]
fn todays_luck_stays_unseen_until_the_first_try() {
    let mut device = Device::new(1);
    device.choose("classic");
    let today = device.challenge("dobbar1 classic daily/2026-12-25 [0]", NO).unwrap();
    assert!(today.game.ranked && today.slot == Slot::Today);
    let (theirs, asks) = (device.pasted(THEIR_GAME), Some(Cause::WouldBeHelp.with(0)));
    assert_eq!(device.challenge("dobbar1 4d daily/2026-12-25 [0]", NO).err(), asks);
    assert_eq!(device.watch(&theirs, NO).err(), asks);
    assert_eq!(device.play_on(&theirs, 2, NO).err(), asks);
    assert!(device.view().game.ranked && device.player.games.practice_board().is_none());
    let tomorrows = device.challenge("dobbar1 classic daily/2026-12-26 [0]", AS_HELP);
    assert_eq!(tomorrows, Err(Cause::FutureDate.into()));
}

#[test]
fn the_question_says_what_help_would_cost() {
    let mut device = Device::new(1);
    let (playing, theirs) = (device.play(30), device.pasted(THEIR_GAME));
    assert_eq!(device.watch(&theirs, NO), Err(Cause::WouldBeHelp.with(playing.game.score)));
}

#[test]
fn a_request_that_is_refused_takes_no_help() {
    let (mut device, mut friend) = (Device::new(1), Device::new(2));
    friend.finish();
    let ended = friend.closed().remove(0);
    assert_eq!(device.play_on(&ended, usize::MAX, AS_HELP), Err(Cause::NotPossible.into()));
    assert!(device.view().game.at_stake());
}

#[test]
fn a_friends_game_can_wait_until_after_the_players_own() {
    let mut device = Device::new(1);
    device.choose("4d");
    let theirs = device.pasted(THEIR_GAME);
    assert_eq!(device.watch(&theirs, PLAY_FIRST), Ok(false));
    let playing = device.play(3);
    assert!(playing.slot == Slot::Today && playing.game.ranked);
    device.finish();
    assert_eq!(device.watch(&theirs, NO), Ok(true));
}

#[test]
fn watching_another_devices_try_at_an_open_game_counts_as_help() {
    let (mut one, mut other) = (Device::new(1), Device::new(2));
    let playing = one.play(25);
    other.wait(5);
    other.finish();
    one.restore(&other.back_up());
    let theirs = one.closed().remove(0);
    assert_eq!(one.watch(&theirs, NO), Err(Cause::WouldBeHelp.with(playing.game.score)));
    assert!(one.view().game.ranked);
    assert_eq!(one.watch(&theirs, AS_HELP), Ok(true));
    let after = one.view().game;
    assert_eq!((after.ranked, after.moves, one.listed().len()), (false, 25, 2));
}

#[test]
fn a_restored_practice_copy_of_today_can_be_reached_only_as_help() {
    let (mut one, mut other) = (Device::new(1), Device::new(2));
    let playing = one.play(25);
    other.play(5);
    other.act(GameAction::TakeHelp);
    other.play(40);
    one.restore(&other.back_up());
    assert_eq!(one.act(Action::ChoosePractice).game, playing.game);
    let copy = one.closed().into_iter().find(|watched| !watched.meta.is_ranked()).unwrap();
    let asks = Some(Cause::WouldBeHelp.with(playing.game.score));
    assert_eq!(one.watch(&copy, NO).err(), asks);
    assert_eq!(one.play_on(&copy, 45, NO).err(), asks);
    assert_eq!(one.play_on(&copy, 45, AS_HELP).unwrap().game.moves, 45);
    assert!(!one.act(Action::ChooseToday).game.ranked);
}

#[test]
fn practice_is_closed_when_a_ranked_game_arrives_with_its_luck() {
    let (mut one, mut other) = (Device::new(1), Device::new(2));
    one.choose("classic");
    one.play(10);
    let challenge =
        one.player.games.open_ranked_games().next().unwrap().record().unwrap().challenge();
    other.challenge(&challenge.to_string(), NO).unwrap();
    let practice = other.play(30);
    other.restore(&one.back_up());
    assert_eq!(other.listed()[0].game, practice.game);
    assert_eq!(other.act(Action::ChoosePractice).game.moves, 0);
}
