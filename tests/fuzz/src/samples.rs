//! Devices that between them hold every kind of thing that is stored.

use dobbar_player::OwnAccount;
use dobbar_protocol::{Action, FreeAct, FreeAction, GameAction, Settings, Theme};

use crate::device::{AS_HELP, Device, NO, PLAY_FIRST, THEIR_GAME, rules};

pub fn devices() -> [Device; 4] {
    [two_days(), other_rules(), helped(), long_game()]
}

/// Yesterday's game is unfinished, and a friend's game of today waits to be watched.
pub fn two_days() -> Device {
    let mut device = Device::new(1);
    device.at("2026-12-24T06:00:00Z");
    device.play(25);
    device.at("2026-12-25T06:00:00Z");
    let theirs = device.pasted(THEIR_GAME);
    device.watch(&theirs, PLAY_FIRST).unwrap();
    device.play(5);
    device.player.identity.id = Some("00000000000000ff".into());
    device.player.identity.rename("नमुना".into());
    let signed_out = Some(device.player.games.bookmark());
    device.player.account =
        Some(OwnAccount {
            id: "ab".into(), name: "नमुना".into(), signed_out, synced: vec![7]
        });
    device
}

fn other_rules() -> Device {
    let mut device = Device::new(2);
    for name in ["2x2:powers-of-two", "2x3:primes", "fifths", "numberwang", "5d"] {
        device.choose(name);
        device.play(20);
        device.act(GameAction::PlayAgain);
        device.play(3);
    }
    device.player.free.act(FreeAct { turn: 0, action: FreeAction::Drop }).unwrap();
    device
}

/// Today's try was spent before its first move, and a summit game has a move to redo.
fn helped() -> Device {
    let mut device = Device::new(3);
    let theirs = device.pasted(THEIR_GAME);
    device.watch(&theirs, AS_HELP).unwrap();
    device.play(6);
    device.ask(Action::OpenSummit(rules("classic")), NO).unwrap();
    device.play(4);
    device.act(GameAction::Undo);
    let language = Some("ne".into());
    device.act(Action::SetSettings(Settings {
        theme: Theme::Dark,
        language,
        ..Default::default()
    }));
    device
}

/// Today's game is finished, and another is long enough to be saved with a checkpoint.
fn long_game() -> Device {
    let mut device = Device::new(4);
    device.finish();
    device.choose("5x5:fibonacci");
    device.play(270);
    device
}
