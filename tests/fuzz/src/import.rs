//! Another program's game or board that is read can be shown, and comes whole out of a backup.

use dobbar_engine::{Found, Game, read_message, text};
use dobbar_games::Consent;
use dobbar_views::{summary::frame_after, to_view::TileStyler};

use crate::{
    device::Device,
    other_programs::{league, open_fun, played_on, verse},
};

pub fn seeds() -> Vec<Vec<u8>> {
    let of_verse =
        ["4x4", "3x3", "3x4", "2x4"].map(|size| verse(size, 37, &played_on(size, 1, 40).1));
    let [(short, few), (_, all)] = [6, usize::MAX].map(|moves| played_on("4x4", 2, moves));
    let boards = [short.board().code(), "2 4 0 0\n0 8 0 0\n0 0 16 0\n0 0 0 2".into()];
    let others = [league(&few), league(&all), open_fun(&few, short.board())];
    of_verse.into_iter().chain(others).chain(boards).map(String::into_bytes).collect()
}

pub fn check(input: &[u8]) -> bool {
    let mut is_accepted = false;
    for name in ["game.txt", "game.vrs"] {
        for found in read_message(&text::decode(name, input)).into_iter().flatten().flatten() {
            is_accepted = true;
            match found {
                Found::Imported(game) => keep(*game),
                Found::Board(board) => _ = TileStyler::sample(board.rules()).board(&board),
                _ => {}
            }
        }
    }
    is_accepted
}

fn keep(game: Game) {
    let (mut device, mut other) = (Device::new(1), Device::new(2));
    let last = frame_after(&game, game.moves().len(), false);
    device.event(|player, now| player.games.import(game, &[], Consent::default(), now)).unwrap();
    assert_eq!(other.restore(&device.back_up()), 1);
    assert_eq!(frame_after(&other.closed()[0].game, usize::MAX, false), last);
}
