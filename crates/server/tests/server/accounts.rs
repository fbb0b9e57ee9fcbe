use dobbar_engine::Deal;
use dobbar_sync::Reason;

use crate::{PASSWORD, Running, days_ago, game, refusal};

#[test]
fn names_that_differ_only_in_case_or_form_are_one_name() {
    let server = Running::start();
    let client = server.client();
    for (first, again) in [
        ("Straße", " STRASSE "),
        ("café", "cafe\u{301}"),
        ("\u{958}लम", "क\u{93c}ल\u{200d}म"),
        ("ab", "ＡＢ"),
    ] {
        let shown = client.sign_up(first, PASSWORD).unwrap().name;
        assert_eq!(refusal(client.sign_up(again, PASSWORD)), Reason::NameTaken);
        assert_eq!(client.sign_in(again, PASSWORD).unwrap().name, shown);
    }
    for name in ["", "x", "a\u{202e}b", "a\0b", "\u{200d}\u{200d}", &"x".repeat(25)] {
        assert_eq!(refusal(client.sign_up(name, PASSWORD)), Reason::BadName);
    }
    assert_eq!(refusal(client.sign_up("short", "1234567")), Reason::BadPassword);
}

#[test]
fn tokens_end_with_signing_out_a_new_password_and_time() {
    let server = Running::start();
    let here = server.player("one");
    let sign_in = |password| {
        server.client().signed_in(&server.client().sign_in("one", password).unwrap().token)
    };
    let (left, elsewhere) = (sign_in(PASSWORD), sign_in(PASSWORD));
    left.sign_out().unwrap();
    assert_eq!(refusal(left.games(0)), Reason::SignedOut);
    assert_eq!(
        refusal(here.change_password("not the one", "a new password")),
        Reason::WrongPassword
    );
    elsewhere.games(0).unwrap();
    here.change_password(PASSWORD, "a new password").unwrap();
    assert_eq!(refusal(elsewhere.games(0)), Reason::SignedOut);
    assert_eq!(refusal(here.sign_in("one", PASSWORD)), Reason::WrongPassword);
    here.games(0).and(sign_in("a new password").games(0)).unwrap();
    server.database().execute("UPDATE tokens SET expires = unixepoch() - 1", []).unwrap();
    assert_eq!(refusal(here.games(0)), Reason::SignedOut);
}

#[test]
fn a_recovery_code_works_once() {
    let server = Running::start();
    let (client, first) = (server.client(), server.client().sign_up("one", PASSWORD).unwrap());
    let code = first.recovery_code.unwrap();
    assert_eq!(refusal(client.recover("one", "wrong", "a new password")), Reason::WrongPassword);
    let second =
        client.recover("one", &code.to_lowercase().replace('-', " "), "a new password").unwrap();
    assert_eq!(refusal(client.recover("one", &code, PASSWORD)), Reason::WrongPassword);
    assert_eq!(refusal(server.client().signed_in(&first.token).games(0)), Reason::SignedOut);
    assert!(
        second.recovery_code.is_some()
            && client.sign_in("one", "a new password").unwrap().recovery_code.is_none()
    );
}

#[test]
fn deleting_an_account_leaves_nothing_of_it() {
    let server = Running::start();
    let player = server.player("one");
    player.upload(&game(1, Deal::Daily(days_ago(0)), 30).0).unwrap();
    assert_eq!(refusal(player.delete_account("not the one")), Reason::WrongPassword);
    player.delete_account(PASSWORD).unwrap();
    for table in ["players", "tokens", "games", "standings", "bands WHERE players > 0"] {
        assert!(
            !server
                .database()
                .prepare(&format!("SELECT 1 FROM {table}"))
                .unwrap()
                .exists([])
                .unwrap()
        );
    }
}

#[test]
fn guessing_locks_out_neither_the_network_nor_the_owner() {
    let server = Running::start();
    drop((server.player("one"), server.player("two")));
    let sign_in = |from: &str, name: &str, password: &str| {
        let body = serde_json::json!({"name": name, "password": password}).to_string();
        server.status("POST /v1/sign-in", &format!("x-forwarded-for: {from}"), &body)
    };
    let guesses = Vec::from_iter(
        (0..11).map(|n| sign_in(&format!("198.51.100.{n}, 192.0.2.1"), "one", "a guess")),
    );
    assert_eq!(guesses, [[403; 10].as_slice(), &[429]].concat());
    assert!((0..12).all(|_| sign_in("192.0.2.1", "two", PASSWORD) == 200));
    assert_eq!(sign_in("192.0.2.2", "one", PASSWORD), 200);
}
