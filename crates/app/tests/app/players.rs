//! Several people on one phone.

use chrono::TimeDelta;
use dobbar_protocol::{
    Action, AskOwnGames, Cause, Opened, PlayerAct, Restore, Settings, SignIn, Theme, TodaysTry,
};
use dobbar_store::Disk;

use crate::world::{Phone, World};

fn family(world: &World) -> Phone {
    let mut phone = world.phone(1);
    phone.ask(PlayerAct::Add { name: "Didi".into(), own: Some("आमा".into()) }).unwrap();
    phone.add_player("Dai");
    phone
}

fn remove_current(phone: &mut Phone) -> Result<(), Cause> {
    let key = phone.players().into_iter().find(|card| card.is_current).unwrap().key;
    phone.ask(PlayerAct::Remove(key)).map_err(|error| error.cause)
}

#[test]
fn three_people_share_a_phone_for_three_days_and_each_has_their_own_games_and_streak() {
    let world = World::new();
    let (mut phone, mut laptop) = (family(&world), world.phone(2));
    phone.sign_up("dai");
    laptop.sign_in("dai");
    let mut scores = [Vec::new(), Vec::new(), Vec::new()];
    for day in 0..3 {
        for (name, scores) in ["आमा", "Didi", "Dai"].into_iter().zip(&mut scores) {
            let device = match (name, day) {
                ("Didi", 1) => continue,
                ("Dai", 1) => &mut laptop,
                _ => &mut phone,
            };
            let turn = device.switch_to(name);
            assert!(turn.game.at_stake() && turn.game.moves == 0);
            scores.push(device.finish().game.score);
        }
        laptop.settle();
        phone.quit_and_launch();
        world.pass(TimeDelta::days(i64::from(day < 2)));
        laptop.wake();
    }
    for ((name, streak), scores) in [("आमा", 3), ("Didi", 1), ("Dai", 3)].into_iter().zip(scores)
    {
        phone.switch_to(name);
        assert_eq!(phone.wake().streak, streak);
        let mut games = phone.games();
        games.sort_by_key(|it| it.game().meta.started);
        assert_eq!(Vec::from_iter(games.iter().map(|it| it.game().score)), scores);
    }
    assert_eq!((laptop.wake().streak, laptop.games().len(), laptop.view().turn_of), (3, 3, None));
}

#[test]
fn the_list_says_who_has_played_and_the_turn_and_the_settings_last() {
    let mut phone = family(&World::new());
    phone.play(3);
    phone.act(Action::SetSettings(Settings { theme: Theme::Dark, ..Settings::default() }));
    phone.switch_to("Didi");
    let score = phone.finish().game.score;
    phone.quit_and_launch();
    let view = phone.view();
    assert_eq!(
        (view.turn_of.unwrap().name, view.settings.theme),
        (Some("Didi".into()), Theme::Dark)
    );
    let today = Vec::from_iter(phone.players().into_iter().map(|card| card.today));
    assert_eq!(today, [TodaysTry::NotBegun, TodaysTry::Done(score), TodaysTry::UnderWay]);
}

#[test]
fn two_players_cannot_have_one_name_or_none() {
    let mut phone = family(&World::new());
    for (name, cause) in [(" didi ", Cause::PlayerNameInUse), ("\n", Cause::BadPlayerName)] {
        assert_eq!(phone.ask(PlayerAct::Rename(name.into())).unwrap_err().cause, cause);
        let add = PlayerAct::Add { name: name.into(), own: None };
        assert_eq!(phone.ask(add).unwrap_err().cause, cause);
    }
    phone.ask(PlayerAct::Rename("DAI".into())).unwrap();
    assert_eq!(phone.names(), ["आमा", "Didi", "DAI"]);
}

#[test]
fn removing_a_player_takes_their_games_and_their_token_and_nobody_elses() {
    let world = World::new();
    let mut phone = family(&world);
    let dais = phone.finish().game;
    phone.switch_to("आमा");
    phone.sign_up("aama");
    let best = phone.finish().game.score;
    assert_eq!(phone.ask(AskOwnGames).map(|games| (games.count, games.best)), Ok((1, best)));
    remove_current(&mut phone).unwrap();
    remove_current(&mut phone).unwrap();
    assert_eq!(remove_current(&mut phone), Err(Cause::NotPossible));
    phone.quit_and_launch();
    assert_eq!(
        (phone.names(), phone.view().game, phone.view().turn_of),
        (vec!["Dai".into()], dais, None)
    );
    assert!(world.server.borrow().sessions.is_empty());
    assert!(phone.disk.paths().iter().all(|path| !path.ends_with("data/history.jsonl")));
}

#[test]
fn the_turn_does_not_pass_while_moves_cannot_be_saved() {
    let mut phone = family(&World::new());
    phone.settle();
    phone.disk.faults().is_full = true;
    phone.play(5);
    let other = phone.players().remove(0).key;
    assert_eq!(phone.ask(PlayerAct::Switch(other)).unwrap_err().cause, Cause::CannotSave);
    assert_eq!(phone.view().game.moves, 5);
}

