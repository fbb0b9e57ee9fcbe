//! The help pages and the free game.

use dobbar_engine::{Rules, TileSet};
use dobbar_player::{learn, to_view};
use dobbar_protocol::{Face, FreeAct, FreeAction, Swipe, VariantArray};

use crate::device::Device;

#[test]
fn the_two_sides_list_swipes_and_tile_sets_alike() {
    for &swipe in Swipe::VARIANTS {
        assert_eq!(format!("{swipe:?}"), format!("{:?}", to_view::read_swipe(swipe).unwrap()));
    }
    for &set in TileSet::VARIANTS {
        assert_eq!(format!("{set:?}"), format!("{:?}", to_view::family(set)));
    }
}

#[test]
fn every_diagram_is_a_real_move_and_every_game_has_its_help() {
    let classic = learn::help(Rules::CLASSIC);
    assert_eq!([classic.sliding, classic.joining].map(|it| it.unwrap().gained), [0, 8]);
    assert!(classic.cornered.is_some());
    for rules in Rules::presets() {
        let help = learn::help(rules);
        assert_eq!(help.demonstration.len(), 1 + rules.shape().swipes().len(), "{rules}");
        assert!(!help.joins.is_empty() && help.goal.is_some(), "{rules}");
    }
}

#[test]
fn a_showing_leaves_the_players_free_game_alone() {
    let mut device = Device::new(1);
    let mut send = |action| {
        let turn = device
            .player
            .act_freely(FreeAct { turn: 0, action: FreeAction::Refresh })
            .unwrap()
            .turn;
        device.player.act_freely(FreeAct { turn, action }).unwrap()
    };
    send(FreeAction::Start { family: to_view::family(TileSet::Threes), cells: 2 });
    send(FreeAction::Drop);
    send(FreeAction::Drop);
    assert_eq!(send(FreeAction::Pick(vec![0, 1, 1, 9])).makes.unwrap().face, Face::Number(2));
    let shown = send(FreeAction::Show(100));
    assert_eq!((shown.total, shown.target, shown.over), (4, 4, true));
    assert_eq!(send(FreeAction::Refresh).total, 2);
}
