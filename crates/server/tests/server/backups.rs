//! Backups, restoring, and the database's files.

use std::fs;

use dobbar_engine::Deal;

use crate::{PASSWORD, Running, closed, running::DATABASE};

#[test]
fn a_backup_is_whole_has_no_secret_and_replaces_no_file() {
    let server = Running::start();
    let session = server.caller().call(|api| api.sign_up("one", PASSWORD)).unwrap();
    let games = [closed(1, Deal::Seed(1), 20)];
    server.caller().with_token(&session.token).send_all(&games);
    server.command(&["backup", "copy"]).unwrap();
    let copy = fs::read(server.file("copy")).unwrap();
    assert_eq!(
        Running::start_with(&copy, &[]).caller().with_token(&session.token).fetch_all(),
        games
    );
    for secret in [PASSWORD, &session.token, &session.recovery_code.unwrap()] {
        assert!(!String::from_utf8_lossy(&copy).contains(secret));
    }
    server.player("two");
    assert!(server.command(&["backup", "copy"]).unwrap_err().contains("exists"));
    assert!(fs::read(server.file("copy")).unwrap() == copy);
}

#[cfg(unix)]
#[test]
fn a_backup_on_a_full_disk_leaves_no_file() {
    let server = Running::start();
    server.player("one").send_all(&[crate::long_game(1, 200_000)]);
    let before = server.files();
    let script = r#"trap '' XFSZ; ulimit -f 100; exec "$0" backup copy"#;
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", script, crate::BINARY]).current_dir(&server.folder).output();
    assert!(String::from_utf8_lossy(&output.unwrap().stderr).contains("cannot write copy"));
    assert_eq!(server.files(), before);
    server.command(&["backup", "copy"]).unwrap();
}

#[test]
fn only_the_newest_are_kept_and_a_damaged_database_displaces_none() {
    let mut server = Running::start();
    let back_up = |server: &Running| server.command(&["backup", "--keep", "2", "daily"]);
    let written = |said: String| said.trim().strip_prefix("Wrote ").unwrap().to_owned();
    let first = written(back_up(&server).unwrap());
    fs::write(server.file("daily/dobbar-mine.sqlite"), "").unwrap();
    let later = [(); 2].map(|()| written(back_up(&server).unwrap()));
    server.player("one");
    server.kill();
    server.command(&["stats"]).unwrap();
    let mut damaged = fs::read(server.file(DATABASE)).unwrap();
    damaged[4096..8192].fill(0xff);
    fs::write(server.file(DATABASE), damaged).unwrap();
    assert!(back_up(&server).unwrap_err().contains("malformed"));
    assert!(!server.file(&first).exists() && later.iter().all(|it| server.file(it).exists()));
    assert_eq!(fs::read_dir(server.file("daily")).unwrap().count(), 3);
}

/// It has a backup with one game, and was killed with thirty more in its -wal file.
fn killed_after_a_backup(back_up: impl FnOnce(&mut Running)) -> Running {
    let mut server = Running::start();
    server.player("one").send_all(&[closed(0, Deal::Seed(0), 20)]);
    back_up(&mut server);
    let games = Vec::from_iter((1..=30).map(|id| closed(id, Deal::Seed(id), 200)));
    server.caller().sign_in("one").send_all(&games);
    server.kill();
    server
}

fn by_command(server: &mut Running) {
    server.command(&["backup", "copy"]).unwrap();
}

fn games_after_a_restart(server: &mut Running) -> usize {
    server.restart(&[]);
    server.command(&["backup", "--keep", "1", "checked"]).unwrap();
    server.caller().sign_in("one").fetch_all().len()
}

#[cfg(unix)]
#[test]
fn a_backup_that_is_copied_over_the_database_is_not_mixed_with_its_log() {
    let while_stopped = |server: &mut Running| {
        server.ask_to_stop();
        server.process.wait().unwrap();
        fs::copy(server.file(DATABASE), server.file("copy")).unwrap();
        server.restart(&[]);
    };
    for mut server in [killed_after_a_backup(by_command), killed_after_a_backup(while_stopped)] {
        fs::copy(server.file("copy"), server.file(DATABASE)).unwrap();
        assert_eq!(games_after_a_restart(&mut server), 1);
        assert!(server.log().contains(&server.file_starting("dobbar.sqlite.stray-")));
    }
}

