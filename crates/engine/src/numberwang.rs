//! Numberwang: classic underneath, but labels mislead and now and then unlike tiles join.
//! Both come from stream 1 of the deal, so a game replays.

use crate::{Deal, TileSet};

/// Words below this make labels; word `LABEL_WORDS + n` decides move n, counted from 0.
const LABEL_WORDS: usize = 64;

/// One move in this many is Numberwang.
const ODDS: u64 = 8;

pub(crate) fn strikes(deal: Deal, move_number: usize) -> bool {
    (u64::from(deal.extra_word(LABEL_WORDS + move_number)) * ODDS) >> 32 == 0
}

/// On a Numberwang move a tile also joins its half, and the larger doubles.
pub fn join(line: &[u64], strikes: bool) -> Option<(usize, u64)> {
    match *line {
        [a, b, ..] if strikes && a.max(b) == 2 * a.min(b) => Some((2, 2 * a.max(b))),
        _ => TileSet::PowersOfTwo.join(line),
    }
}

/// What a tile claims to be, in tenths. Within a game, equal tiles have equal labels and
/// different tiles have different ones.
pub fn label(deal: Deal, tile: u64) -> i32 {
    let mut taken = Vec::new();
    let mut label = 0;
    for word in (0..=tile.max(1).ilog2()).map(|power| deal.extra_word(power as usize)) {
        let size = (word >> 8) as i32;
        label = match word % 8 {
            0 => -10 * (size % 99 + 1),
            1 => size % 200,
            2 => 10 * (size % 900 + 100),
            _ => 10 * (size % 100),
        };
        while taken.contains(&label) {
            label += 10;
        }
        taken.push(label);
    }
    label
}
