//! No game joins an account unless it was played in it, or the player says that it is theirs.

use dobbar_protocol::{AccountAct, Cause, GameAction, SignIn, SomeGames};
use dobbar_store::Disk;

use crate::world::{PASSWORD, Phone, World};

fn count(world: &World, name: &str) -> usize {
    world.server.borrow_mut().games(name).len()
}

fn todays_score(world: &World, name: &str) -> Option<u64> {
    world.server.borrow_mut().todays_score(name, world.now())
}

fn ashas_phone(world: &World, seed: u64) -> Phone {
    let mut phone = world.phone(seed);
    let is_new = world.server.borrow_mut().account_id("asha").is_none();
    let account = if is_new { phone.sign_up("asha") } else { phone.sign_in("asha") };
    assert_eq!(account.name.as_deref(), Some("asha"));
    phone
}

fn finish_a_new_game(phone: &mut Phone) -> u64 {
    phone.choose("2x2:powers-of-two");
    phone.act(GameAction::PlayAgain);
    phone.finish().game.score
}

#[test]
fn signed_out_nothing_is_sent() {
    let world = World::new();
    let mut phone = world.phone(1);
    phone.finish();
    phone.wake();
    phone.add_player("Didi");
    phone.quit_and_launch();
    phone.settle();
    assert_eq!(world.server.borrow().requests, 0);
}

#[test]
fn a_friends_game_on_a_signed_out_phone_is_named_and_stays_with_a_player_of_its_own() {
    let world = World::new();
    let (mut phone, mut laptop) = (ashas_phone(&world, 1), ashas_phone(&world, 2));
    finish_a_new_game(&mut phone);
    phone.sign_out();
    let today = phone.act(dobbar_protocol::Action::ChooseToday).today;
    let friends = phone.finish().game.score;
    phone.quit_and_launch();
    world.pass(chrono::TimeDelta::minutes(5));
    let ashas = laptop.finish().game.score;
    laptop.settle();

    let asking = phone.sign_in("asha");
    let named = SomeGames { count: 1, days: Some((today, today)), best: friends };
    assert_eq!((asking.name, asking.question.unwrap().games), (None, named));
    assert!(phone.answer(false).sync.is_up_to_date());
    phone.quit_and_launch();
    assert_eq!(phone.names(), ["asha", ""]);
    assert_eq!((todays_score(&world, "asha"), count(&world, "asha")), (Some(ashas), 2));
    assert_eq!(phone.act(dobbar_protocol::Action::ChooseToday).game.score, ashas);
    let friend = phone.switch_to("");
    assert_eq!((friend.game.score, friend.streak, phone.games().len()), (friends, 1, 1));
    assert_eq!(friend.sign_in, SignIn::Out);
}

#[test]
fn a_game_that_a_friend_played_on_goes_back_to_where_its_player_left_it() {
    let world = World::new();
    let mut phone = ashas_phone(&world, 1);
    phone.is_offline = true;
    let left = phone.play(30).game;
    phone.sign_out();
    let friends = phone.finish().game;
    phone.is_offline = false;
    phone.sign_in("asha");
    phone.answer(false);
    assert_eq!((phone.view().game, todays_score(&world, "asha")), (left, None));
    assert_eq!(phone.switch_to("").game, friends);
}

#[test]
fn games_played_while_signed_out_join_once_the_player_says_so() {
    let world = World::new();
    let mut phone = ashas_phone(&world, 1);
    phone.sign_out();
    let score = phone.finish().game.score;
    assert!(phone.sign_in("asha").question.is_some());
    assert_eq!(count(&world, "asha"), 0);
    phone.answer(true);
    assert_eq!((todays_score(&world, "asha"), phone.view().turn_of), (Some(score), None));
}

#[test]
fn signing_up_asks_too_and_no_leaves_the_games_where_they_are() {
    let world = World::new();
    let mut phone = world.phone(1);
    let owners = phone.finish().game;
    let asking = phone.sign_up("bimal");
    assert_eq!((asking.question.unwrap().games.count, asking.recovery_code.is_some()), (1, true));
    phone.answer(false);
    assert_eq!((count(&world, "bimal"), phone.view().best), (0, 0));
    assert_eq!(phone.switch_to("").game, owners);
}