#[test]
fn no_command_touches_the_log_of_a_server_whose_file_was_copied_over() {
    let mut server = killed_after_a_backup(by_command);
    server.restart(&[]);
    fs::copy(server.file("copy"), server.file(DATABASE)).unwrap();
    let before = server.files();
    assert!(server.command(&["stats"]).unwrap_err().contains("copied over it"));
    assert!(server.command(&["restore", "copy"]).unwrap_err().contains("stop the server"));
    assert_eq!(server.files(), before);
    server.kill();
    server.command(&["restore", "copy"]).unwrap();
    assert_eq!(games_after_a_restart(&mut server), 1);
}

#[test]
fn a_file_that_does_not_fit_its_log_is_refused_and_left_alone() {
    let mut server = killed_after_a_backup(by_command);
    // As an earlier release's stopped database, which does not say that it has no log.
    let copy = rusqlite::Connection::open(server.file("copy")).unwrap();
    copy.execute_batch("PRAGMA journal_mode = WAL").unwrap();
    drop(copy);
    // So that the log no longer holds every page.
    server.command(&["stats"]).unwrap();
    server.restart(&[]);
    server.player("two");
    server.kill();
    fs::copy(server.file("copy"), server.file(DATABASE)).unwrap();
    assert!(server.command(&["--listen", "127.0.0.1:0"]).unwrap_err().contains("restore"));
    assert!(fs::read(server.file(DATABASE)).unwrap() == fs::read(server.file("copy")).unwrap());
    server.command(&["restore", "copy"]).unwrap();
    assert_eq!(games_after_a_restart(&mut server), 1);
}

#[test]
fn restoring_waits_for_the_server_to_stop_and_can_be_undone() {
    let mut server = killed_after_a_backup(by_command);
    let said = server.command(&["restore", "copy"]).unwrap();
    let replaced = server.file_starting("dobbar.sqlite.replaced-");
    assert!(said.contains(&replaced));
    assert_eq!(games_after_a_restart(&mut server), 1);

    let before = server.files();
    assert!(server.command(&["restore", &replaced]).unwrap_err().contains("stop the server"));
    assert_eq!(server.files(), before);
    server.kill();
    server.command(&["restore", &replaced]).unwrap();
    assert_eq!(games_after_a_restart(&mut server), 31);
}

#[test]
fn a_bad_backup_replaces_nothing_and_a_good_one_replaces_anything() {
    let mut server = killed_after_a_backup(by_command);
    let good = fs::read(server.file("copy")).unwrap();
    let mut newer = good.clone();
    newer[63] = 99;
    for bad in [&good[..good.len() / 2], &newer, b"text", b""] {
        fs::write(server.file("bad"), bad).unwrap();
        let before = server.files();
        assert!(server.command(&["restore", "bad"]).unwrap_err().contains("bad"));
        assert_eq!(server.files(), before);
    }
    assert_eq!(games_after_a_restart(&mut server), 31);

    server.kill();
    fs::write(server.file(DATABASE), "no longer a database").unwrap();
    server.command(&["restore", "copy"]).unwrap();
    assert_eq!(games_after_a_restart(&mut server), 1);
    assert!(
        server
            .command(&["--database", "new", "restore", "copy"])
            .unwrap()
            .contains("no database there")
    );
}

#[cfg(unix)]
#[test]
fn a_database_is_private_and_the_log_says_when_one_is_made() {
    use std::os::unix::fs::PermissionsExt;

    let mut server = Running::start();
    assert!(server.log().contains(r#""message":"made a new database","path":"/"#));
    let modes = |server: &Running| {
        let mode = |name: &String| server.file(name).metadata().unwrap().permissions().mode();
        Vec::from_iter(server.files().iter().map(|name| mode(name) & 0o777))
    };
    server.player("one");
    assert_eq!(modes(&server), [0o600; 3]);
    server.kill();
    for name in server.files() {
        fs::set_permissions(server.file(&name), fs::Permissions::from_mode(0o644)).unwrap();
    }
    server.restart(&[]);
    assert_eq!(modes(&server), [0o600; 3]);
    assert!(!server.log().contains("made a new"));
}
