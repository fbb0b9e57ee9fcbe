//! A save that loads can be shown, played and saved again.

use dobbar_player::{Player, Save, SaveError};
use serde_json::{Map, Value};

use crate::{Outcome, Reader, device::Device, exercise::exercise, mutate::Mutator, samples};

pub const READER: Reader = Reader { name: "save", samples: saves, mutate, check };

const RELEASED: &[u8] = include_bytes!("../../../../tests/formats/1/save.json");

fn saves() -> Vec<Vec<u8>> {
    let fresh = samples::devices().map(|device| {
        let mut save = device.player.save();
        save.pending_archive = device.player.history().games().to_vec();
        serde_json::to_vec(&save.to_entries().unwrap()).unwrap()
    });
    fresh.into_iter().chain([RELEASED.into()]).collect()
}

/// Gives a save the checksum of its other entries.
fn seal(entries: &mut Map<String, Value>) {
    entries.remove("checksum");
    let checksum = Save::checksum(&mut entries.clone().into());
    entries.insert("checksum".into(), checksum);
}

fn mutate(mutator: &mut Mutator, parent: &[u8]) -> Vec<u8> {
    let mut save: Value = serde_json::from_slice(parent).unwrap();
    let donor = serde_json::from_slice(&mutator.sample()).unwrap();
    for _ in 0..=mutator.below(3) {
        mutator.json(&mut save, &donor);
    }
    if let Some(entries) = save.as_object_mut() {
        seal(entries);
    }
    save.to_string().into()
}

fn check(input: &[u8]) -> Outcome {
    let Ok(entries) = serde_json::from_slice::<Map<String, Value>>(input) else {
        return Outcome::BadHeader;
    };
    let mut sealed = entries.clone();
    seal(&mut sealed);
    let is_sealed = sealed == entries;
    let player = match Save::from_entries(entries).map(Player::from_save) {
        Ok(Some(player)) => player,
        Err(SaveError::Newer) => return Outcome::BadHeader,
        _ if is_sealed => return Outcome::BadContent,
        _ => return Outcome::BadHeader,
    };
    assert!(is_sealed, "a wrong checksum was accepted");
    let mut device = Device::new(9);
    device.player = player;
    device.view();
    device.load_history();
    exercise(&mut device);
    Outcome::Accepted
}
