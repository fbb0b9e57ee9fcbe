//! A launch is consistent whatever could not be written or read, and whenever the app died.

use std::path::PathBuf;

use chrono::TimeDelta;
use dobbar_protocol::{Action, AskGames, Cause, GameAction, SaveFault, Slot};
use dobbar_store::Disk;

use crate::world::{DATA, Phone, World, stored_entries};

fn file(name: &str) -> PathBuf {
    [DATA, name].iter().collect()
}

const ALL_GAMES: AskGames = AskGames { skip: 0, count: 100 };

/// With some moves of today's game committed twice over, so that there is a previous copy.
fn phone_with_moves(world: &World, moves: usize) -> Phone {
    let mut phone = world.phone(1);
    for count in [moves - 1, 1] {
        phone.play(count);
        phone.settle();
    }
    phone
}

#[test]
fn a_move_is_committed_within_a_tenth_of_a_second_and_a_swipe_does_not_wait_for_it() {
    let mut phone = phone_with_moves(&World::new(), 2);
    let before = phone.disk.contents(file("save.json"));
    phone.play(5);
    assert_eq!(phone.disk.contents(file("save.json")), before);
    phone.run_for(TimeDelta::milliseconds(100));
    phone.kill_and_launch();
    assert_eq!(phone.view().game.moves, 7);
}

#[test]
fn a_day_finished_while_the_save_could_not_be_written_keeps_its_best_and_streak() {
    let mut phone = phone_with_moves(&World::new(), 2);
    phone.disk.faults().unwritable.insert(file("save.next.json"));
    let score = phone.finish().game.score;
    phone.settle();
    assert_eq!(phone.faults(), [SaveFault::CannotSave]);

    phone.disk.faults().unwritable.clear();
    phone.kill_and_launch();
    let view = phone.view();
    assert_eq!((view.best, view.streak, view.today_is_done), (score, 1, true));
    assert!(view.game.over);
}

#[test]
fn a_kill_at_any_step_of_a_games_last_commit_leaves_it_either_open_or_closed() {
    let mut outcomes = Vec::new();
    for steps in 0..16 {
        let mut phone = phone_with_moves(&World::new(), 2);
        phone.disk.faults().steps_to_live = Some(steps);
        phone.finish();
        phone.settle();
        phone.disk.cut_power();
        phone.kill_and_launch();
        let is_over = phone.view().game.over;
        let games = phone.ask(ALL_GAMES).unwrap();
        assert_eq!((games.total, games.unreadable), (usize::from(is_over), 0), "after {steps}");
        outcomes.push(is_over);
    }
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}

#[test]
fn play_goes_on_with_a_full_disk_and_is_saved_when_there_is_room() {
    let mut phone = phone_with_moves(&World::new(), 2);
    phone.disk.faults().is_full = true;
    let score = phone.finish().game.score;
    phone.settle();
    assert!(phone.refresh().view.warnings[0].detail.contains("no storage space"));

    phone.disk.faults().is_full = false;
    phone.settle();
    assert_eq!(phone.faults(), []);
    phone.kill_and_launch();
    assert_eq!(phone.view().best, score);
    let games = phone.ask(ALL_GAMES).unwrap();
    assert_eq!((games.total, games.unreadable), (1, 0));
}

#[test]
fn closed_games_wait_in_the_save_while_the_history_cannot_be_written() {
    let mut phone = phone_with_moves(&World::new(), 2);
    phone.disk.faults().unwritable.insert(file("history.jsonl"));
    phone.finish();
    phone.quit_and_launch();
    phone.disk.faults().unwritable.clear();
    phone.view();
    phone.settle();
    assert_eq!(phone.disk.contents(file("history.jsonl")).split(|&it| it == b'\n').count(), 2);
}

#[test]
fn saves_that_cannot_be_read_are_left_alone_and_all_returns() {
    let mut phone = phone_with_moves(&World::new(), 9);
    let saves = [file("save.json"), file("save.previous.json")];
    phone.disk.faults().unreadable.extend(saves.clone());
    let before = saves.clone().map(|path| phone.disk.contents(path));
    phone.kill_and_launch();

    let warnings = phone.refresh().view.warnings;
    assert_eq!(warnings, [SaveFault::CannotRead.with("save.json: permission denied")]);
    assert_eq!(phone.try_act(Action::ChooseToday).unwrap_err().cause, Cause::WaitsForSave);
    assert_eq!(phone.play(4).slot, Slot::New);
    phone.quit_and_launch();
    assert_eq!(phone.view().game.moves, 4);
    assert_eq!(saves.map(|path| phone.disk.contents(path)), before);

    phone.disk.faults().unreadable.clear();
    phone.quit_and_launch();
    assert_eq!((phone.view().game.moves, phone.faults()), (9, vec![]));
    assert_eq!(phone.choose("classic").game.moves, 4);
    phone.settle();
    assert!(!phone.disk.paths().iter().any(|path| path.to_string_lossy().contains("save-v")));
}

