use dobbar_engine::Deal;
use dobbar_sync::Reason;

use crate::{Caller, PASSWORD, Running, closed, days_ago, open, refusal};

const NEW_PASSWORD: &str = "a new password";

fn is_signed_in(caller: &Caller) -> bool {
    let answer = caller.call(|api| api.standings(days_ago(0)));
    if answer.is_ok() {
        return true;
    }
    assert_eq!(refusal(answer), Reason::SignedOut);
    false
}

#[test]
fn names_that_differ_only_in_case_or_form_are_one_name() {
    let server = Running::start();
    let caller = server.caller();
    let sign_up = |name: &str| caller.call(|api| api.sign_up(name, PASSWORD));
    for (first, again) in [
        ("Straße", " STRASSE "),
        ("café", "cafe\u{301}"),
        ("\u{958}लम", "क\u{93c}ल\u{200d}म"),
        ("ab", "ＡＢ"),
    ] {
        let shown = sign_up(first).unwrap().name;
        assert_eq!(refusal(sign_up(again)), Reason::NameTaken);
        assert_eq!(caller.call(|api| api.sign_in(again, PASSWORD)).unwrap().name, shown);
    }
    for name in ["", "x", "a\u{202e}b", "a\0b", "\u{200d}\u{200d}"] {
        assert_eq!(refusal(sign_up(name)), Reason::BadName);
    }
    assert_eq!(refusal(caller.call(|api| api.sign_up("short", "1234567"))), Reason::BadPassword);
}

#[test]
fn a_names_length_is_what_a_reader_sees() {
    let server = Running::start();
    let sign_up = |name: &str| server.caller().call(|api| api.sign_up(name, PASSWORD));
    for name in ["कृष्णप्रसाद भट्टराई शर्मा", "श्री", &"कि".repeat(24), &"x".repeat(24)]
    {
        assert_eq!(sign_up(name).unwrap().name, name);
    }
    for name in ["कि".repeat(25), "x".repeat(25), format!("ab{}", "\u{301}".repeat(200))] {
        assert_eq!(refusal(sign_up(&name)), Reason::BadName);
    }
}

#[test]
fn tokens_end_with_signing_out_a_new_password_and_time() {
    let server = Running::start();
    let here = server.player("one");
    let (left, elsewhere) = (here.sign_in("one"), here.sign_in("one"));
    left.call(|api| api.sign_out()).unwrap();
    assert!(!is_signed_in(&left));
    let change = |old| here.call(|api| api.change_password(old, NEW_PASSWORD));
    assert_eq!(refusal(change("not the one")), Reason::WrongPassword);
    assert!(is_signed_in(&elsewhere));
    change(PASSWORD).unwrap();
    assert!(is_signed_in(&here) && !is_signed_in(&elsewhere));
    assert_eq!(refusal(here.call(|api| api.sign_in("one", PASSWORD))), Reason::WrongPassword);
    here.call(|api| api.sign_in("one", NEW_PASSWORD)).unwrap();
    server.database().execute("UPDATE tokens SET expires = unixepoch() - 1", []).unwrap();
    assert!(!is_signed_in(&here));
}

#[test]
fn a_recovery_code_works_once() {
    let server = Running::start();
    let caller = server.caller();
    let first = caller.call(|api| api.sign_up("one", PASSWORD)).unwrap();
    let code = first.recovery_code.unwrap();
    let recover = |code: &str| caller.call(|api| api.recover("one", code, NEW_PASSWORD));
    assert_eq!(refusal(recover("wrong")), Reason::WrongPassword);
    assert!(recover(&code.to_lowercase().replace('-', " ")).unwrap().recovery_code.is_some());
    assert_eq!(refusal(recover(&code)), Reason::WrongPassword);
    assert!(!is_signed_in(&caller.with_token(&first.token)));
    assert!(caller.call(|api| api.sign_in("one", NEW_PASSWORD)).unwrap().recovery_code.is_none());
}

#[test]
fn the_password_gets_a_new_recovery_code_and_ends_the_old_one() {
    let server = Running::start();
    let session = server.caller().call(|api| api.sign_up("one", PASSWORD)).unwrap();
    let here = server.caller().with_token(&session.token);
    let elsewhere = here.sign_in("one");
    let renew = |caller: &Caller, password| caller.call(|api| api.new_recovery_code(password));
    assert_eq!(refusal(renew(&here, "not the one")), Reason::WrongPassword);
    assert_eq!(refusal(renew(&server.caller(), PASSWORD)), Reason::SignedOut);
    let code = renew(&here, PASSWORD).unwrap().recovery_code;
    assert!(is_signed_in(&here) && is_signed_in(&elsewhere));
    let recover = |code: &str| here.call(|api| api.recover("one", code, NEW_PASSWORD));
    assert_eq!(refusal(recover(&session.recovery_code.unwrap())), Reason::WrongPassword);
    assert_eq!(recover(&code).unwrap().name, "one");
}

#[test]
fn deleting_an_account_leaves_nothing_of_it() {
    let server = Running::start();
    let player = server.player("one");
    player.send_all(&[closed(1, Deal::Daily(days_ago(0)), 30), open(2, Deal::Seed(1), 30)]);
    let delete = |password| player.call(|api| api.delete_account(password));
    assert_eq!(refusal(delete("not the one")), Reason::WrongPassword);
    delete(PASSWORD).unwrap();
    for rows in
        ["players", "tokens", "games", "day_results", "standings", "bands WHERE players > 0"]
    {
        assert_eq!(server.count(rows), 0, "{rows}");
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
