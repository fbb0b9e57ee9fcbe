//! One account's games never pass to another unasked.

use dobbar_protocol::{AccountAct, Action, Cause, GamesQuestion, Restore, Settings, Theme};
use dobbar_store::Disk;

use crate::world::{ADDRESS, PASSWORD, Phone, World};

fn count(world: &World, name: &str) -> usize {
    world.server.borrow_mut().games(name).len()
}

fn todays_score(world: &World, name: &str) -> Option<u64> {
    world.server.borrow_mut().todays_score(name, world.now())
}

/// Asha has finished today's game on this phone and signed out. Bimal finished his on his own.
fn a_lent_phone(world: &World) -> (Phone, u64, u64) {
    let [(mut phone, ashas), (_, bimals)] = [("asha", 1), ("bimal", 2)].map(|(name, seed)| {
        let mut phone = world.phone(seed);
        phone.sign_up(name);
        let score = phone.finish().game.score;
        phone.settle();
        (phone, score)
    });
    phone.change_account(AccountAct::SignOut);
    (phone, ashas, bimals)
}

fn bimal_as_a_guest(world: &World) -> Phone {
    let (mut phone, ..) = a_lent_phone(world);
    phone.sign_in("bimal");
    phone.change_account(AccountAct::AddDevicesGames(false));
    phone
}

#[test]
fn signed_out_nothing_is_sent() {
    let world = World::new();
    let mut phone = world.phone(1);
    phone.finish();
    phone.wake();
    phone.quit_and_launch();
    phone.settle();
    assert_eq!(world.server.borrow().requests, 0);
}

#[test]
fn a_guest_plays_their_own_games_and_the_owners_come_back() {
    let world = World::new();
    let (mut phone, ashas, bimals) = a_lent_phone(&world);
    phone.act(Action::SetSettings(Settings { theme: Theme::Dark, ..Settings::default() }));
    let asking = phone.sign_in("bimal");
    let owner = Some("asha".into());
    let question = GamesQuestion { account: "bimal".into(), games: 1, owned: true, owner };
    assert_eq!((asking.name, asking.question), (None, Some(question)));

    assert!(phone.change_account(AccountAct::AddDevicesGames(false)).guest);
    phone.quit_and_launch();
    let view = phone.view();
    assert_eq!((view.best, view.game.score, view.settings.theme), (bimals, bimals, Theme::Dark));
    assert_eq!((todays_score(&world, "bimal"), count(&world, "bimal")), (Some(bimals), 1));

    phone.change_account(AccountAct::SignOut);
    assert_eq!((phone.view().best, phone.games().len()), (ashas, 1));
    assert_eq!(phone.sign_in("asha").question, None);
    assert_eq!(count(&world, "asha"), 1);
}

#[test]
fn saying_yes_adds_the_devices_games_and_any_left_from_being_a_guest() {
    let world = World::new();
    let mut phone = bimal_as_a_guest(&world);
    phone.is_offline = true;
    phone.choose("classic");
    phone.play(5);
    phone.change_account(AccountAct::SignOut);
    phone.is_offline = false;

    phone.sign_in("bimal");
    let account = phone.change_account(AccountAct::AddDevicesGames(true));
    assert!(!account.guest && account.sync.is_up_to_date());
    assert_eq!((count(&world, "bimal"), count(&world, "asha")), (3, 1));
}

#[test]
fn cancelling_the_question_signs_nobody_in_and_revokes_the_token() {
    let world = World::new();
    let (mut phone, ..) = a_lent_phone(&world);
    let sessions = world.server.borrow().sessions.len();
    assert_eq!(phone.sign_up("chandra").recovery_code.as_deref(), Some("a code"));
    let account = phone.change_account(AccountAct::SignOut);
    assert_eq!((account.name, account.question), (None, None));
    assert_eq!(count(&world, "chandra"), 0);
    assert_eq!(world.server.borrow().sessions.len(), sessions);
}

#[test]
fn games_that_are_nobodys_join_a_new_account_and_are_asked_about_for_an_old_one() {
    let world = World::new();
    let [mut first, mut second] = [1, 2].map(|seed| world.phone(seed));
    first.play(3);
    assert_eq!(first.sign_up("asha").question, None);
    assert_eq!(count(&world, "asha"), 1);
    second.play(3);
    assert!(second.sign_in("asha").question.is_some_and(|question| !question.owned));
}

