//! An account's id, and the entries that it keeps unread.

use dobbar_sync::{Compare, EntryChanges, Fingerprint, MAX_BATCH_GAMES, Reason, SyncError};

use crate::{Caller, Running, running::PASSWORD};

fn change(player: &Caller, add: &[&str], remove: &[&str]) -> Result<(), SyncError> {
    let add = add.iter().map(|&entry| entry.into()).collect();
    let remove = remove.iter().map(|entry| Fingerprint::of_entry(entry)).collect();
    player.call(|api| api.change_entries(&EntryChanges { add, remove })).map(drop)
}

fn entries(player: &Caller) -> Vec<String> {
    let listed = player.call(|api| api.compare_entries(&Compare::of([]))).unwrap().fingerprints;
    let mut entries = player.call(|api| api.fetch_entries(listed)).unwrap().entries;
    entries.sort();
    entries
}

#[test]
fn entries_are_a_set_that_only_their_player_sees_and_that_goes_with_the_account() {
    let server = Running::start();
    let (player, other) = (server.player("one"), server.player("two"));
    for _ in 0..2 {
        change(&player, &["first", "दोस्रो", "third"], &[]).unwrap();
        change(&player, &[], &["third"]).unwrap();
    }
    change(&other, &[], &["first"]).unwrap();
    assert_eq!((entries(&player), entries(&other)), (vec!["first".into(), "दोस्रो".into()], vec![]));
    let theirs = vec![Fingerprint::of_entry("first")];
    assert!(other.call(|api| api.fetch_entries(theirs)).unwrap().entries.is_empty());
    player.call(|api| api.delete_account(PASSWORD)).unwrap();
    assert_eq!(server.count("entries"), 0);
}

#[test]
fn a_change_past_a_limit_is_refused_whole() {
    let server = Running::start();
    let (player, too_large) = (server.player("one"), Err(SyncError::Refused(Reason::TooLarge)));
    assert_eq!(change(&player, &["a"; MAX_BATCH_GAMES + 1], &[]), too_large);
    change(&player, &["kept"], &[]).unwrap();
    server.database().execute("INSERT INTO entries VALUES (1, 7, (64 << 20) - 4, '')", []).unwrap();
    assert_eq!(change(&player, &["too much"], &["kept"]), too_large);
    assert_eq!(entries(&player), ["", "kept"]);
}

#[test]
fn an_entrys_fingerprint_is_as_the_manual_says() {
    assert_eq!(Fingerprint::of_entry("a").to_string(), "af63dc4c8601ec8c");
}

#[test]
fn an_id_stays_with_its_account_and_not_with_its_name() {
    let server = Running::start();
    let caller = server.caller();
    let first = caller.call(|api| api.sign_up("asha", PASSWORD)).unwrap();
    assert_eq!(first.id.as_ref().map(String::len), Some(32));
    assert_eq!(caller.call(|api| api.sign_in("Asha", PASSWORD)).unwrap().id, first.id);
    caller.with_token(&first.token).call(|api| api.delete_account(PASSWORD)).unwrap();
    assert_ne!(caller.call(|api| api.sign_up("asha", PASSWORD)).unwrap().id, first.id);
}
