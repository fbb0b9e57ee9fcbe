//! Databases of every released version open whole.

use std::fs;

use chrono::NaiveDate;
use dobbar_engine::Deal;
use dobbar_sync::{State, SyncedGame};
use rusqlite::{Connection, params};

use crate::{Running, closed, days_ago, score};

const SAMPLE_DAY: NaiveDate = NaiveDate::from_ymd_opt(2026, 12, 25).unwrap();
const SAMPLE_RECORD: &str = "dobbar1 classic daily/2026-12-25 LDRD [4]";

fn sample(version: u32) -> Vec<u8> {
    let root = env!("CARGO_MANIFEST_DIR");
    fs::read(format!("{root}/../../tests/formats/{version}/server.sqlite")).unwrap()
}

/// The sample of version 1, after some more has happened to it.
fn edited_sample(edit: impl FnOnce(&Connection)) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sample");
    fs::write(&path, sample(1)).unwrap();
    edit(&Connection::open(&path).unwrap());
    fs::read(path).unwrap()
}

#[test]
fn the_sample_of_version_1_opens_with_its_games_ranks_and_tokens() {
    let server = Running::start_with(&sample(1), &[]);
    assert_eq!(server.count("tokens"), 1);
    let player = server.caller().sign_in("नमुना");
    let started = "2026-12-25T06:00:00Z".parse().unwrap();
    let (id, record) = ("00000000000000ff".into(), SAMPLE_RECORD.into());
    assert_eq!(player.fetch_all(), [SyncedGame { id, started, kind: State::Closed, record }]);
    let standings = player.standings(SAMPLE_DAY);
    assert_eq!((standings.players, standings.you.unwrap().score), (1, 8));
}

#[test]
fn upgrading_gives_a_day_back_to_the_try_that_a_stray_one_displaced() {
    let today = days_ago(0);
    let (stray, real) = (closed(1, Deal::Daily(today), 3), closed(2, Deal::Daily(today), 60));
    let edited = edited_sample(|database| {
        let reset = "DELETE FROM games; DELETE FROM standings; UPDATE players SET revision = 3";
        database.execute_batch(reset).unwrap();
        let rows = [("best/classic".into(), 1, &real), (format!("day/{today}"), 3, &stray)];
        for (slot, revision, game) in rows {
            let started = game.started.timestamp_millis();
            let row = params![slot, revision, game.id, started, score(game), game.record];
            database.execute("INSERT INTO games VALUES (1, ?, ?, ?, ?, ?, ?)", row).unwrap();
        }
        let rank = params![today, score(&stray)];
        database.execute("INSERT INTO standings VALUES (1, ?, ?, 0)", rank).unwrap();
    });
    let server = Running::start_with(&edited, &[]);
    let player = server.caller().sign_in("नमुना");
    assert_eq!(player.standings(today).you.unwrap().score, score(&real));
    assert_eq!(player.fetch_all(), [stray, real]);
}

#[test]
fn upgrading_stops_counting_a_player_whose_row_was_deleted_by_hand() {
    let delete = "PRAGMA foreign_keys = OFF; DELETE FROM players";
    let database = edited_sample(|old| old.execute_batch(delete).unwrap());
    let server = Running::start_with(&database, &[]);
    assert_eq!((server.player("one").standings(SAMPLE_DAY).players, server.count("games")), (0, 0));
}

#[test]
fn a_database_that_cannot_be_upgraded_is_left_as_it_was() {
    let server = Running::start();
    for (edit, expected) in [
        ("PRAGMA user_version = 99", "newer"),
        ("UPDATE games SET record = 'torn' WHERE revision = 2", "day/2026-12-25 of player 1"),
    ] {
        let before = edited_sample(|database| database.execute_batch(edit).unwrap());
        fs::write(server.file("other"), &before).unwrap();
        let complaint = server.command(&["--database", "other", "--listen", "127.0.0.1:0"]);
        assert!(complaint.unwrap_err().contains(expected));
        assert!(fs::read(server.file("other")).unwrap() == before);
        assert!(!server.files().iter().any(|name| name.starts_with("other.")));
    }
}

#[test]
fn upgrading_keeps_a_copy_that_the_old_server_can_open() {
    let server = Running::start_with(&sample(1), &[]);
    let name = server.file_starting("dobbar.sqlite.version-1-");
    assert!(server.log().contains(&name));
    let sql = "SELECT user_version, (SELECT count(slot) FROM games) FROM pragma_user_version";
    let copy = Connection::open(server.file(&name)).unwrap();
    assert_eq!(copy.query_row(sql, [], |row| row.try_into()), Ok((1, 2)));
}

#[test]
fn only_serving_upgrades_a_database() {
    let server = Running::start();
    fs::write(server.file("old"), sample(1)).unwrap();
    let run = |first, second| server.command(&["--database", "old", first, second]);
    run("backup", "copy").unwrap();
    assert!(run("hide", "नमुना").unwrap_err().contains("another version"));
    assert!(run("--listen", &server.address).unwrap_err().contains("cannot listen"));
    assert!(fs::read(server.file("old")).unwrap() == sample(1));
}

#[test]
fn the_later_samples_open_with_every_kind_of_game_and_their_hidden_name() {
    [2, 3].into_iter().for_each(check_a_later_sample);
}

fn check_a_later_sample(version: u32) {
    let server = Running::start_with(&sample(version), &[]);
    let player = server.caller().sign_in("नमुना");
    assert_eq!(
        server.count("(SELECT DISTINCT account_id FROM players WHERE length(account_id) = 32)"),
        2
    );
    let games = player.fetch_all();
    let kept = Vec::from_iter(games.iter().map(|game| (game.kind, game.record.as_str())));
    let expected = [
        (State::Closed, SAMPLE_RECORD),
        (State::Closed, "dobbar1 classic daily/2026-12-24 [0]"),
        (State::Open, "dobbar1 4d seed/00000000000000ff LU [2]"),
        (State::Practice, "dobbar1 classic daily/2026-12-23 [0]"),
    ];
    assert_eq!(kept, expected);
    // Fingerprints are stored, so the way of making them cannot change without a migration.
    let fingerprint = |game: &SyncedGame| {
        dobbar_sync::Fingerprint::of(game.verify().unwrap().game(), game.kind == State::Open)
    };
    assert_eq!(player.fingerprints(), Vec::from_iter(games.iter().map(fingerprint)));
    let result = format!(
        "day_results JOIN games ON key = game WHERE day = '{SAMPLE_DAY}' AND record = '{SAMPLE_RECORD}'"
    );
    assert!(server.count(&result) > 0);

    server.caller().sign_in("hidden").be_listed();
    let standings = player.standings(SAMPLE_DAY);
    let top = Vec::from_iter(standings.top.iter().map(|place| (place.name.as_str(), place.score)));
    assert_eq!((standings.players, top), (2, vec![("नमुना", 8)]));
}
