//! Comparing, fetching and sending games, and the limits on them.

use dobbar_engine::Deal;
use dobbar_games::SavedGame;
use dobbar_sync::{
    Compare, Fingerprint, MAX_BATCH_BYTES, MAX_BATCH_GAMES, Reason, State, SyncedGame,
};

use crate::{Caller, Running, closed, days_ago, long_game, open, played, refusal};

fn receipts(player: &Caller, games: &[SyncedGame]) -> Vec<Option<Reason>> {
    let refusals = player.call(|api| api.send(games.to_vec())).unwrap().refusals;
    refusals.into_iter().map(|refusal| Some(refusal?.error)).collect()
}

#[test]
fn every_kind_of_game_comes_back_as_it_went_and_only_to_its_player() {
    let server = Running::start();
    let player = server.player("one");
    let games = [
        closed(1, Deal::Seed(1), 60),
        closed(2, Deal::Seed(2), 10),
        closed(3, Deal::Daily(days_ago(1)), 0),
        open(4, Deal::Daily(days_ago(0)), 30),
        open(5, Deal::Seed(3), 30),
        SyncedGame::new(&SavedGame::day_marker(days_ago(2)), false),
        SyncedGame { id: "f".repeat(16), ..closed(6, Deal::Seed(4), 10) },
    ];
    for _ in 0..2 {
        player.send_all(&games);
        assert_eq!(player.fetch_all(), games);
    }
    let other = server.player("two");
    assert_eq!(other.fingerprints(), []);
    assert_eq!(other.call(|api| api.fetch(player.fingerprints())).unwrap().games, []);
}

#[test]
fn comparing_lists_only_the_buckets_that_differ() {
    let server = Running::start();
    let player = server.player("one");
    let games = [1, 2, 66].map(|id| played(id, Deal::Seed(id), 10));
    player.send_all(&games.each_ref().map(|game| SyncedGame::new(game, false)));
    let [first, second, third] = games.each_ref().map(|game| Fingerprint::of(game, false));
    let compare = |ours: &[Fingerprint]| {
        let theirs = player.call(|api| api.compare(&Compare::of(ours.to_vec()))).unwrap();
        (theirs.buckets, theirs.fingerprints)
    };
    assert_eq!(compare(&[first, second, third]), (vec![], vec![]));
    let only_here = Fingerprint(5 << 32);
    assert_eq!(compare(&[first, second, only_here]), (vec![2, 5], vec![second, third]));
}

#[test]
fn a_game_that_has_changed_since_it_was_listed_is_left_out() {
    let server = Running::start();
    let player = server.player("one");
    player.send_all(&[open(1, Deal::Seed(1), 10)]);
    let listed = player.fingerprints();
    player.send_all(&[open(1, Deal::Seed(1), 11)]);
    let fetched = player.call(|api| api.fetch(listed)).unwrap();
    assert_eq!((fetched.games, fetched.answered), (vec![], 1));
}

#[test]
fn a_bad_game_is_refused_alone() {
    let server = Running::start();
    let (player, good) = (server.player("one"), closed(1, Deal::Seed(1), 10));
    let later = days_ago(0) + chrono::Days::new(2);
    let with_record = |record: &str| SyncedGame { record: record.into(), ..good.clone() };
    let (games, expected): (Vec<_>, Vec<_>) = [
        (with_record("score 1000000"), Some(Reason::IllegalGame)),
        (with_record("dobbar1 classic daily/2026-12-25 LDWD [4]"), Some(Reason::IllegalGame)),
        (with_record("dobbar1 4d daily/2026-12-25 L [1]"), Some(Reason::IllegalGame)),
        (SyncedGame { kind: State::Practice, ..good.clone() }, Some(Reason::IllegalGame)),
        (SyncedGame { id: "1".into(), ..good.clone() }, Some(Reason::Malformed)),
        (open(2, Deal::Seed(2), 0), Some(Reason::IllegalGame)),
        (good.clone(), None),
        (closed(3, Deal::Daily(later), 10), Some(Reason::FutureDay)),
        (open(4, Deal::Daily(later), 10), Some(Reason::FutureDay)),
        (SyncedGame::new(&SavedGame::day_marker(later), false), Some(Reason::FutureDay)),
    ]
    .into_iter()
    .unzip();
    assert_eq!(receipts(&player, &games), expected);
    assert_eq!(player.fetch_all(), [good]);
}

#[test]
fn a_start_in_a_leap_second_is_not_stored_twice() {
    let server = Running::start();
    let (player, started) = (server.player("one"), "2016-12-31T23:59:60.5Z".parse().unwrap());
    let game = SyncedGame { started, ..closed(1, Deal::Seed(1), 10) };
    player.send_all(&[game.clone(), game]);
    assert_eq!(player.fingerprints().len(), 1);
}

