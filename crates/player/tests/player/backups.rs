use dobbar_player::{History, backup::Backup};
use dobbar_protocol::{Action, Cause, FreeAct, FreeAction, Settings, Theme};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use crate::device::Device;

fn busy_device() -> Device {
    let mut device = Device::new(1);
    device.finish();
    device.choose("4d");
    device.play(10);
    device.choose("classic");
    device.play(20);
    device.act(Action::Undo);
    device.act(Action::Prefer(Settings {
        theme: Theme::Dark,
        language: Some("ne".into()),
        ..Default::default()
    }));
    device.player.act_freely(FreeAct { turn: 0, action: FreeAction::Drop }).unwrap();
    device
}

#[test]
fn an_empty_device_gets_everything_and_twice_changes_nothing() {
    let (mut old, mut new) = (busy_device(), Device::new(2));
    let backup = old.back_up();
    assert_eq!(new.restore(&backup).new, 4);
    assert!(!new.view().about.ranked);
    for rules in ["4d", "classic"] {
        let (was, is) = (old.choose(rules), new.choose(rules));
        assert_eq!(
            (is.about, is.best, is.streak, is.settings),
            (was.about, was.best, was.streak, was.settings)
        );
    }
    assert_eq!(new.back_up(), old.back_up());
    let before = (new.player.save(), new.listed());
    assert_eq!((new.restore(&backup).new, (new.player.save(), new.listed())), (0, before));
}

#[test]
fn a_longer_record_replaces_its_prefix_and_a_fork_keeps_both() {
    let (mut one, mut other) = (Device::new(1), Device::new(2));
    one.play(10);
    other.restore(&one.back_up());
    let longer = one.play(5);
    other.restore(&one.back_up());
    assert_eq!((other.view().about, other.listed().len()), (longer.about, 0));
    one.play(1);
    other.act(Action::Swipe(dobbar_protocol::Swipe::Down));
    let ends = [one.finish().about.score, other.finish().about.score];
    other.restore(&one.back_up());
    assert_eq!((other.listed().len(), Some(other.view().best)), (2, ends.into_iter().max()));
}

#[test]
fn of_two_tries_at_a_day_the_earlier_is_its_result_and_both_count_for_best() {
    let (mut early, mut late) = (Device::new(2), Device::new(1));
    let first = early.play(4);
    early.act(Action::TakeHelp);
    late.at("2026-12-25T07:00:00Z");
    let second = late.finish();
    late.restore(&early.back_up());
    let result = late.history.day_results().into_values().next().unwrap().1.score;
    assert_eq!((result, late.view().best), (first.about.score, second.about.score));
}

#[test]
fn a_copy_that_found_no_seat_does_not_end_the_game_that_it_came_from() {
    let (mut one, mut other) = (Device::new(1), Device::new(2));
    let playing = one.play(10);
    other.play(3);
    other.restore(&one.back_up());
    one.restore(&other.back_up());
    assert_eq!(one.view().about, playing.about);
}

#[test]
fn a_finished_game_gives_up_its_seat_and_moves_to_redo_stay() {
    let (mut one, mut other) = (Device::new(1), Device::new(2));
    one.choose("classic");
    let playing = one.play(10);
    other.choose("classic");
    other.finish();
    other.restore(&one.back_up());
    assert_eq!(other.view().about, playing.about);

    other.act(Action::Undo);
    let backup = other.back_up();
    other.act(Action::Undo);
    let before = other.player.save();
    assert_eq!((other.restore(&backup).new, other.player.save()), (0, before));
}

#[test]
fn an_earlier_days_game_arrives_closed_once_a_later_day_is_begun() {
    let (mut one, mut other) = (Device::new(1), Device::new(2));
    let yesterday = one.play(10);
    other.at("2026-12-26T06:00:00Z");
    other.play(1);
    other.restore(&one.back_up());
    assert_eq!((other.view().offer, &other.listed()[0].about), (None, &yesterday.about));
}

