//! The first release's save, history and backup open whole.

use dobbar_player::StoredSave;
use dobbar_protocol::{Action, FreeAct, FreeAction, Theme};

use crate::device::{Device, sealed};

const SAVE: &str = include_str!("../../../../tests/formats/1/save.json");
const HISTORY: &[u8] = include_bytes!("../../../../tests/formats/1/history.jsonl");
const BACKUP: &str = include_str!("../../../../tests/formats/1/backup.txt");
const REWRITTEN: &str = include_str!("../../../../tests/formats/1/backup-as-written-now.txt");

fn upgraded() -> Device {
    let mut device = Device::new(1);
    let save = StoredSave::from_entries(serde_json::from_str(SAVE).unwrap()).unwrap();
    assert_eq!(save.history_bytes, None);
    let first_view = device.launch(&save);
    assert_eq!((first_view.best, first_view.streak, first_view.can_redo), (1404, 1, true));
    device.history = HISTORY.into();
    device.load_history();
    device
}

fn assert_whole(mut device: Device) {
    let today = device.act(Action::ChooseToday);
    assert!(today.game.ranked && today.game.over && today.today_is_done);
    assert_eq!(
        (today.game.score, today.game.moves, today.best, today.streak),
        (1404, 150, 1404, 1)
    );
    assert_eq!((today.settings.theme, today.settings.language), (Theme::Dark, Some("en".into())));
    let [classic, hypercube] = ["classic", "4d"].map(|rules| device.choose(rules).game);
    assert_eq!((classic.ranked, classic.moves), (false, 3));
    assert_eq!((hypercube.ranked, hypercube.moves), (true, 4));
    assert_eq!(Vec::from_iter(device.listed().iter().map(|listed| listed.game.score)), [8, 1404]);
    let free = device.player.free.act(FreeAct { turn: 0, action: FreeAction::Refresh }).unwrap();
    assert_eq!((free.cells, free.total), (4, 1));
    assert_eq!(device.back_up(), REWRITTEN);
    assert_eq!(device.history, HISTORY);
    assert_eq!(device.at("2026-12-26T06:00:00Z").streak, 1);
}

#[test]
fn the_save_and_the_history_open_whole() {
    assert_whole(upgraded());
}

#[test]
fn the_backup_restores_whole() {
    let mut device = Device::new(1);
    assert_eq!(device.restore(BACKUP), 4);
    assert_whole(device);
}

#[test]
fn the_backup_adds_nothing_to_the_save_that_it_was_made_from() {
    assert_eq!(upgraded().restore(BACKUP), 0);
}

#[test]
fn the_old_switch_for_sound_stays_off_unless_the_later_one_was_touched() {
    for (sound, later, expected) in
        [(false, None, Some(false)), (false, Some(true), Some(true)), (true, None, None)]
    {
        let mut saved: serde_json::Value = serde_json::from_str(SAVE).unwrap();
        saved.as_object_mut().unwrap().remove("checksum");
        saved["settings"]["sound"] = sound.into();
        saved["settings"]["all_sounds"] = later.into();
        saved["checksum"] = StoredSave::checksum(&mut saved);
        let save = StoredSave::from_entries(serde_json::from_value(saved).unwrap()).unwrap();
        assert_eq!(Device::new(1).launch(&save).settings.all_sounds, expected);

        let later = later.map(|on| format!("prefer,all_sounds,{on};")).unwrap_or_default();
        let mut restored = Device::new(2);
        restored.restore(&sealed(&format!("{later}prefer,sound,{sound}")));
        assert_eq!(restored.view().settings.all_sounds, expected);
    }
}