#[test]
fn a_day_begun_in_a_stand_in_that_cannot_be_read_gets_no_second_try() {
    let world = World::new();
    let mut phone = phone_with_moves(&world, 2);
    phone.disk.faults().unreadable.insert(file("save.json"));
    phone.kill_and_launch();
    phone.play(1);
    phone.settle();
    world.pass(TimeDelta::days(1));
    phone.try_act(Action::ChooseToday).unwrap();
    phone.play(1);
    phone.settle();

    phone
        .disk
        .faults()
        .unreadable
        .insert(file(&format!("save-v{}.json", dobbar_player::SAVE_VERSION)));
    phone.kill_and_launch();
    assert_eq!(phone.try_act(Action::ChooseToday).unwrap_err().cause, Cause::WaitsForSave);
}

#[test]
fn a_newer_versions_save_is_left_alone_and_play_is_kept_beside_it() {
    let mut phone = World::new().phone(1);
    let newer = br#"{"version": 99, "anything": true}"#;
    phone.disk.replace(&file("save.json"), newer).unwrap();
    phone.play(3);
    phone.quit_and_launch();
    assert_eq!((phone.view().game.moves, phone.faults()), (3, vec![SaveFault::NewerSave]));
    assert_eq!(phone.disk.contents(file("save.json")), newer);
}

#[test]
fn a_cut_or_flipped_save_gives_the_previous_copy_and_never_a_wrong_game() {
    let mut phone = phone_with_moves(&World::new(), 3);
    let (disk, save) = (phone.disk.healthy_copy(), phone.disk.contents(file("save.json")));
    for at in 0..save.len() {
        let mut flipped = save.clone();
        flipped[at] ^= 1 << (at % 8);
        for damaged in [&flipped[..], &save[..at]] {
            phone.disk = disk.healthy_copy();
            phone.disk.replace(&file("save.json"), damaged).unwrap();
            phone.kill_and_launch();
            let expected = (2, vec![SaveFault::UsedPreviousSave]);
            assert_eq!((phone.view().game.moves, phone.faults()), expected, "at {at}");
        }
    }
}

#[test]
fn damaged_saves_are_set_aside_and_the_history_gives_back_best_and_streak() {
    let mut phone = phone_with_moves(&World::new(), 2);
    let score = phone.finish().game.score;
    phone.settle();
    for name in ["save.json", "save.previous.json"] {
        phone.disk.replace(&file(name), name.as_bytes()).unwrap();
    }
    phone.kill_and_launch();
    let view = phone.view();
    assert_eq!((view.best, view.streak, phone.faults()), (score, 1, vec![SaveFault::NoUsableSave]));
    phone.choose("classic");
    for _ in 0..3 {
        phone.play(1);
        phone.settle();
    }
    let files: Vec<_> = phone.disk.paths().into_iter().map(|it| phone.disk.contents(it)).collect();
    assert!(files.contains(&"save.json".into()) && files.contains(&"save.previous.json".into()));
}

#[test]
fn a_history_that_cannot_be_read_is_not_taken_for_an_empty_one() {
    let mut phone = phone_with_moves(&World::new(), 2);
    phone.finish();
    phone.disk.faults().unreadable.insert(file("history.jsonl"));
    phone.quit_and_launch();
    assert_eq!(phone.faults(), [], "a launch does not read the history");
    assert_eq!(phone.ask(ALL_GAMES).unwrap_err().cause, Cause::FileFailed);
    phone.disk.faults().unreadable.clear();
    assert_eq!(phone.ask(ALL_GAMES).unwrap().total, 1);
}

#[test]
fn the_samples_of_every_version_open_whole_and_stay_so_once_saved_again() {
    for version in [1, 2] {
        let samples = format!("{}/../../tests/formats/{version}", env!("CARGO_MANIFEST_DIR"));
        let sample = |name| std::fs::read(format!("{samples}/{name}")).unwrap();
        let mut phone = World::new().phone(1);
        phone.is_offline = true;
        for name in ["save.json", "history.jsonl", "account.json"] {
            phone.disk.replace(&file(name), &sample(name)).unwrap();
        }
        for _ in 0..2 {
            let view = phone.view();
            assert_eq!(
                (view.game.moves, view.can_redo, view.best, view.streak),
                (3, true, 1404, 1)
            );
            assert_eq!((phone.faults(), phone.account().name), (vec![], Some("नमुना".into())));
            let expected = String::from_utf8(sample("backup-as-written-now.txt")).unwrap();
            assert_eq!(stored_entries(&phone.back_up()), stored_entries(&expected));
            phone.quit_and_launch();
        }
    }
}

#[test]
fn the_sample_of_version_3_opens_whole() {
    let mut phone = World::new().phone(1);
    for name in ["save.json", "history.jsonl"] {
        let sample = format!("{}/../../tests/formats/3/{name}", env!("CARGO_MANIFEST_DIR"));
        phone.disk.replace(&file(name), &std::fs::read(sample).unwrap()).unwrap();
    }
    phone.kill_and_launch();
    assert_eq!((phone.faults(), phone.view().game.moves, phone.games().len()), (vec![], 7, 3));
    assert!(phone.games().iter().all(|game| game.game().replay().is_ok()));
    assert_eq!(phone.act(GameAction::PlayAgain).game.moves, 3);
}