#[test]
fn a_friend_who_signs_up_takes_only_what_was_played_since_the_owner_signed_out() {
    let world = World::new();
    let mut phone = ashas_phone(&world, 1);
    phone.is_offline = true;
    let ashas = phone.finish().game.score;
    phone.sign_out();
    phone.is_offline = false;
    let friends = finish_a_new_game(&mut phone);
    let named = phone.sign_up("bimal").question.unwrap().games;
    assert_eq!((named.count, named.best), (1, friends));
    phone.answer(true);
    assert_eq!((count(&world, "bimal"), todays_score(&world, "bimal")), (1, None));

    phone.switch_to("asha");
    assert_eq!(phone.sign_in("asha").question, None);
    assert_eq!((count(&world, "asha"), todays_score(&world, "asha")), (1, Some(ashas)));
}

#[test]
fn somebody_who_takes_a_deleted_accounts_name_does_not_get_its_games() {
    let world = World::new();
    let (mut phone, mut laptop) = (ashas_phone(&world, 1), ashas_phone(&world, 2));
    let first_ashas = phone.finish().game;
    phone.settle();
    laptop.wake();
    phone.change_account(AccountAct::Delete { password: PASSWORD.into() });
    assert_eq!(phone.view().game, first_ashas);
    world.phone(3).sign_up("asha");

    laptop.wake();
    assert_eq!(laptop.sign_in("asha").question.unwrap().played_in.as_deref(), Some("asha"));
    laptop.answer(false);
    assert_eq!((count(&world, "asha"), laptop.players().len()), (0, 2));
}

#[test]
fn what_was_not_sent_before_signing_out_goes_at_the_next_sign_in_with_no_question() {
    let world = World::new();
    let mut phone = ashas_phone(&world, 1);
    phone.is_offline = true;
    let score = phone.finish().game.score;
    phone.sign_out();
    phone.quit_and_launch();
    phone.is_offline = false;
    assert_eq!(phone.view().game.score, score);
    assert_eq!(phone.sign_in("asha").question, None);
    assert_eq!(todays_score(&world, "asha"), Some(score));
}

#[test]
fn an_account_has_one_player_on_a_device() {
    let world = World::new();
    let mut phone = ashas_phone(&world, 1);
    phone.sign_out();
    phone.add_player("Didi");
    phone.finish();
    assert_eq!(phone.sign_in("asha").question, None);
    assert_eq!(phone.view().turn_of.unwrap().name.as_deref(), Some("asha"));
    assert_eq!((count(&world, "asha"), phone.players().len()), (0, 2));
}

#[test]
fn nobody_is_asked_about_games_that_the_account_has_already() {
    let world = World::new();
    let mut phone = ashas_phone(&world, 1);
    phone.finish();
    phone.act(GameAction::PlayAgain);
    phone.play(5);
    phone.settle();
    phone.disk.remove("data/account.json".as_ref()).unwrap();
    phone.kill_and_launch();
    assert_eq!(phone.account().name, None);
    assert_eq!(phone.sign_in("asha").name.as_deref(), Some("asha"));
}

#[test]
fn cancelling_the_question_signs_nobody_in_and_revokes_the_token() {
    let world = World::new();
    let mut phone = world.phone(1);
    phone.finish();
    phone.sign_up("chandra");
    assert!(phone.view().must_sign_in);
    let account = phone.change_account(AccountAct::CancelSignIn);
    assert!(!phone.view().must_sign_in);
    assert_eq!((account.name, account.question), (None, None));
    assert_eq!((count(&world, "chandra"), world.server.borrow().sessions.len()), (0, 0));
}

#[test]
fn a_sign_in_that_has_ended_shows_on_the_board_until_it_is_renewed() {
    let world = World::new();
    let mut phone = ashas_phone(&world, 1);
    world.server.borrow_mut().sessions.clear();
    assert_eq!(phone.wake().sign_in, SignIn::Ended);
    phone.quit_and_launch();
    let played = phone.finish();
    assert_eq!((played.sign_in, phone.account().ended), (SignIn::Ended, Some("asha".into())));
    assert_eq!(phone.sign_in("asha").question, None);
    assert_eq!(
        (phone.view().sign_in, todays_score(&world, "asha")),
        (SignIn::In, Some(played.game.score))
    );
}

#[test]
fn signing_out_on_a_full_disk_lasts_and_gives_the_account_nothing_unasked() {
    let world = World::new();
    let mut phone = ashas_phone(&world, 1);
    phone.disk.faults().is_full = true;
    phone.sign_out();
    phone.disk.faults().is_full = false;
    phone.kill_and_launch();
    assert_eq!(phone.finish().sign_in, SignIn::Out);
    assert!(phone.sign_in("asha").question.is_some());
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
