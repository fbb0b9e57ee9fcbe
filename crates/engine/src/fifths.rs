//! Circle of fifths. A tile is a count of steps round the circle: 1 is C, 2 is G, and 13 is C
//! again.

/// The tile that closes the circle.
pub const CLOSED: u64 = 13;

/// New tiles come no closer than this to the leading tile. Each further step then takes about as
/// much work as a 128 in classic, where a fixed C would double the work at every step.
const PACE: u64 = 6;

/// A tile's place on the circle, from 0 for C to 11 for F.
pub fn note(tile: u64) -> u8 {
    (tile.saturating_sub(1) % 12) as u8
}

/// How many times the circle has been closed on the way to this tile.
pub fn laps(tile: u64) -> u64 {
    tile.saturating_sub(1) / 12
}

/// Equal notes join, on whichever lap they are, into the note a fifth above.
pub(crate) fn join(line: &[u64]) -> Option<(usize, u64)> {
    match *line {
        [first, second, ..] if note(first) == note(second) => Some((2, first.max(second) + 1)),
        _ => None,
    }
}

/// New tiles follow the leader, but wait for the last tile so that none is ever stranded.
pub(crate) fn appearing(cells: &[u64]) -> [u64; 2] {
    let tiles = || cells.iter().copied().filter(|&tile| tile > 0);
    let behind_leader = tiles().max().unwrap_or(0).saturating_sub(PACE).max(1);
    let common = behind_leader.min(tiles().min().unwrap_or(1));
    [common, common + 1]
}
