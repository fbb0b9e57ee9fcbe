use dobbar_engine::Deal;
use dobbar_sync::{RankedGame, Reason};

use crate::{PASSWORD, Running, days_ago, game, refusal};

#[test]
fn the_best_and_each_days_earliest_try_are_kept_and_twice_changes_nothing() {
    let server = Running::start();
    let (player, today) = (server.player("one"), days_ago(0));
    let [late, early_start, early] =
        [(2, 90), (1, 10), (1, 30)].map(|(id, moves)| game(id, Deal::Daily(today), moves));
    for (game, score) in [&late, &early_start, &early] {
        assert_eq!(player.upload(game).unwrap().score, *score);
    }
    let kept = player.games(0).unwrap();
    assert_eq!(kept.games, [late.0.clone(), early.0.clone()]);
    assert_eq!(player.standings(today).unwrap().you.unwrap().score, early.1);
    for (game, _) in [late, early_start, early] {
        player.upload(&game).unwrap();
    }
    assert!(player.games(kept.revision).unwrap().games.is_empty());
    assert!(server.player("two").games(0).unwrap().games.is_empty());
}

#[test]
fn forged_oversized_and_malformed_uploads_get_nowhere() {
    let server = Running::start();
    let token = server.client().sign_up("one", PASSWORD).unwrap().token;
    let (player, legal) = (server.client().signed_in(&token), game(1, Deal::Seed(1), 10).0);
    for (record, reason) in [
        ("dobbar1 classic daily/2026-12-25 LDWD [4]".to_owned(), Reason::IllegalGame),
        ("score 1000000".into(), Reason::IllegalGame),
        (format!("dobbar1 4d daily/{} L [1]", days_ago(1)), Reason::IllegalGame),
        (game(1, Deal::Daily(days_ago(0) + chrono::Days::new(2)), 5).0.record, Reason::FutureDay),
    ] {
        assert_eq!(refusal(player.upload(&RankedGame { record, ..legal.clone() })), reason);
    }
    assert_eq!(refusal(server.client().signed_in("forged").upload(&legal)), Reason::SignedOut);
    let bearer = format!("authorization: Bearer {token}");
    for (line, body, status) in [
        ("POST /v1/games", "{".to_owned(), 400),
        ("POST /v1/games", r#"{"score": 1000000}"#.into(), 400),
        ("POST /v1/games", " ".repeat(dobbar_sync::MAX_UPLOAD_BYTES + 1), 413),
        ("POST /v1/sign-up", " ".repeat(5000), 413),
        ("GET /v1/games?after=x", String::new(), 400),
        ("GET /v1/standings/%ff", String::new(), 400),
        ("GET /v2/games", String::new(), 404),
    ] {
        assert_eq!(server.status(line, &bearer, &body), status, "{line}");
    }
    assert!(player.games(0).unwrap().games.is_empty());
}

#[test]
fn standings_rank_everybody_and_name_only_the_listed() {
    let server = Running::start();
    let today = days_ago(0);
    let players =
        [("<b>one</b>", 60), ("two", 20), ("three", 20), ("four", 10)].map(|(name, moves)| {
            let player = server.player(name);
            player.upload(&game(1, Deal::Daily(today), moves).0).unwrap();
            player
        });
    players[0].be_listed(true).and(players[3].be_listed(true)).unwrap();
    assert_eq!(
        players.each_ref().map(|p| p.standings(today).unwrap().you.unwrap().rank),
        [1, 2, 2, 4]
    );
    let standings = players[1].standings(today).unwrap();
    let top: Vec<_> = standings.top.iter().map(|place| (place.rank, place.name.as_str())).collect();
    assert_eq!(top, [(1, "<b>one</b>"), (4, "four")]);
    assert_eq!((standings.players, standings.spread.iter().map(|band| band.players).sum()), (4, 4));
}

#[test]
fn standings_close_a_day_after_the_day_ends_but_the_result_is_kept() {
    let server = Running::start();
    let player = server.player("one");
    let counted = [1, 2].map(|ago| {
        player.upload(&game(ago as i64, Deal::Daily(days_ago(ago)), 10).0).unwrap();
        let standings = player.standings(days_ago(ago)).unwrap();
        (standings.players, standings.closed)
    });
    assert_eq!((counted, player.games(0).unwrap().games.len()), ([(1, false), (0, true)], 2));
}
