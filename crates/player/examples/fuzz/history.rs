//! A history that is read writes itself back, and gives the bests and days that its games imply.

use dobbar_player::History;
use serde_json::Value;

use crate::{Outcome, Reader, device::Device, exercise::exercise, mutate::Mutator, samples};

pub const READER: Reader = Reader { name: "history", samples: histories, mutate, check };

pub const RELEASED: &[u8] = include_bytes!("../../../../tests/formats/1/history.jsonl");

fn histories() -> Vec<Vec<u8>> {
    let fresh = samples::devices().map(|device| device.history);
    fresh.into_iter().filter(|file| !file.is_empty()).chain([RELEASED.into()]).collect()
}

fn games(file: &[u8]) -> Vec<Value> {
    History::read(file).games().iter().map(|game| serde_json::to_value(game).unwrap()).collect()
}

fn entry(game: &Value) -> String {
    let game = game.to_string();
    format!("{{\"v\":1,\"sum\":\"{:08x}\",\"game\":{game}}}\n", crc32fast::hash(game.as_bytes()))
}

fn mutate(mutator: &mut Mutator, parent: &[u8]) -> Vec<u8> {
    let (mut all, donor) = (games(parent), games(&mutator.sample()));
    let source = if mutator.one_in(4) { &donor } else { &all };
    let mut changed = mutator.pick(source).clone();
    for _ in 0..=mutator.below(2) {
        let graft = mutator.pick(&donor);
        mutator.json(&mut changed, graft);
    }
    let at = mutator.below(all.len());
    all.splice(at..at + mutator.below(2), [changed]);
    all.iter().map(entry).collect::<String>().into()
}

fn is_sealed(line: &[u8]) -> bool {
    let entry = serde_json::from_slice::<Value>(line).map(|line| entry(&line["game"]));
    entry.is_ok_and(|entry| entry.as_bytes() == line)
}

fn check(input: &[u8]) -> Outcome {
    let history = History::read(input);
    let games = history.games();
    assert_eq!(History::read(&History::entries(games).unwrap()).games(), games);
    for game in games {
        assert_eq!(games.iter().filter(|other| other.covers(game)).count(), 1);
    }
    let mut device = Device::new(9);
    device.history = input.into();
    device.load_history();
    for game in games {
        let counts = game.meta.ranked && !game.is_marker();
        assert!(!counts || device.player.best(game.rules()) >= game.score);
        assert!(game.ranked_day().is_none_or(|date| device.player.has_tried(date)));
    }
    exercise(&mut device);
    if history.unreadable() == 0 && !games.is_empty() {
        Outcome::Accepted
    } else if input.split_inclusive(|&byte| byte == b'\n').all(is_sealed) {
        Outcome::BadContent
    } else {
        Outcome::BadHeader
    }
}
