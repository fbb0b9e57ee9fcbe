//! Saves through the real store plugin, on Tauri's mock runtime.

use std::{fs, path::Path, sync::Arc};

use dobbar_player::backup::Backup;
use dobbar_protocol::{Act, Action, Cause, Rules, Swipe, Theme, Trouble, View};
use tauri::test::{mock_builder, mock_context, noop_assets};
use tempfile::tempdir;

use super::Keeper;
use crate::clock;

fn try_open(folder: &Path) -> std::io::Result<Arc<Keeper>> {
    let builder = mock_builder().plugin(tauri_plugin_store::Builder::new().build());
    Keeper::open(builder.build(mock_context(noop_assets())).unwrap().handle(), folder)
}

fn open(folder: &Path) -> Arc<Keeper> {
    try_open(folder).unwrap()
}

fn act(keeper: &Keeper, action: Action) -> View {
    let send = |act| keeper.change(|player| player.act(act, clock::moment())).unwrap().view;
    let stamp = send(Act { stamp: Default::default(), action: Action::Look }).stamp;
    send(Act { stamp, action })
}

fn moves(keeper: &Keeper) -> usize {
    act(keeper, Action::Look).about.moves
}

fn move_and_write(keeper: &Keeper) {
    assert!(
        Swipe::ALL
            .into_iter()
            .any(|swipe| act(keeper, Action::Swipe(swipe)).frame.motion.is_some())
    );
    keeper.write_now();
}

/// Leaves a save of three moves, and a previous copy of two.
fn three_moves(folder: &Path) -> Vec<u8> {
    let keeper = open(folder);
    act(&keeper, Action::ChooseNew(Rules::classic()));
    (0..3).for_each(|_| move_and_write(&keeper));
    fs::read(folder.join("save.json")).unwrap()
}

fn contents(folder: &Path) -> Vec<Vec<u8>> {
    fs::read_dir(folder).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap()).collect()
}

#[test]
fn a_cut_or_flipped_save_gives_the_previous_copy_and_never_a_wrong_game() {
    let folder = tempdir().unwrap();
    let save = three_moves(folder.path());
    for at in 0..save.len() {
        let mut flipped = save.clone();
        flipped[at] ^= 1 << (at % 8);
        for damaged in [&flipped[..], &save[..at]] {
            fs::write(folder.path().join("save.json"), damaged).unwrap();
            let keeper = open(folder.path());
            assert_eq!(moves(&keeper), if keeper.troubles().is_empty() { 3 } else { 2 }, "at {at}");
        }
    }
}

#[test]
fn a_damaged_save_is_set_aside() {
    let folder = tempdir().unwrap();
    three_moves(folder.path());
    fs::write(folder.path().join("save.json"), "damaged").unwrap();
    let keeper = open(folder.path());
    assert_eq!(keeper.troubles(), [Trouble::UsedPreviousSave]);
    (0..2).for_each(|_| move_and_write(&keeper));
    assert!(contents(folder.path()).contains(&b"damaged".to_vec()));
}

#[test]
fn a_kill_between_the_renames_loses_nothing() {
    let folder = tempdir().unwrap();
    three_moves(folder.path());
    fs::rename(folder.path().join("save.json"), folder.path().join("save.next.json")).unwrap();
    let keeper = open(folder.path());
    assert_eq!((moves(&keeper), keeper.troubles()), (3, vec![]));
}

#[test]
fn a_newer_save_is_never_overwritten() {
    let folder = tempdir().unwrap();
    let newer = br#"{"version": 99, "anything": true}"#;
    fs::write(folder.path().join("save.json"), newer).unwrap();
    assert_eq!(three_moves(folder.path()), newer);
    let keeper = open(folder.path());
    assert_eq!((moves(&keeper), keeper.troubles()), (3, vec![Trouble::NewerSave]));
}

#[test]
fn play_goes_on_when_nothing_can_be_written_and_is_saved_when_it_can() {
    let folder = tempdir().unwrap();
    three_moves(folder.path());
    let blocked = ["save.next.json", "history.jsonl"].map(|name| folder.path().join(name));
    blocked.iter().for_each(|path| fs::create_dir(path).unwrap());
    let keeper = open(folder.path());
    act(&keeper, Action::PlayAgain);
    move_and_write(&keeper);
    assert_eq!(keeper.troubles(), [Trouble::CannotSave]);

    fs::remove_dir(&blocked[0]).unwrap();
    keeper.write_now();
    drop(keeper);
    fs::remove_dir(&blocked[1]).unwrap();
    let keeper = open(folder.path());
    keeper.write_now();
    assert_eq!((moves(&keeper), keeper.troubles()), (1, vec![]));
    assert_eq!(fs::read_to_string(&blocked[1]).unwrap().lines().count(), 1);
}

#[test]
fn a_history_that_cannot_be_read_is_not_taken_for_an_empty_one() {
    let folder = tempdir().unwrap();
    let [file, away] = ["history.jsonl", "away"].map(|name| folder.path().join(name));
    three_moves(folder.path());
    let keeper = open(folder.path());
    act(&keeper, Action::PlayAgain);
    keeper.write_now();
    drop(keeper);

    fs::rename(&file, &away).and_then(|()| fs::create_dir(&file)).unwrap();
    let keeper = open(folder.path());
    let count = || keeper.read_history(|history| history.games().len());
    assert_eq!(count().unwrap_err().cause, Cause::FileFailed);
    fs::remove_dir(&file).and_then(|()| fs::rename(&away, &file)).unwrap();
    assert_eq!(count(), Ok(1));
}

#[test]
fn a_second_copy_of_the_app_is_refused() {
    let folder = tempdir().unwrap();
    let _first = open(folder.path());
    assert!(try_open(folder.path()).is_err());
}

#[test]
fn the_samples_of_version_1_open_whole() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/1");
    let folder = tempdir().unwrap();
    fs::copy(samples.join("history.jsonl"), folder.path().join("history.jsonl")).unwrap();
    let best_from_history = act(&open(folder.path()), Action::ChooseNew(Rules::classic())).best;
    assert_eq!(best_from_history, 1404);

    fs::copy(samples.join("save.json"), folder.path().join("save.json")).unwrap();
    let keeper = open(folder.path());
    let view = act(&keeper, Action::Look);
    assert_eq!((view.about.moves, view.can_redo, view.settings.theme), (3, true, Theme::Dark));
    let everything =
        keeper.read_history(|history| keeper.read(|player| Backup::of(player, history))).unwrap();
    assert_eq!(everything.games(), 4);
    let backup = Backup::read(&fs::read(samples.join("backup.txt")).unwrap()).unwrap();
    assert_eq!(backup.write(), everything.write());
}