#[test]
fn games_that_version_1_may_have_sent_to_an_account_are_asked_about() {
    let world = World::new();
    let mut phone = world.phone(1);
    phone.finish();
    phone.settle();
    let signed_out = format!(r#"{{"version":1,"server":"{ADDRESS}","signed_in":null}}"#);
    phone.disk.replace("data/account.json".as_ref(), signed_out.as_bytes()).unwrap();
    phone.kill_and_launch();
    phone.settle();
    phone.kill_and_launch();
    assert!(phone.sign_up("bimal").question.is_some_and(|question| question.owned));
}

#[test]
fn another_accounts_backup_is_restored_only_after_a_question() {
    let world = World::new();
    let (mut phone, ..) = a_lent_phone(&world);
    let backup = phone.back_up();
    let mut other = world.phone(3);
    other.sign_in("bimal");
    assert_eq!(other.paste(&backup).unwrap_err().cause, Cause::OtherAccountsBackup);
    assert_eq!(other.games().len(), 1);
    assert_eq!(other.ask(Restore::Anyway).unwrap().unwrap().new, 1);
}

#[test]
fn a_guest_whose_moves_cannot_be_saved_is_not_signed_out() {
    let mut phone = bimal_as_a_guest(&World::new());
    phone.disk.faults().is_full = true;
    phone.choose("classic");
    phone.play(5);
    assert_eq!(phone.ask(AccountAct::SignOut).unwrap_err().cause, Cause::CannotSave);
    assert_eq!((phone.view().game.moves, phone.account().guest), (5, true));
}

#[test]
fn a_revoked_token_signs_out_and_says_so() {
    let world = World::new();
    let mut phone = world.phone(1);
    phone.sign_up("asha");
    world.server.borrow_mut().sessions.clear();
    phone.wake();
    let account = phone.account();
    assert_eq!((account.name, account.sync.failure), (None, Some(Cause::SignedOut.into())));
}

#[test]
fn a_guest_whose_token_is_revoked_plays_on_in_their_own_game() {
    let world = World::new();
    let mut phone = bimal_as_a_guest(&world);
    phone.choose("classic");
    world.server.borrow_mut().sessions.clear();
    phone.play(5);
    phone.settle();
    assert_eq!(phone.play(5).game.moves, 10);
    assert_eq!(phone.account().sync.failure, Some(Cause::SignedOut.into()));

    phone.change_account(AccountAct::SignOut);
    assert_eq!(phone.games().len(), 1);
    phone.sign_in("bimal");
    assert!(phone.change_account(AccountAct::AddDevicesGames(false)).sync.is_up_to_date());
    assert_eq!(count(&world, "bimal"), 2);
}

#[test]
fn each_wrong_password_has_its_own_words() {
    let mut phone = World::new().phone(1);
    phone.sign_up("asha");
    let (name, password) = (|| "asha".to_owned(), || "wrong".to_owned());
    let mut cause = |act| phone.ask(act).map(drop).map_err(|error| error.cause);
    assert_eq!(cause(AccountAct::Delete { password: password() }), Err(Cause::WrongPassword));
    assert_eq!(cause(AccountAct::SignOut), Ok(()));
    let sign_in = AccountAct::SignIn { name: name(), password: password() };
    assert_eq!(cause(sign_in), Err(Cause::WrongSignIn));
    let recover = AccountAct::Recover { name: name(), code: "none".into(), password: password() };
    assert_eq!(cause(recover), Err(Cause::WrongCode));
}

#[test]
fn a_deleted_accounts_games_stay_on_the_device() {
    let world = World::new();
    let mut phone = world.phone(1);
    phone.sign_up("asha");
    let score = phone.finish().game.score;
    assert_eq!(phone.change_account(AccountAct::Delete { password: PASSWORD.into() }).name, None);
    phone.kill_and_launch();
    assert_eq!(phone.sign_up("another").question, None);
    assert_eq!(todays_score(&world, "another"), Some(score));
}