#[test]
fn oversized_and_malformed_requests_are_refused_whole() {
    let server = Running::start();
    let player = server.player("one");
    let too_many = vec![closed(1, Deal::Seed(1), 1); MAX_BATCH_GAMES + 1];
    assert_eq!(refusal(player.call(|api| api.send(too_many))), Reason::TooLarge);
    for (line, body, status) in [
        ("POST /v2/games/send", &*" ".repeat(MAX_BATCH_BYTES + 1), 413),
        ("POST /v2/games/send", r#"{"games": 1}"#, 400),
        ("POST /v2/games/compare", r#"{"sums": ["0"]}"#, 400),
        ("POST /v2/games/fetch", r#"{"fingerprints": ["x"]}"#, 400),
    ] {
        assert_eq!(server.status(line, &player.authorization(), body), status, "{line}");
        assert_eq!(server.status(line, "authorization: Bearer forged", body), 401, "{line}");
    }
    for (line, body, status) in [
        ("POST /v1/sign-up", &*" ".repeat(5000), 413),
        ("GET /v1/standings/%ff", "", 400),
        ("GET /v2/games", "", 404),
    ] {
        assert_eq!(server.status(line, &player.authorization(), body), status, "{line}");
    }
    assert_eq!(player.fingerprints(), []);
}

#[test]
fn an_answer_is_bounded_but_always_has_a_game() {
    let server = Running::start();
    let player = server.player("one");
    let games = [(1, 300_000), (2, 100_000), (3, 100_000), (4, 100_000)];
    let games = games.map(|(id, moves)| long_game(id, moves));
    player.send_all(&games);
    let fingerprints = player.fingerprints();
    for (from, count) in [(0, 1), (1, 2), (3, 1)] {
        let fetched = player.call(|api| api.fetch(fingerprints[from..].to_vec())).unwrap();
        assert!(fetched.answered == count && fetched.games == games[from..from + count]);
    }
}

#[test]
fn the_limits_let_through_ten_years_of_days_and_then_a_game_in_play() {
    let server = Running::start();
    let player = server.player("one");
    let games = Vec::from_iter((0..3650).map(|ago| closed(ago, Deal::Daily(days_ago(ago)), 60)));
    player.send_all(&games);
    assert_eq!(player.sign_in("one").fetch_all(), games);
    (1..=60).for_each(|moves| player.send_all(&[open(4000, Deal::Seed(1), moves)]));
    assert_eq!(player.fingerprints().len(), 3651);
}

#[test]
fn a_player_who_sends_without_end_is_slowed_down_and_others_are_not() {
    let server = Running::start();
    let (player, mut junk) = (server.player("one"), closed(1, Deal::Seed(1), 1));
    junk.record = "x".repeat(1_000_000);
    let refused = (0..200).map(|_| player.call(|api| api.send(vec![junk.clone()])));
    let (taken, refused) = refused.enumerate().find(|(_, answer)| answer.is_err()).unwrap();
    assert!(taken >= 30);
    assert_eq!(refusal(refused), Reason::SlowDown);
    assert_eq!(receipts(&server.player("two"), &[junk]), [Some(Reason::IllegalGame)]);
}

#[test]
fn a_batch_that_is_costly_to_merge_is_taken_in_parts() {
    let server = Running::start();
    let player = server.player("one");
    player.send_all(&[long_game(1, 100_000)]);
    let answers = receipts(&player, &vec![long_game(1, 10); 200]);
    assert_eq!((answers[0], answers[199]), (None, Some(Reason::SlowDown)));
}

#[test]
fn one_id_holds_only_so_many_games() {
    let server = Running::start();
    let player = server.player("one");
    let games = Vec::from_iter((0..=100).map(|seed| closed(1, Deal::Seed(seed), 5)));
    player.send_all(&games[..100]);
    assert_eq!(receipts(&player, &games[99..]), [None, Some(Reason::TooLarge)]);
}

#[test]
fn a_full_account_says_so() {
    let server = Running::start();
    let player = server.player("one");
    let fill = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 199999)
                INSERT INTO games SELECT NULL, 1, i, 0, NULL, 0, 1, 0, 0, 0, '' FROM n";
    server.database().execute(fill, []).unwrap();
    assert_eq!(receipts(&player, &[closed(1, Deal::Seed(1), 5)]), [None]);
    assert_eq!(receipts(&player, &[closed(2, Deal::Seed(2), 5)]), [Some(Reason::TooLarge)]);
}
