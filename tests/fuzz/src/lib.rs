//! For each reader, inputs to start from and a check that panics at a fault. A check repairs its
//! input's count or checksum first, so that a changed input still gets past the header.

pub mod backup;
#[allow(dead_code, reason = "the player's tests use the rest")]
#[path = "../../../crates/player/tests/player/device.rs"]
mod device;
mod exercise;
pub mod history;
pub mod import;
pub mod link;
#[allow(dead_code, reason = "the engine's tests use the rest")]
#[path = "../../../crates/engine/tests/imports/samples.rs"]
mod other_programs;
pub mod record;
mod samples;
pub mod save;

type Seeds = fn() -> Vec<Vec<u8>>;
/// False if the input was refused.
type Check = fn(&[u8]) -> bool;

pub const READERS: [(&str, Seeds, Check); 6] = [
    ("record", record::seeds, record::check),
    ("link", link::seeds, link::check),
    ("import", import::seeds, import::check),
    ("backup", backup::seeds, backup::check),
    ("save", save::seeds, save::check),
    ("history", history::seeds, history::check),
];

#[test]
fn every_seed_is_accepted_and_passes_its_check() {
    for (name, seeds, check) in READERS {
        assert!(seeds().iter().all(|seed| check(seed)), "{name}");
    }
}
