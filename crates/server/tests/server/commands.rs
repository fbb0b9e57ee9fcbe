//! The operator's commands, each beside a running server.

use std::fs;

use chrono::TimeDelta;
use dobbar_engine::Deal;
use dobbar_sync::{Compare, Reason, SyncedGame};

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
fn no_command_makes_a_database_or_takes_another_file_for_one() {
    let server = Running::start();
    fs::write(server.file("empty"), "").unwrap();
    fs::write(server.file("text"), "not a database").unwrap();
    let before = server.files();
    for database in ["missing", "empty", "text"] {
        for command in ["backup", "hide", "unhide", "remove"] {
            let complaint = server.command(&["--database", database, command, "one"]).unwrap_err();
            assert!(complaint.contains(&format!("cannot open {database}")), "{complaint}");
            assert!(
                complaint.contains("no such file") || complaint.contains("not a dobbar-server")
            );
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

#[test]
fn unhiding_gives_a_name_back_only_to_a_player_who_wants_it_shown() {
    let server = Running::start();
    let (one, two) = (listed_player(&server, "One", 60), listed_player(&server, "two", 30));
    for name in ["one", "two"] {
        server.command(&["hide", name]).unwrap();
    }
    two.call(|api| api.be_listed(false)).unwrap();
    assert_eq!(server.command(&["unhide", "ONE"]).unwrap(), "Allowed One\n");
    server.command(&["unhide", "two"]).unwrap();
    assert_eq!(today(&one), (2, vec!["1 One".into()]));
    assert!(server.command(&["unhide", "two"]).unwrap_err().contains("neither hidden"));

    server.command(&["hide", "one"]).unwrap();
    server.command(&["remove", "one"]).unwrap();
    server.command(&["unhide", "one"]).unwrap();
    assert_eq!(today(&listed_player(&server, "one", 60)), (2, vec!["1 one".into()]));
}

#[test]
fn reports_count_each_player_once_until_the_operator_decides() {
    let server = Running::start();
    let players = ["Rude", "fine", "other"].map(|name| listed_player(&server, name, 30));
    server.player("unlisted");
    for player in &players {
        for name in ["RUDE", "rude", "unlisted", "nobody"] {
            player.call(|api| api.report(name)).unwrap();
        }
    }
    players[0].call(|api| api.report("fine")).unwrap();
    assert_eq!(refusal(server.caller().call(|api| api.report("fine"))), Reason::SignedOut);
    let reports = || server.command(&["reports"]).unwrap();
    assert_eq!(reports(), "Reports  Name\n      2  Rude\n      1  fine\n");
    server.command(&["hide", "rude"]).unwrap();
    server.command(&["unhide", "fine"]).unwrap();
    assert_eq!(reports(), "No name is reported\n Hidden  rude\n");
}

#[cfg(target_os = "linux")]
#[test]
fn at_a_terminal_remove_says_what_will_go_and_waits_for_a_yes() {
    let server = Running::start();
    listed_player(&server, "Rude", 60);
    for (answer, left) in [("", 1), ("no", 1), ("Yes", 0)] {
        let script =
            format!("echo {answer} | script -qc '{} remove rude' /dev/null", crate::BINARY);
        let mut shell = std::process::Command::new("sh");
        let said = shell.args(["-c", &script]).current_dir(&server.folder).output().unwrap().stdout;
        assert!(String::from_utf8(said).unwrap().contains("Rude (games: 1, ranks: 1,"));
        assert_eq!(server.count("players"), left);
    }
}

#[test]
fn stats_count_players_and_games_by_the_day_in_kathmandu() {
    let server = Running::start();
    let midnight = dobbar_engine::day::end_of(days_ago(2));
    let at = |seconds, game| SyncedGame { started: midnight + TimeDelta::seconds(seconds), ..game };
    let seeded = |id| closed(id, Deal::Seed(id), 30);
    server.player("one").send_all(&[at(-1, seeded(1)), at(0, seeded(2)), at(1, seeded(3))]);
    server.player("two").send_all(&[at(5, closed(4, Deal::Daily(days_ago(1)), 30))]);
    server.player("idle");
    let printed = server.command(&["stats", "--days", "3"]).unwrap();
    let printed = printed.split_whitespace().collect::<Vec<_>>().join(" ");
    let [today, yesterday, before] = [0, 1, 2].map(days_ago);
    assert!(printed.starts_with("Players: 3 Games: 4 Reported names: 0"), "{printed}");
    assert!(
        printed.ends_with(&format!("{before} 1 1 0 {yesterday} 2 3 1 {today} 0 0 0")),
        "{printed}"
    );
}
