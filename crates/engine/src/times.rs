//! How long each move of a game took. Its text is a stored format: see docs/formats.md.

use std::{fmt, str::FromStr};

use crate::Error;

/// A longer game has no times. They would no longer fit one of an account's entries.
pub const MAX_TIMED_MOVES: usize = 200_000;
pub const FIRST_SPLIT: u64 = 128;

/// A code is a scale times 256, plus a count of that scale's units. These are 2048verse's first five
/// scales, each with its start and its unit in milliseconds, so that its replays lose nothing.
pub(crate) const SCALES: [(u64, u64); 5] = [(0, 1), (256, 3), (1024, 12), (4096, 48), (16384, 192)];
const UNKNOWN: u64 = 1280;
/// The milliseconds follow, in [`LONG_DIGITS`].
const LONG: u64 = 1295;
const LONG_DIGITS: u32 = 7;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Times {
    /// Two digits of base 36 for each move.
    text: String,
    moves: usize,
    millis: u64,
    pub splits: Vec<Split>,
}

/// When a tile was first made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Split {
    pub tile: u64,
    pub moves: usize,
    pub millis: u64,
}

/// The nearest code in these scales, or none if the time is beyond them.
pub(crate) fn code_for(millis: u64, scales: &[(u64, u64)]) -> Option<u64> {
    let scale = scales.iter().rposition(|&(start, _)| start <= millis)?;
    let (start, unit) = scales[scale];
    let count = (millis - start + unit / 2) / unit;
    (count < 256 || scale + 1 < scales.len()).then(|| 256 * scale as u64 + count.min(255))
}

pub(crate) fn millis_for(code: u64, scales: &[(u64, u64)]) -> Option<u64> {
    scales.get(code as usize / 256).map(|(start, unit)| start + code % 256 * unit)
}

fn read_digits(text: &mut std::str::Chars, count: u32) -> Option<u64> {
    (0..count).try_fold(0, |number, _| Some(36 * number + u64::from(text.next()?.to_digit(36)?)))
}

fn read_step(text: &mut std::str::Chars) -> Option<Option<u64>> {
    match read_digits(text, 2)? {
        UNKNOWN => Some(None),
        LONG => read_digits(text, LONG_DIGITS).map(Some),
        code => millis_for(code, &SCALES).map(Some),
    }
}

impl Times {
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// From the first move to the last. A step of unknown time counts as 0.
    pub fn millis(&self) -> u64 {
        self.millis
    }

    /// The time before each move, where it is known.
    pub fn steps(&self) -> impl Iterator<Item = Option<u64>> {
        let mut text = self.text.chars();
        std::iter::from_fn(move || read_step(&mut text))
    }

    /// The step is rounded to the nearest that a code can hold.
    pub fn push(&mut self, step: Option<u64>) {
        let mut write = |number: u64, digits: u32| {
            let digit = |place| char::from_digit((number / 36_u64.pow(place) % 36) as u32, 36);
            self.text.extend((0..digits).rev().filter_map(digit));
        };
        let code = step.map_or(UNKNOWN, |millis| code_for(millis, &SCALES).unwrap_or(LONG));
        let long =
            step.filter(|_| code == LONG).map(|millis| millis.min(36_u64.pow(LONG_DIGITS) - 1));
        write(code, 2);
        long.into_iter().for_each(|millis| write(millis, LONG_DIGITS));
        self.count(long.or(millis_for(code, &SCALES)));
    }

    fn count(&mut self, step: Option<u64>) {
        self.millis += step.filter(|_| self.moves > 0).unwrap_or(0);
        self.moves += 1;
    }

    pub fn split(&self, tile: u64) -> Option<Split> {
        self.splits.iter().copied().find(|split| split.tile == tile)
    }
}

impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// With no splits, which only the game can give.
impl FromStr for Times {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (mut times, mut rest) = (Self { text: text.into(), ..Self::default() }, text.chars());
        while !rest.as_str().is_empty() {
            times.count(read_step(&mut rest).ok_or(Error::MissingCount)?);
            if times.moves > MAX_TIMED_MOVES {
                return Err(Error::TooLarge);
            }
        }
        Ok(times)
    }
}
