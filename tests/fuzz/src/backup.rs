//! A backup that is read loses no game in being restored, and backs up again.

use std::sync::LazyLock;

use dobbar_engine::text;
use dobbar_games::{Arrival, SavedGame};
use dobbar_player::{
    StoredSave,
    backup::{Backup, BackupReader},
};

use crate::{device::Device, exercise::exercise, samples};

const RELEASED: [&[u8]; 2] = [
    include_bytes!("../../formats/1/backup.txt"),
    include_bytes!("../../formats/2/trained/backup.txt"),
];

/// Its games share ids and days with those of the samples, so that they have to be merged.
static IN_USE: LazyLock<StoredSave> = LazyLock::new(|| samples::two_days().save());

pub fn seeds() -> Vec<Vec<u8>> {
    let fresh = samples::devices().map(|device| device.back_up().into_bytes());
    fresh.into_iter().chain(RELEASED.map(Vec::from)).collect()
}

fn sealed(text: &str) -> String {
    let body = text.split(";\nend,").next().unwrap_or_default();
    format!("{body};end,{:08x};", crc32fast::hash(text::squeeze(body).as_bytes()))
}

fn games(backup: &Backup) -> Vec<SavedGame> {
    backup.arrivals().map(Arrival::game).filter(|game| game.is_game()).cloned().collect()
}

pub fn check(input: &[u8]) -> bool {
    let text = text::decode("", input);
    let _ = BackupReader::new(&text);
    let text = sealed(&text);
    let Ok(given) = BackupReader::read(&text).as_ref().map(games) else { return false };
    let mut device = Device::new(9);
    if input.len().is_multiple_of(2) {
        device.launch(&IN_USE);
    }
    let own = games(&BackupReader::read(&device.back_up()).unwrap());
    device.restore(&text);
    let kept = games(&BackupReader::read(&device.back_up()).unwrap());
    for game in given.iter().chain(&own) {
        assert!(kept.iter().any(|kept| kept.covers(game)), "lost {game:?}");
        assert!(!game.meta.is_ranked() || device.player.games.best(game.rules()) >= game.score);
    }
    assert_eq!(device.restore(&text), 0, "restoring it again adds games");
    exercise(&mut device);
    true
}
