//! A backup as text: what travel may do to it, and what is refused.

use dobbar_engine::text;
use dobbar_games::History;
use dobbar_player::backup::{BackupReader, MAX_OTHER_ENTRIES, Progress, is_too_large};
use dobbar_protocol::{Cause, GameAction};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use crate::{
    backups::busy_device,
    device::{Device, NO, sealed},
    ranking::long_game,
};

#[test]
fn travel_does_not_change_a_backup() {
    let clean = busy_device().back_up();
    let wrapped: String = clean
        .as_bytes()
        .chunks(37)
        .map(|line| format!("> {}\r\n", str::from_utf8(line).unwrap()))
        .collect();
    let forms: [Vec<u8>; 6] = [
        clean.replace('-', "–").into(),
        format!("\u{feff}{}", clean.replace('2', "२"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        wrapped.into(),
        clean.to_uppercase().replace('2', "२").into(),
        format!("Here is dobbar-backup.txt; enjoy: “{clean}” bye").into(),
        clean.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for form in forms {
        assert_eq!(
            BackupReader::read(&text::decode("", &form)),
            Ok(BackupReader::read(&clean).unwrap())
        );
    }
}

#[test]
fn a_bad_backup_is_refused_with_its_cause() {
    let clean = busy_device().back_up();
    let cause = |text: &str| BackupReader::read(text).unwrap_err().cause;
    assert_eq!(cause("hello"), Cause::NoBackup);
    assert_eq!(cause(&clean[..clean.len() / 2]), Cause::BackupCutShort);
    assert_eq!(cause(&clean.replace("practice", "ranked")), Cause::BackupAltered);
    assert_eq!(cause(&clean.replace("backup3", "backup4")), Cause::NewerBackup);
    let illegal = sealed("closed,1,0,ranked,classic,daily/2026-12-25,ldwd");
    assert_eq!(cause(&illegal), Cause::BadBackupEntry);
    let rich = format!("{{\\rtf1\\ansi {}}}", clean.replace('\n', "\\par\n"));
    assert_eq!(cause(&rich), Cause::RichText);
}

#[test]
fn every_whole_backup_in_a_text_is_restored_and_the_others_are_counted() {
    let [one, other] = [1, 2].map(|number| {
        let mut device = Device::new(number);
        device.choose("2x2:powers-of-two");
        device.finish();
        device.back_up()
    });
    let text = format!("{one}\n{}…\nAnd hers: {other}", &other[..other.len() / 2]);
    assert_eq!(BackupReader::read(&text).unwrap().skipped, 1);
    assert_eq!(Device::new(3).restore(&text), 2);
}

#[test]
fn a_backup_has_no_limit_on_its_games_or_its_size_but_any_other_file_has() {
    let many = sealed(&vec!["closed,1,0,ranked,classic,daily/2026-12-25,l"; 400_000].join(";"));
    assert!(many.len() > text::MAX_BYTES && BackupReader::new(&many).is_ok());
    assert!(!is_too_large(u64::MAX, "\u{feff}> Dobbar-Backup2;\r\n"));
    assert!(is_too_large(text::MAX_BYTES as u64 + 1, "\0\0\0 ftypmp42"));
}

#[test]
fn a_backup_with_more_entries_than_any_player_has_is_too_large() {
    for (entry, most) in [
        ("open,1,0,ranked,classic,daily/2026-12-25,l", MAX_OTHER_ENTRIES),
        ("free,primes,2,1", MAX_OTHER_ENTRIES),
    ] {
        let refusal = |count| BackupReader::new(&sealed(&vec![entry; count].join(";"))).err();
        assert_eq!((refusal(most), refusal(most + 1)), (None, Some(Cause::TooLarge.into())));
    }
}

#[test]
fn a_preference_from_a_later_version_is_skipped() {
    let read = |entries| BackupReader::read(&sealed(entries)).unwrap();
    assert_eq!(read("prefer,glitter,true;prefer,theme,dark"), read("prefer,theme,dark"));
}

#[test]
fn a_long_game_is_read_in_steps_and_can_be_undone_afterwards() {
    let (mut old, mut new) = (Device::new(1), Device::new(2));
    let watched = old.pasted(&long_game(70_000).record().to_string());
    old.play_on(&watched, usize::MAX, NO).unwrap();
    let (mut reader, mut steps) = (BackupReader::new(&old.back_up()).unwrap(), 1);
    while let Progress::Reading(further) = reader.step().unwrap() {
        (reader, steps) = (further, steps + 1);
    }
    assert!(steps >= 4);
    new.restore(&old.back_up());
    new.choose("8x8:powers-of-two");
    assert_eq!(new.act(GameAction::Undo).frame, old.act(GameAction::Undo).frame);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn arbitrary_bytes_are_no_backup_and_no_history(bytes in vec(any::<u8>(), 0..400)) {
        prop_assert!(BackupReader::read(&text::decode("", &bytes)).is_err());
        prop_assert!(History::read(&bytes).games().is_empty());
    }

    #[test]
    fn a_spliced_backup_is_refused_or_read_faithfully(at in 0.0..1.0, noise in vec(any::<u8>(), 1..4)) {
        let clean = include_bytes!("../../../../tests/formats/1/backup.txt");
        let at = (clean.len() as f64 * at) as usize;
        if let Ok(read) = BackupReader::read(&text::decode("", &[&clean[..at], &noise, &clean[at..]].concat())) {
            prop_assert_eq!(read, BackupReader::read(&text::decode("", clean)).unwrap());
        }
    }

    #[test]
    fn sealed_nonsense_never_panics(fields in vec("closed|open|free|prefer|ranked|summit|classic|5d|primes|theme|lr|-?[0-9]{0,20}|;", 0..12)) {
        let sealed = sealed(&fields.join(","));
        prop_assert!(BackupReader::read(&sealed).map_or(true, |backup| backup.count_games() == 0));
    }
}