#[test]
fn watching_another_devices_try_at_an_open_game_counts_as_help() {
    let (mut one, mut other) = (Device::new(1), Device::new(2));
    one.play(10);
    other.finish();
    one.restore(&other.back_up());
    let (theirs, moment) = (one.history.games()[0].clone(), one.tick());
    assert_eq!(one.player.watch_kept(&theirs, false, moment), Err(Cause::WouldBeHelp.into()));
    assert!(one.view().about.ranked);
    assert!(one.player.watch_kept(&theirs, true, moment).is_ok());
    let after = one.view().about;
    assert_eq!((after.ranked, after.moves, one.listed().len()), (false, 10, 2));
}

#[test]
fn a_game_undone_to_its_start_is_backed_up_with_its_moves() {
    let (mut one, mut other) = (Device::new(1), Device::new(2));
    one.play(2);
    one.act(Action::Undo);
    one.act(Action::Undo);
    assert_eq!(one.restore(&one.back_up()).new, 0);
    other.restore(&one.back_up());
    assert_eq!(other.view().about.moves, 2);
}

#[test]
fn travel_does_not_change_a_backup() {
    let clean = busy_device().back_up();
    let wrapped: String = clean
        .as_bytes()
        .chunks(37)
        .map(|line| format!("> {}\r\n", str::from_utf8(line).unwrap()))
        .collect();
    let forms: [Vec<u8>; 4] = [
        wrapped.into(),
        clean.to_uppercase().replace('2', "२").into(),
        format!("Here is dobbar-backup.txt; enjoy: “{clean}” bye").into(),
        clean.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for form in forms {
        assert_eq!(Backup::read(&form), Ok(Backup::read(clean.as_bytes()).unwrap()));
    }
}

#[test]
fn a_bad_backup_is_refused_with_its_cause() {
    let clean = busy_device().back_up();
    let cause = |text: &str| Backup::read(text.as_bytes()).unwrap_err().cause;
    assert_eq!(cause("hello"), Cause::NoBackup);
    assert_eq!(cause(&clean[..clean.len() / 2]), Cause::BackupCutShort);
    assert_eq!(cause(&clean.replace("practice", "ranked")), Cause::BackupAltered);
    assert_eq!(cause(&clean.replace("backup1", "backup2")), Cause::NewerBackup);
    let illegal = "dobbar-backup1;closed,1,0,ranked,classic,daily/2026-12-25,ldwd";
    let sealed = format!("{illegal};end,{:08x};", crc32fast::hash(illegal.as_bytes()));
    assert_eq!(cause(&sealed), Cause::BadBackupEntry);
}

#[test]
fn damage_to_the_history_costs_only_the_entry_that_it_hits() {
    let mut device = Device::new(1);
    device.choose("2x2:powers-of-two");
    for _ in 0..3 {
        device.finish();
        device.act(Action::PlayAgain);
    }
    let (games, file) = (device.history.games(), History::entries(device.history.games()).unwrap());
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

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn arbitrary_bytes_are_no_backup_and_no_history(bytes in vec(any::<u8>(), 0..400)) {
        prop_assert!(Backup::read(&bytes).is_err());
        prop_assert!(History::read(&bytes).games().is_empty());
    }

    #[test]
    fn a_spliced_backup_is_refused_or_read_faithfully(at in 0.0..1.0, noise in vec(any::<u8>(), 1..4)) {
        let clean = include_bytes!("../../../../tests/formats/1/backup.txt");
        let at = (clean.len() as f64 * at) as usize;
        if let Ok(read) = Backup::read(&[&clean[..at], &noise, &clean[at..]].concat()) {
            prop_assert_eq!(read, Backup::read(clean).unwrap());
        }
    }

    #[test]
    fn sealed_nonsense_never_panics(fields in vec("closed|open|free|prefer|ranked|summit|classic|5d|primes|theme|lr|-?[0-9]{0,20}|;", 0..12)) {
        let body = format!("dobbar-backup1;{}", fields.join(","));
        let sealed = format!("{body};end,{:08x};", crc32fast::hash(body.as_bytes()));
        prop_assert!(Backup::read(sealed.as_bytes()).map_or(true, |backup| backup.games() == 0));
    }
}
