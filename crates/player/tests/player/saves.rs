//! Saves and the history: damage to either, and a save that is older than the history.

use dobbar_games::History;
use dobbar_player::{Player, SAVE_VERSION, SaveError, StoredSave};
use dobbar_protocol::{Act, Action, GameAction};
use serde_json::{Map, Value};

use crate::{
    backups::busy_device,
    device::{Device, NO, rules},
};

/// Changes a save's entries, and gives them the right checksum again.
pub fn resealed(save: &StoredSave, change: impl FnOnce(&mut Value)) -> Map<String, Value> {
    let mut entries = save.to_entries().unwrap();
    entries.remove("checksum");
    let mut entries = Value::Object(entries);
    change(&mut entries);
    entries["checksum"] = StoredSave::checksum(&mut entries);
    serde_json::from_value(entries).unwrap()
}

/// The save as version 1 would have written it.
pub fn as_version_1(save: &StoredSave) -> StoredSave {
    let entries = resealed(save, |entries| {
        entries["version"] = 1.into();
        for key in [
            "history_bytes",
            "results",
            "changed_settings",
            "held_until",
            "friends",
            "top_tiles",
            "tip",
            "player",
            "account",
        ] {
            entries.as_object_mut().unwrap().remove(key).unwrap();
        }
    });
    StoredSave::from_entries(entries).unwrap()
}

#[test]
fn a_save_holds_everything() {
    let mut device = busy_device();
    let (before, backup) = (device.save(), device.back_up());
    device.restart();
    assert_eq!((device.save(), device.back_up()), (before, backup));
}

#[test]
fn a_save_that_missed_games_is_mended_from_the_history() {
    let mut device = Device::new(1);
    let stale = as_version_1(&device.save());
    let first = device.finish();
    device.at("2026-12-26T06:00:00Z");
    let second = device.finish();
    let wrong = device.launch(&stale);
    assert!(wrong.game.at_stake() && (wrong.best, wrong.streak) == (0, 0));
    let mended = device.load_history();
    assert_eq!((mended.best, mended.streak), (first.game.score.max(second.game.score), 2));
    assert!(mended.today_is_done && mended.game == second.game);
    assert_eq!(device.launch(&device.save()), mended);
}

#[test]
fn a_game_that_the_history_holds_as_finished_is_finished() {
    let openings: [fn(&mut Device) -> _; 3] = [
        Device::view,
        |device| device.choose("classic"),
        |device| device.challenge("dobbar1 classic seed/00000000000000ff [0]", NO).unwrap(),
    ];
    for open in openings {
        let mut device = Device::new(1);
        open(&mut device);
        device.play(30);
        let stale = as_version_1(&device.save());
        let end = device.finish();
        assert!(!device.launch(&stale).game.over);
        let history = History::read(&device.history);
        device.event(|player, moment| player.games.load_history(history, moment));
        let reply = device.send(Act::refresh()).unwrap();
        assert_eq!(
            (reply.view.game, reply.view.best, reply.news.notice),
            (end.game, end.best, None)
        );
        assert_eq!(device.listed().len(), 1);
    }
}

#[test]
fn a_ranked_game_that_help_closed_does_not_open_again() {
    let mut device = Device::new(1);
    let ranked = device.play(30);
    let stale = device.save();
    device.act(GameAction::TakeHelp);
    device.launch(&stale);
    let mended = device.load_history();
    assert_eq!((mended.game.ranked, mended.result), (false, Some(ranked.game)));
}

#[test]
fn games_that_closed_before_the_history_was_loaded_are_kept() {
    let mut device = Device::new(1);
    device.finish();
    let mut save = device.save();
    save.unfiled = device.player.games.history().games().to_vec();
    device.history.clear();
    device.launch(&save);
    device.choose("classic");
    let stored = History::read(&device.history);
    device.finish();
    device.event(|player, moment| player.games.load_history(stored, moment));
    assert_eq!((device.listed().len(), History::read(&device.history).games().len()), (2, 2));
}

#[test]
fn a_changed_save_is_damaged_and_a_later_versions_is_newer() {
    let save = busy_device().save();
    let later = Value::from(SAVE_VERSION + 1);
    for (key, value) in [("choice", "new/4d".into()), ("version", later.clone())] {
        let mut entries = save.to_entries().unwrap();
        entries[key] = value;
        assert_eq!(StoredSave::from_entries(entries), Err(SaveError::Damaged));
    }
    let newer = resealed(&save, |entries| entries["version"] = later);
    assert_eq!(StoredSave::from_entries(newer), Err(SaveError::Newer));
}

#[test]
fn a_save_that_makes_no_sense_is_refused() {
    let save = busy_device().save();
    for (pointer, value) in [
        ("/choice", "new/5d"),
        ("/games/new~14d/game/record", "dobbar1 classic daily/2026-12-25 LDWD [4]"),
        ("/days_played/0/0", "2027-01-01"),
        ("/best/0/started", "+262142-12-31T23:59:59Z"),
    ] {
        let entries = resealed(&save, |save| *save.pointer_mut(pointer).unwrap() = value.into());
        assert!(
            StoredSave::from_entries(entries).ok().and_then(Player::from_save).is_none(),
            "{pointer}"
        );
    }
}

/// Undo would make a practice copy that forgets its opening, and the next save would not load.
#[test]
fn a_save_with_a_ranked_game_from_the_summit_is_damaged() {
    let mut device = Device::new(1);
    device.act(Action::OpenSummit(rules("classic")));
    device.play(3);
    let entries =
        resealed(&device.save(), |save| save["games"]["visit"]["game"]["ranked"] = true.into());
    assert_eq!(StoredSave::from_entries(entries), Err(SaveError::Damaged));
}

#[test]
fn damage_to_the_history_costs_only_the_entry_that_it_hits() {
    let mut device = Device::new(1);
    device.choose("2x2:powers-of-two");
    for _ in 0..3 {
        device.finish();
        device.act(GameAction::PlayAgain);
    }
    let (games, file) = (device.player.games.history().games(), &device.history);
    for at in 0..file.len() {
        let whole_before = file[..=at].windows(2).filter(|pair| pair == b"}}").count();
        assert!(History::read(&file[..=at]).games().starts_with(&games[..whole_before]));
        for flipped in (0..8).map(|bit| file[at] ^ 1 << bit).chain([b'\n']) {
            let read = History::read(&[&file[..at], &[flipped], &file[at + 1..]].concat());
            assert!(
                read.games().len() >= 2 && read.games().iter().all(|game| games.contains(game))
            );
        }
    }
}

#[test]
fn a_friends_game_in_a_save_of_version_2_becomes_an_unnamed_friend() {
    let (mut device, mut friend) = (Device::new(1), Device::new(2));
    let score = friend.finish().game.score;
    let entries = resealed(&device.save(), |entries| {
        entries["version"] = 2.into();
        entries["rivals"] = serde_json::json!([friend.closed()[0].saved()]);
        entries.as_object_mut().unwrap().remove("friends").unwrap();
    });
    device.launch(&StoredSave::from_entries(entries).unwrap());
    assert_eq!(device.restart().rival.map(|it| (it.name, it.score)), Some((None, score)));
    assert!(
        device
            .player
            .friends
            .stored()
            .ends_with(&friend.closed()[0].saved().letters().to_lowercase())
    );
}
