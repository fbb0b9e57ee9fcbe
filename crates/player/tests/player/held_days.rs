//! While a file cannot be read, the days whose ranked game it may hold are held back.

use dobbar_protocol::{Action, Cause, Slot};

use crate::device::{AS_HELP, Device, NO, PLAY_FIRST, THEIR_GAME, day_of, december};

fn hold(device: &mut Device, has_unreadable_file: bool) {
    device.event(|player, moment| player.games.hold_days(has_unreadable_file, moment));
}

#[test]
fn a_held_days_luck_cannot_be_reached_by_any_door() {
    let mut device = Device::new(1);
    hold(&mut device, true);
    assert!(device.view().slot == Slot::New && device.play(3).game.ranked);
    let (theirs, waits) = (device.pasted(THEIR_GAME), Some(Cause::WaitsForSave.into()));
    for action in [Action::ChooseToday, Action::OpenDay(december(24))] {
        assert_eq!(device.ask(action, NO).err(), waits);
    }
    for consent in [NO, AS_HELP, PLAY_FIRST] {
        assert_eq!(device.watch(&theirs, consent).err(), waits);
        assert_eq!(device.play_on(&theirs, 2, consent).err(), waits);
        for rules in ["classic", "4d"] {
            let challenge = format!("dobbar1 {rules} daily/2026-12-25 [0]");
            assert_eq!(device.challenge(&challenge, consent).err(), waits);
        }
    }
    assert!(!device.act(Action::OpenDay(december(23))).game.ranked);
}

#[test]
fn only_days_up_to_the_first_such_launch_are_held() {
    let mut device = Device::new(1);
    hold(&mut device, true);
    device.at("2026-12-26T06:00:00Z");
    device.restart();
    hold(&mut device, true);
    let today = device.act(Action::ChooseToday);
    assert!(today.game.at_stake() && day_of(&today) == 26);
    assert_eq!(device.ask(Action::OpenDay(december(25)), NO), Err(Cause::WaitsForSave.into()));
}

#[test]
fn everything_returns_once_the_save_can_be_read() {
    let (mut before, mut meanwhile) = (Device::new(1), Device::new(2));
    let todays = before.play(30);
    hold(&mut meanwhile, true);
    meanwhile.view();
    let stopgap = meanwhile.play(10);
    hold(&mut meanwhile, false);
    meanwhile.event(|player, moment| player.absorb(&before.player, moment));
    assert_eq!(meanwhile.view().game, stopgap.game);
    let back = meanwhile.act(Action::ChooseToday);
    assert_eq!((back.game, back.streak), (todays.game, 1));
}

#[test]
fn a_day_that_the_other_save_had_spent_is_not_offered_again() {
    let (mut before, mut meanwhile) = (Device::new(1), Device::new(2));
    let theirs = before.pasted(THEIR_GAME);
    before.watch(&theirs, AS_HELP).unwrap();
    before.launch(&before.save());
    meanwhile.event(|player, moment| player.absorb(&before.player, moment));
    assert!(!meanwhile.view().game.ranked);
}
