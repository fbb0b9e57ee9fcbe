//! The first game's teaching.

use dobbar_protocol::{GameAction, Tip, VariantArray};

use crate::{device::Device, saves::as_version_1};

#[test]
fn each_tip_shows_once_in_order_and_none_returns() {
    let mut device = Device::new(1);
    let mut tips = vec![device.view().tip];
    while tips.last() != Some(&None) {
        let view = device.play(1);
        assert!(!view.game.over, "the teaching outlasted the game");
        assert_eq!(device.restart().tip, view.tip);
        tips.push(view.tip);
    }
    tips.dedup();
    assert_eq!(Vec::from_iter(tips.into_iter().flatten()), Tip::VARIANTS);
    assert_eq!(device.choose("classic").tip, None);
    assert_eq!(device.at("2026-12-27T06:00:00Z").tip, None);
}

#[test]
fn a_swipe_that_moves_nothing_or_an_undo_takes_no_tip_away_or_back() {
    let mut device = Device::new(1);
    assert_eq!(device.act(GameAction::Undo).tip, Some(Tip::Swipe));
    assert_eq!(device.play(1).tip, Some(Tip::Join));
    assert_ne!(device.act(GameAction::Undo).tip, Some(Tip::Swipe));
}

#[test]
fn anybody_with_games_is_not_taught() {
    let mut veteran = Device::new(1);
    let unplayed = as_version_1(&veteran.save());
    veteran.choose("classic");
    veteran.play(1);
    let played = as_version_1(&veteran.save());
    assert_eq!(Device::new(2).launch(&unplayed).tip, Some(Tip::Swipe));
    assert_eq!(Device::new(2).launch(&played).tip, None);

    let mut new_phone = Device::new(2);
    new_phone.restore(&veteran.back_up());
    assert_eq!(new_phone.view().tip, None);
}