#[test]
fn a_result_is_still_sent_after_the_turn_has_passed() {
    let world = World::new();
    let mut phone = family(&world);
    phone.sign_up("dai");
    phone.is_offline = true;
    let score = phone.finish().game.score;
    phone.switch_to("Didi");
    phone.finish();
    phone.is_offline = false;
    phone.settle();
    assert_eq!(world.server.borrow_mut().todays_score("dai", world.now()), Some(score));
    assert_eq!(world.server.borrow_mut().games("dai").len(), 1);
}

#[test]
fn every_player_is_found_though_the_account_file_is_lost() {
    let mut phone = family(&World::new());
    phone.settle();
    phone.disk.remove("data/account.json".as_ref()).unwrap();
    phone.kill_and_launch();
    assert_eq!(phone.names(), ["आमा", "Didi", "Dai"]);
}

#[test]
fn a_backup_goes_to_its_own_player_or_a_new_device_and_otherwise_asks_whose_it_is() {
    let world = World::new();
    let mut phone = family(&world);
    let dais = phone.finish().game;
    let backup = phone.back_up();
    let (mut new, mut used) = (world.phone(2), world.phone(3));
    for own in [&mut phone, &mut new] {
        assert!(matches!(own.paste(&backup), Ok(Opened::Restored(_))));
    }
    assert_eq!(new.names(), ["Dai"]);

    let begun = used.play(3).game;
    let Ok(Opened::WhoseBackup { name, games }) = used.paste(&backup) else { panic!() };
    assert_eq!((name.as_deref(), games.best, used.games().len()), (Some("Dai"), dais.score, 1));
    used.ask(Restore::For(None)).unwrap();
    assert_eq!((used.view().game, used.switch_to("").game), (dais, begun));

    phone.switch_to("Didi");
    assert!(matches!(phone.paste(&backup), Ok(Opened::WhoseBackup { .. })));
}

#[test]
fn a_name_that_a_backup_brings_twice_is_told_apart() {
    let world = World::new();
    let (mut phone, mut other) = (family(&world), world.phone(2));
    other.ask(PlayerAct::Rename("didi".into())).unwrap();
    other.play(3);
    phone.paste(&other.back_up()).unwrap();
    phone.ask(Restore::For(None)).unwrap();
    assert!(phone.view().turn_of.unwrap().is_namesake);
    phone.kill_and_launch();
    assert!(phone.view().turn_of.unwrap().is_namesake);
    let namesakes = Vec::from_iter(phone.players().iter().map(|card| card.name.is_namesake));
    assert_eq!(namesakes, [false, false, false, true]);
}

#[test]
fn a_backup_joins_an_account_unasked_only_if_it_was_made_in_it() {
    let world = World::new();
    let (mut phone, mut laptop) = (world.phone(1), world.phone(2));
    phone.sign_up("asha");
    laptop.sign_in("asha");
    phone.is_offline = true;
    phone.finish();
    assert!(matches!(laptop.paste(&phone.back_up()), Ok(Opened::Restored(_))));
    phone.sign_out();
    phone.choose("classic");
    phone.play(5);
    assert!(matches!(laptop.paste(&phone.back_up()), Ok(Opened::WhoseBackup { .. })));
}

#[test]
fn the_owner_and_the_guests_of_version_2_become_players_with_their_games_and_their_sign_in() {
    let world = World::new();
    let mut phone = world.phone(1);
    phone.settle();
    phone.disk.paths().iter().for_each(|path| phone.disk.remove(path).unwrap());
    phone.put_sample("2/shared");
    world.server.borrow_mut().add_player("Hari");
    world.server.borrow_mut().sessions.insert("token-16".into(), "Hari".into());
    for _ in 0..2 {
        phone.kill_and_launch();
        assert_eq!(phone.view().turn_of.unwrap().name.as_deref(), Some("Hari"));
        for (name, games, sign_in) in
            [("Sita", 2, SignIn::Out), ("", 1, SignIn::Out), ("Hari", 1, SignIn::In)]
        {
            assert_eq!((phone.switch_to(name).sign_in, phone.games().len()), (sign_in, games));
        }
        phone.settle();
        assert_eq!(world.server.borrow_mut().games("Hari").len(), 1);
    }
    phone.sign_out();
    assert_eq!(phone.sign_in("Hari").question, None);
}

#[test]
fn the_sample_of_a_shared_phone_opens_whole() {
    let world = World::new();
    let mut phone = world.phone(1);
    phone.is_offline = true;
    phone.put_sample("3/shared");
    phone.kill_and_launch();
    assert_eq!(phone.names(), ["आमा", "Didi", "Dai"]);
    assert_eq!((phone.account().name, phone.view().game.over), (Some("dai".into()), true));
    assert_eq!(phone.switch_to("Didi").game.moves, 12);
    phone.is_offline = false;
    let named = phone.sign_up("another").question.unwrap().games;
    assert_eq!((named.count, named.best), (1, phone.view().game.score));

    let mut new = world.phone(2);
    new.restore(include_str!("../../../../tests/formats/3/backup.txt"));
    assert_eq!((new.names(), new.games().len()), (vec!["Dai".into()], 1));
}
