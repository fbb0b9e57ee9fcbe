//! What a player may go on to do with anything that was read.

use dobbar_player::{Player, StoredSave};
use dobbar_protocol::{Action, FreeAct, FreeAction, GameAction};

use crate::device::{Device, REPLACE, december};

/// Opens every page, plays in every kind of slot, and comes back on a later day.
pub fn exercise(device: &mut Device) {
    assert_save_loads(device);
    let _ = (device.listed(), device.calendar(), device.statistics());
    let Player { games, account, .. } = &device.player;
    if let Some(bookmark) = account.as_ref().and_then(|account| account.signed_out.as_ref()) {
        let parts = games.split_at(bookmark);
        assert!(games.arrivals().iter().all(|game| parts.iter().any(|part| part.contains(game))));
    }
    let _ = dobbar_learning::gallery(&device.player.games);
    device.player.free.act(FreeAct { turn: 0, action: FreeAction::Drop }).unwrap();
    for action in [
        GameAction::Redo.into(),
        Action::ChooseToday,
        Action::ChoosePractice,
        Action::OpenDay(december(24)),
    ] {
        // A day that is held back is refused, and the game on the board is played instead.
        let _ = device.ask(action, REPLACE);
        let before = device.view();
        let after = device.play(1);
        if after.stamp.game == before.stamp.game {
            assert_eq!(after.game.moves, before.game.moves + usize::from(!before.game.over));
        }
        device.act(GameAction::Undo);
    }
    device.wait(3 * 24 * 60);
    device.act(GameAction::PlayAgain);
    assert_save_loads(device);
}

fn assert_save_loads(device: &Device) {
    let save = device.save();
    let read = StoredSave::from_entries(save.to_entries().unwrap()).unwrap();
    assert_eq!(read, save);
    let loaded = Player::from_save(read).unwrap().games;
    assert!(loaded.open_ranked_games().eq(device.player.games.open_ranked_games()));
    assert!(loaded.bests().eq(device.player.games.bests()));
    assert_eq!(loaded.current().meta(), device.player.games.current().meta());
}
