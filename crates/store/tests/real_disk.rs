//! What the simulation's fake disk cannot show.
#![cfg(test)]

use std::fs;

use chrono::DateTime;
use dobbar_app::{Commit, Moment};
use dobbar_games::SavedGame;
use dobbar_player::Player;
use dobbar_store::{Folder, PlainJson, RealDisk, replace};
use tempfile::tempdir;

#[test]
fn replacing_a_file_touches_no_neighbour_and_leaves_nothing_behind() {
    let folder = tempdir().unwrap();
    let [backup, neighbour] = ["backup.txt", "backup.txt.part"].map(|it| folder.path().join(it));
    fs::write(&backup, "old").unwrap();
    fs::write(&neighbour, "somebody else's").unwrap();

    replace(&backup, b"new").unwrap();
    assert_eq!(fs::read_to_string(&backup).unwrap(), "new");
    assert_eq!(fs::read_to_string(&neighbour).unwrap(), "somebody else's");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&backup).unwrap()) & 0o077, 0);
}

#[test]
fn a_game_that_closed_while_the_save_was_blocked_counts_at_the_next_load() {
    let (folder, disk) = (tempdir().unwrap(), RealDisk(PlainJson));
    let mut moment = Moment::new(DateTime::UNIX_EPOCH, [0; 32]);
    let load = || Folder::load(&disk, folder.path(), false, DateTime::UNIX_EPOCH);
    let save = Player::new(&mut moment).save();
    let (mut files, _) = load();
    files
        .commit(
            &disk,
            Commit { save: save.clone(), closed_games: Vec::new(), is_inseparable: false },
        )
        .result
        .unwrap();
    assert!(load().1.history.is_none(), "a save that is in step needs no history");

    fs::create_dir(folder.path().join("save.next.json")).unwrap();
    let closed_games = vec![SavedGame::day_marker(moment.today())];
    let committed = files.commit(&disk, Commit { save, closed_games, is_inseparable: false });
    assert!(committed.is_archived && committed.result.is_err());
    assert_eq!(load().1.into_player(&mut moment).games.days_played().iter().count(), 1);
}
