//! A backup that is read loses no game in being restored, and backs up again.

use std::sync::LazyLock;

use dobbar_engine::text;
use dobbar_player::{
    Arrival, Save, SavedGame,
    backup::{Backup, BackupReader},
};
use dobbar_protocol::Cause;

use crate::{Outcome, Reader, device::Device, exercise::exercise, mutate::Mutator, samples};

pub const READER: Reader = Reader { name: "backup", samples: backups, mutate, check };

const RELEASED: &[u8] = include_bytes!("../../../../tests/formats/1/backup.txt");

/// Its games share ids and days with those of the samples, so that they have to be merged.
static IN_USE: LazyLock<Save> = LazyLock::new(|| samples::two_days().player.save());

fn backups() -> Vec<Vec<u8>> {
    let fresh = samples::devices().map(|device| device.back_up().into_bytes());
    fresh.into_iter().chain([RELEASED.into()]).collect()
}

/// All but the last, which has the checksum.
fn entries(backup: &[u8]) -> Vec<Vec<u8>> {
    let all = backup.split(|&byte| byte == b';');
    all.take_while(|entry| !entry.starts_with(b"\nend,")).map(Vec::from).collect()
}

fn mutate(mutator: &mut Mutator, parent: &[u8]) -> Vec<u8> {
    let mut all = entries(parent);
    if mutator.one_in(2) {
        let donor = if mutator.one_in(2) { all.clone() } else { entries(&mutator.sample()) };
        let (at, entry) = (1 + mutator.below(all.len()), mutator.pick(&donor));
        let added = match mutator.below(4) {
            0 => vec![],
            1 => vec![entry.clone()],
            _ => vec![mutator.text(entry)],
        };
        let removed = usize::from(at < all.len() && mutator.one_in(2));
        all.splice(at..at + removed, added);
    } else {
        all = vec![mutator.text(&all.join(&b';'))];
    }
    let body = all.join(&b';');
    let sum = crc32fast::hash(text::squeeze(&text::decode("", &body)).as_bytes());
    [body, format!(";\nend, {sum:08x};\n").into()].concat()
}

fn games(backup: &Backup) -> Vec<SavedGame> {
    backup.arrivals().map(Arrival::game).filter(|game| !game.is_marker()).cloned().collect()
}

fn check(input: &[u8]) -> Outcome {
    let given = match BackupReader::read(&text::decode("", input)) {
        Ok(backup) => games(&backup),
        Err(refusal) if refusal.cause == Cause::BadBackupEntry => return Outcome::BadContent,
        Err(_) => return Outcome::BadHeader,
    };
    let (mut device, text) = (Device::new(9), text::decode("", input));
    if input.len().is_multiple_of(2) {
        device.launch(&IN_USE);
    }
    let own = games(&BackupReader::read(&device.back_up()).unwrap());
    device.restore(&text);
    let kept = games(&BackupReader::read(&device.back_up()).unwrap());
    for game in given.iter().chain(&own) {
        assert!(kept.iter().any(|kept| kept.covers(game)), "lost {game:?}");
        assert!(!game.meta.ranked || device.player.best(game.rules()) >= game.score);
    }
    assert_eq!(device.restore(&text), 0, "restoring it again adds games");
    exercise(&mut device);
    Outcome::Accepted
}
