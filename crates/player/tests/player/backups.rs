//! What a backup carries from one device to another.

use dobbar_engine::{Deal, Game, Rules, day};
use dobbar_friends::name;
use dobbar_player::backup::BackupReader;
use dobbar_protocol::{Action, FreeAct, FreeAction, GameAction, Settings, Theme};

use crate::device::{Device, sealed};

pub fn busy_device() -> Device {
    let mut device = Device::new(1);
    device.finish();
    device.choose("4d");
    device.play(10);
    device.choose("classic");
    device.play(20);
    device.act(GameAction::Undo);
    device.act(Action::SetSettings(Settings {
        theme: Theme::Dark,
        language: Some("ne".into()),
        all_sounds: Some(false),
        ..Default::default()
    }));
    device.player.free.act(FreeAct { turn: 0, action: FreeAction::Drop }).unwrap();
    device
}

#[test]
fn an_empty_device_gets_everything_and_twice_changes_nothing() {
    let (mut old, mut new) = (busy_device(), Device::new(2));
    let backup = old.back_up();
    assert_eq!(new.restore(&backup), 4);
    assert_eq!(new.view().game, old.act(Action::ChooseToday).game);
    for rules in ["4d", "classic"] {
        let (was, is) = (old.choose(rules), new.choose(rules));
        assert_eq!(
            (is.game, is.best, is.streak, is.settings),
            (was.game, was.best, was.streak, was.settings)
        );
    }
    assert_eq!(new.back_up(), old.back_up());
    let before = (new.save(), new.listed());
    assert_eq!((new.restore(&backup), (new.save(), new.listed())), (0, before));
}

#[test]
fn every_preference_that_was_not_set_here_arrives() {
    let mut new = Device::new(2);
    let chosen = Settings { language: Some("en".into()), ..Default::default() };
    new.act(Action::SetSettings(Settings { all_sounds: Some(false), ..chosen.clone() }));
    new.act(Action::SetSettings(chosen.clone()));
    new.restart();
    new.restore(&busy_device().back_up());
    assert_eq!(new.view().settings, Settings { theme: Theme::Dark, ..chosen });
}

#[test]
fn a_game_undone_to_its_start_is_backed_up_with_its_moves() {
    let (mut one, mut other) = (Device::new(1), Device::new(2));
    one.play(2);
    one.act(GameAction::Undo);
    one.act(GameAction::Undo);
    assert_eq!(one.restore(&one.back_up()), 0);
    other.restore(&one.back_up());
    assert_eq!(other.view().game.moves, 2);
}

#[test]
fn a_best_whose_entry_in_the_history_was_lost_is_still_backed_up() {
    let (mut old, mut new) = (Device::new(1), Device::new(2));
    let end = old.finish();
    old.history.clear();
    old.restart();
    new.restore(&old.back_up());
    assert_eq!(new.view().best, end.game.score);
}

#[test]
fn a_backup_says_whose_it_is_however_its_name_is_written() {
    let (mut old, mut new) = (busy_device(), Device::new(2));
    old.player.identity.id = Some("00000000000000ff".into());
    old.player.identity.rename("Sita; <b>दिदी</b>, र्\u{200d}या".into());
    let backup = old.back_up().to_uppercase();
    assert_eq!(BackupReader::read(&backup).unwrap().authors[0].identity, old.player.identity);
    new.restore(&backup);
    assert_eq!(new.player.identity, old.player.identity);
}

#[test]
fn a_name_is_one_visible_line() {
    assert_eq!(name::tidy("  Hari \n\u{202e}Dai\u{0} ").as_deref(), Some("Hari Dai"));
    for typed in ["", " \t", "\u{200b}\u{200d}", &"क".repeat(41)] {
        assert_eq!(name::tidy(typed), None);
    }
}

#[test]
fn ten_years_of_days_arrive_in_batches_with_their_streak() {
    let mut device = Device::new(1);
    let today = day::at(device.now);
    // Out of order, so that runs of days have to be joined up.
    let entries = (0..3650).map(|n| {
        let date = today - chrono::TimeDelta::days(n * 7 % 3650);
        let game = Game::new(Rules::CLASSIC, Deal::Daily(date));
        let swipe = game.board().legal_swipes().next().unwrap().letter().to_ascii_lowercase();
        format!("closed,{n:x},0,ranked,classic,daily/{date},{swipe}")
    });
    assert_eq!(device.restore(&sealed(&Vec::from_iter(entries).join(";"))), 3650);
    assert_eq!((device.restart().streak, device.listed().len()), (3650, 3650));
}
