//! Texts with several things in them, and other programs' boards.

use dobbar_protocol::{Cause, Consent, Offer, OpenOne, Opened, ReadBoard, Several};

use crate::world::World;

const RECORD: &str = "dobbar1 classic daily/2026-12-20 L [1]";

#[test]
fn several_things_are_listed_in_order_and_each_can_be_opened() {
    let world = World::new();
    let (mut friend, mut phone) = (world.phone(1), world.phone(2));
    friend.finish();
    let text = format!("4x4-1_00000g683\n{}{RECORD}\n#game1/classic/da", friend.back_up());
    let Ok(Opened::Several(Several { list, offers })) = phone.paste(&text) else { panic!() };
    let [Offer::Game(imported), Offer::Backup, Offer::Game(own), Offer::Broken(why)] = &offers[..]
    else {
        panic!("{offers:?}")
    };
    assert_eq!((imported.score, own.moves, why.cause), (4, 1, Cause::LinkCutShort));
    assert_eq!(phone.games(), []);

    let mut open = |list, index| phone.ask(OpenOne { list, index, consent: Consent::default() });
    assert!(matches!(open(list, 2), Ok(Opened::Watching(it)) if it.game == *own));
    assert!(matches!(open(list, 0), Ok(Opened::Watching(it)) if it.game == *imported));
    assert!(matches!(open(list, 1), Ok(Opened::WhoseBackup { games, .. }) if games.count == 1));
    assert!(open(list, 4).is_err() && open(list + 1, 0).is_err());
}

#[test]
fn a_game_that_a_chat_shows_twice_needs_no_list() {
    let opened = World::new().phone(1).paste(&format!("{RECORD}\n> {RECORD}"));
    assert!(matches!(opened, Ok(Opened::Watching(_))));
}

#[test]
fn a_3x3_board_is_played_on_and_is_not_taken_for_a_classic_one() {
    let (mut phone, link) = (World::new().phone(1), "2048verse.com/p/12a246033");
    assert_eq!(phone.paste(link), Ok(Opened::Playing));
    phone.quit_and_launch();
    let view = phone.view();
    assert_eq!((view.frame.board.sides, view.game.ranked), (vec![3, 3], false));
    assert_eq!(phone.ask(ReadBoard(link.into())), Err(Cause::NotClassic.with("3x3")));
}

#[test]
fn a_replay_on_an_oblong_board_is_kept_and_backed_up() {
    let world = World::new();
    let (mut phone, mut other) = (world.phone(1), world.phone(2));
    let Ok(Opened::Watching(replay)) = phone.paste("2x4-1_00000g013") else { panic!() };
    assert_eq!((replay.last.board.sides, replay.game.score), (vec![2, 4], 4));
    phone.quit_and_launch();
    other.paste(&phone.back_up()).unwrap();
    assert_eq!((other.games().len(), other.games()), (1, phone.games()));
}
