//! The practice slot: challenges, past days, the summit and playing on.

use dobbar_protocol::{Action, Cause, Consent, GameAction, RequestError, Slot, View};

use crate::device::{Device, NO, REPLACE, THEIR_GAME, december, rules};

const CHALLENGE: &str = "dobbar1 classic seed/00000000000000ff [0]";

type Door = fn(&mut Device, Consent) -> Result<View, RequestError>;

const DOORS: [Door; 3] = [
    |device, consent| device.challenge("dobbar1 4d seed/00000000000000ff [0]", consent),
    |device, consent| Ok(device.ask(Action::OpenDay(december(1)), consent)?.view),
    |device, consent| Ok(device.ask(Action::OpenSummit(rules("classic")), consent)?.view),
];

const PLAY_ON: Door = |device, consent| {
    let watched = device.pasted(THEIR_GAME);
    device.play_on(&watched, 2, consent)
};

fn in_january() -> Device {
    let mut device = Device::new(1);
    device.at("2027-01-10T06:00:00Z");
    device
}

#[test]
fn practice_never_displaces_a_ranked_game() {
    let mut device = Device::new(1);
    device.choose("classic");
    let ranked = device.play(10);
    device.challenge(CHALLENGE, NO).unwrap();
    let practice = device.play(3);
    assert!(practice.slot == Slot::Practice && !practice.game.ranked);
    let back = device.choose("classic");
    assert!(back.game == ranked.game && back.practice_waiting);
    assert_eq!(device.act(Action::ChoosePractice).game, practice.game);
}

#[test]
fn opening_the_same_thing_again_resumes_it() {
    for door in DOORS {
        let mut device = in_january();
        door(&mut device, NO).unwrap();
        let playing = device.play(1);
        device.act(Action::ChooseToday);
        device.restart();
        assert_eq!(door(&mut device, NO).unwrap().frame, playing.frame);
    }
}

#[test]
fn no_practice_under_way_is_replaced_unasked() {
    let help: Door = |device, consent| {
        device.act(Action::ChooseToday);
        Ok(device.ask(GameAction::TakeHelp, consent)?.view)
    };
    for door in DOORS.into_iter().chain([PLAY_ON, help]) {
        let mut device = in_january();
        device.challenge(CHALLENGE, NO).unwrap();
        let playing = device.play(30);
        assert_eq!(door(&mut device, NO), Err(Cause::WouldReplace.with(playing.game.score)));
        assert_eq!(device.act(Action::ChoosePractice).frame, playing.frame);
        assert!(door(&mut device, REPLACE).unwrap().game.moves < 30);
        assert_eq!(device.listed()[0].game, playing.game);
    }
}

#[test]
fn a_copy_with_no_move_of_the_players_is_replaced_without_a_question() {
    let mut device = in_january();
    PLAY_ON(&mut device, NO).unwrap();
    assert_eq!(PLAY_ON(&mut device, NO).unwrap().game.moves, 2);
    device.play(1);
    assert_eq!(PLAY_ON(&mut device, NO).unwrap_err().cause, Cause::WouldReplace);
}

#[test]
fn a_challenge_for_the_players_own_open_game_returns_to_it() {
    let mut device = Device::new(1);
    device.choose("classic");
    let playing = device.play(10);
    let challenge =
        device.player.games.open_ranked_games().next().unwrap().record().unwrap().challenge();
    device.act(Action::ChooseToday);
    assert_eq!(device.challenge(&challenge.to_string(), NO).unwrap().game, playing.game);
}

#[test]
fn practice_that_is_taken_back_from_its_end_stays_open() {
    let mut device = Device::new(1);
    device.challenge(CHALLENGE, NO).unwrap();
    device.finish();
    device.act(GameAction::Undo);
    let undone = device.act(GameAction::Undo);
    assert_eq!(device.restart().frame, undone.frame);
    let mut other = Device::new(2);
    other.restore(&device.back_up());
    assert_eq!(other.choose("classic").frame, undone.frame);
    assert!(device.finish().game.over && device.listed().len() == 1);
}

#[test]
fn starting_again_returns_to_the_position_that_was_chosen() {
    let mut device = Device::new(1);
    device.finish();
    let watched = device.closed().remove(0);
    let chosen = device.play_on(&watched, 30, NO).unwrap().frame;
    assert_eq!(device.act(GameAction::PlayAgain).frame, chosen);
    device.play(5);
    device.restart();
    assert_eq!(device.act(GameAction::PlayAgain).frame, chosen);
    device.act(GameAction::Undo);
    assert_eq!(device.act(GameAction::PlayAgain).frame, chosen);
}
