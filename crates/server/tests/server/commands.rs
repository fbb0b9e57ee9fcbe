//! The operator's commands, each beside a running server.

use std::fs;

use dobbar_engine::Deal;
use dobbar_sync::{Compare, Reason};

use crate::{Caller, PASSWORD, Running, closed, days_ago, refusal};

fn listed_player(server: &Running, name: &str, moves: usize) -> Caller {
    let player = server.player(name);
    player.be_listed();
    player.send_all(&[closed(1, Deal::Daily(days_ago(0)), moves)]);
    player
}

/// Today's count of players, and its ranks and names.
fn today(asker: &Caller) -> (u64, Vec<String>) {
    let standings = asker.standings(days_ago(0));
    assert_eq!(standings.spread.iter().map(|band| band.players).sum::<u64>(), standings.players);
    let top = standings.top.iter().map(|place| format!("{} {}", place.rank, place.name));
    (standings.players, top.collect())
}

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
fn no_command_makes_a_database_or_takes_another_file_for_one() {
    let server = Running::start();
    fs::write(server.file("empty"), "").unwrap();
    fs::write(server.file("text"), "not a database").unwrap();
    let before = server.files();
    for database in ["missing", "empty", "text"] {
        for command in ["backup", "hide", "remove"] {
            let complaint = server.command(&["--database", database, command, "one"]).unwrap_err();
            assert!(complaint.contains(&format!("cannot open {database}")), "{complaint}");
        }
    }
    assert_eq!(server.files(), before);
}

#[test]
fn a_hidden_name_stays_hidden_and_its_player_plays_on() {
    let server = Running::start();
    let (rude, other) = (listed_player(&server, "Rude", 60), listed_player(&server, "other", 30));
    assert_eq!(today(&other), (2, vec!["1 Rude".into(), "2 other".into()]));
    assert_eq!(server.command(&["hide", "RUDE"]).unwrap(), "Hid Rude\n");
    let hidden = (2, vec!["2 other".to_owned()]);
    assert_eq!(today(&other), hidden);

    rude.be_listed();
    rude.send_all(&[closed(1, Deal::Daily(days_ago(0)), 70)]);
    assert_eq!(today(&other), hidden);
    assert!(!rude.call(|api| api.compare(&Compare::of([]))).unwrap().listed);
    assert_eq!(rude.standings(days_ago(0)).you.unwrap().rank, 1);

    rude.call(|api| api.delete_account(PASSWORD)).unwrap();
    listed_player(&server, "rude", 60);
    assert_eq!(today(&other), hidden);
}

#[test]
fn a_removed_player_is_signed_out_and_no_longer_counted() {
    let server = Running::start();
    let (rude, other) = (listed_player(&server, "Rude", 60), listed_player(&server, "other", 30));
    assert_eq!(server.command(&["remove", "rude"]).unwrap(), "Removed Rude\n");
    assert_eq!(today(&other), (1, vec!["1 other".into()]));
    assert_eq!(refusal(rude.call(|api| api.standings(days_ago(0)))), Reason::SignedOut);
    assert_eq!((server.count("games"), server.count("day_results")), (1, 1));
    assert!(server.command(&["remove", "rude"]).unwrap_err().contains("no player is named rude"));
}
