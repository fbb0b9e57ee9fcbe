//! A history that is read writes itself back, and gives the bests and days that its games imply.

use dobbar_games::History;

use crate::{device::Device, exercise::exercise, samples};

const RELEASED: [&[u8]; 2] = [
    include_bytes!("../../formats/1/history.jsonl"),
    include_bytes!("../../formats/2/trained/history.jsonl"),
];

pub fn seeds() -> Vec<Vec<u8>> {
    let fresh = samples::devices().map(|device| device.history);
    fresh.into_iter().filter(|file| !file.is_empty()).chain(RELEASED.map(Vec::from)).collect()
}

/// A line that does not look like an entry stays as it is.
fn sealed(line: &str) -> String {
    let game = line.split_once(r#""game":"#).and_then(|(_, rest)| rest.strip_suffix("}\n"));
    game.map_or(line.into(), |game| {
        let has = |key| game.contains(key);
        let version = if has(r#""times":"#) { 3 } else { 1 + u8::from(has(r#""given":"#)) };
        let sum = crc32fast::hash(game.as_bytes());
        format!("{{\"v\":{version},\"sum\":\"{sum:08x}\",\"game\":{game}}}\n")
    })
}

pub fn check(input: &[u8]) -> bool {
    History::read(input);
    let file = String::from_iter(String::from_utf8_lossy(input).split_inclusive('\n').map(sealed));
    let history = History::read(file.as_bytes());
    let games = history.games();
    assert_eq!(History::read(&History::entries(games).unwrap()).games(), games);
    for game in games {
        assert_eq!(games.iter().filter(|other| other.covers(game)).count(), 1);
    }
    let mut device = Device::new(9);
    device.history = file.into();
    device.load_history();
    for game in games {
        let counts = game.is_ranked_game();
        assert!(!counts || device.player.games.best(game.rules()) >= game.score);
        assert!(game.ranked_day().is_none_or(|date| device.player.games.has_tried(date)));
    }
    exercise(&mut device);
    !games.is_empty()
}
