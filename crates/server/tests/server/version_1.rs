//! The game routes that the first release of the app uses.

use dobbar_engine::Deal;
use dobbar_sync::{Games, MAX_UPLOAD_BYTES, RankedGame, Reason, SyncedGame};
use serde_json::json;

use crate::{Caller, Running, closed, days_ago, open, refusal, score};

fn upload(player: &Caller, game: &SyncedGame) -> u64 {
    player.call(|api| api.upload(&game.clone().into())).unwrap().score
}

fn download(player: &Caller, after: i64) -> (Vec<SyncedGame>, i64) {
    let Games { games, revision, .. } = player.call(|api| api.games(after)).unwrap();
    (games.into_iter().map(Into::into).collect(), revision)
}

#[test]
fn the_best_and_each_days_result_are_listed_and_twice_changes_nothing() {
    let server = Running::start();
    let (player, today) = (server.player("one"), days_ago(0));
    let games =
        [(2, 90), (1, 25), (1, 30)].map(|(id, moves)| closed(id, Deal::Daily(today), moves));
    let [late, _, early] = games.clone();
    assert_eq!(games.each_ref().map(|game| upload(&player, game)), games.each_ref().map(score));
    assert_eq!(player.standings(today).you.unwrap().score, score(&early));
    let (listed, revision) = download(&player, 0);
    assert_eq!(listed, [late, early]);
    games.iter().for_each(|game| _ = upload(&player, game));
    assert_eq!(download(&player, revision), (vec![], revision));
    assert_eq!(download(&server.player("two"), 0), (vec![], 0));
}

#[test]
fn the_json_is_that_of_the_first_release() {
    let server = Running::start();
    let player = server.player("one");
    let game = json!({
        "id": "00000000000000ff",
        "started": "2026-12-25T06:00:00Z",
        "record": "dobbar1 classic daily/2026-12-25 LDRD [4]",
    });
    assert_eq!(server.status("POST /v1/games", &player.authorization(), &game.to_string()), 200);
    let answer = player.client.send(player.api.games(0).request).unwrap().body;
    assert_eq!(
        serde_json::from_slice::<serde_json::Value>(&answer).unwrap(),
        json!({"games": [game], "revision": 2, "listed": false})
    );
}

#[test]
fn games_sent_through_either_version_are_seen_through_the_other() {
    let server = Running::start();
    let (player, today) = (server.player("one"), Deal::Daily(days_ago(0)));
    let stray = closed(1, today, 2);
    upload(&player, &stray);
    assert_eq!(player.fetch_all(), std::slice::from_ref(&stray));

    // The first release knows nothing of open games or markers.
    let revision = download(&player, 0).1;
    player.send_all(&[open(2, today, 30), closed(3, Deal::Daily(days_ago(1)), 0)]);
    assert_eq!(download(&player, revision), (vec![], revision));

    player.send_all(&[closed(2, today, 40)]);
    assert_eq!(download(&player, revision).0, [closed(2, today, 40)]);
    assert_eq!(download(&player, 0).0, [closed(2, today, 40)]);
    assert!(player.fetch_all().contains(&stray));
}

#[test]
fn a_long_history_comes_in_pages_that_miss_nothing() {
    let server = Running::start();
    let player = server.player("one");
    let games = Vec::from_iter((0..2500).map(|ago| closed(ago, Deal::Daily(days_ago(ago)), 25)));
    player.send_all(&games);
    let (first, revision) = download(&player, 0);
    let (second, revision) = download(&player, revision);
    assert!(!second.is_empty() && download(&player, revision).0.is_empty());
    assert_eq!([first, second].concat(), games);
}

#[test]
fn forged_oversized_and_malformed_uploads_get_nowhere() {
    let server = Running::start();
    let (player, legal) = (server.player("one"), RankedGame::from(closed(1, Deal::Seed(1), 10)));
    for (record, reason) in [
        ("dobbar1 classic daily/2026-12-25 LDWD [4]", Reason::IllegalGame),
        ("score 1000000", Reason::IllegalGame),
        ("dobbar1 4d daily/2026-12-25 L [1]", Reason::IllegalGame),
        ("dobbar1 classic daily/2026-12-25 [0]", Reason::IllegalGame),
        ("dobbar1 classic daily/9999-01-01 W [1]", Reason::FutureDay),
    ] {
        let game = RankedGame { record: record.into(), ..legal.clone() };
        assert_eq!(refusal(player.call(|api| api.upload(&game))), reason, "{record}");
    }
    let forged = player.with_token("forged");
    assert_eq!(refusal(forged.call(|api| api.upload(&legal))), Reason::SignedOut);
    for (line, body, status) in [
        ("POST /v1/games", "{", 400),
        ("POST /v1/games", r#"{"score": 1000000}"#, 400),
        ("POST /v1/games", &" ".repeat(MAX_UPLOAD_BYTES + 1), 413),
        ("POST /v1/sign-up", &" ".repeat(5000), 413),
        ("GET /v1/games?after=x", "", 400),
        ("GET /v1/standings/%ff", "", 400),
        ("GET /v2/games", "", 404),
    ] {
        assert_eq!(server.status(line, &player.authorization(), body), status, "{line}");
    }
    assert_eq!(player.fingerprints(), []);
}
