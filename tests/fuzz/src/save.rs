//! A save that loads can be shown, played and saved again.

use dobbar_player::{Player, StoredSave};
use serde_json::{Map, Value};

use crate::{device::Device, exercise::exercise, samples};

const RELEASED: [&[u8]; 2] = [
    include_bytes!("../../formats/1/save.json"),
    include_bytes!("../../formats/2/trained/save.json"),
];

pub fn seeds() -> Vec<Vec<u8>> {
    let fresh = samples::devices().map(|device| {
        let save =
            StoredSave { unfiled: device.player.games.history().games().into(), ..device.save() };
        serde_json::to_vec(&save.to_entries().unwrap()).unwrap()
    });
    fresh.into_iter().chain(RELEASED.map(Vec::from)).collect()
}

pub fn check(input: &[u8]) -> bool {
    let Ok(given) = serde_json::from_slice::<Map<String, Value>>(input) else { return false };
    let mut sealed = given.clone();
    sealed.remove("checksum");
    sealed.insert("checksum".into(), StoredSave::checksum(&mut sealed.clone().into()));
    assert!(sealed == given || StoredSave::from_entries(given).is_err(), "a wrong checksum passed");
    let Ok(Some(player)) = StoredSave::from_entries(sealed).map(Player::from_save) else {
        return false;
    };
    let mut device = Device::new(9);
    device.player = player;
    device.view();
    device.load_history();
    exercise(&mut device);
    true
}
