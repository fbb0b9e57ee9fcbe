//! The puzzles that ship. Each takes nine bytes of the file: its board as a little-endian word, and
//! then its goal's power times 16 plus its swipes. They are sorted by swipes.

use chrono::{Datelike, NaiveDate};

use super::Puzzle;
use crate::bitboard::Bitboard;

/// From Sunday, when Nepal's week begins, to its holiday on Saturday.
const SWIPES_BY_WEEKDAY: [u8; 7] = [2, 3, 4, 4, 5, 6, 7];

/// The first puzzles of each length are the daily ones, which come round after this many weeks.
/// Neither this nor those puzzles may ever change: two phones must show the same one.
const WEEKS: usize = 208;

const FILE: &[u8] = include_bytes!("../../puzzles.bin");

pub fn all() -> impl Iterator<Item = Puzzle> + Clone {
    FILE.as_chunks::<9>().0.iter().map(|&[board @ .., last]| Puzzle {
        board: Bitboard(u64::from_le_bytes(board)),
        goal: last >> 4,
        swipes: last & 15,
    })
}

pub fn pack(puzzles: &[Puzzle]) -> Vec<u8> {
    let bytes = |puzzle: &Puzzle| {
        puzzle.board.0.to_le_bytes().into_iter().chain([puzzle.goal << 4 | puzzle.swipes])
    };
    puzzles.iter().flat_map(bytes).collect()
}

fn of_length(swipes: u8) -> impl Iterator<Item = Puzzle> + Clone {
    all().filter(move |puzzle| puzzle.swipes == swipes)
}

/// How many of this length are kept for days.
pub fn daily_count(swipes: u8) -> usize {
    WEEKS * SWIPES_BY_WEEKDAY.iter().filter(|&&day| day == swipes).count()
}

pub fn swipes_on(date: NaiveDate) -> u8 {
    SWIPES_BY_WEEKDAY[date.weekday().num_days_from_sunday() as usize]
}

pub fn daily(date: NaiveDate) -> Option<Puzzle> {
    let (swipes, weekday) = (swipes_on(date), date.weekday().num_days_from_sunday() as usize);
    let week = date.num_days_from_ce().div_euclid(7).rem_euclid(WEEKS as i32) as usize;
    let earlier = SWIPES_BY_WEEKDAY[..weekday].iter().filter(|&&day| day == swipes).count();
    of_length(swipes).nth(earlier * WEEKS + week)
}

/// One that is no day's. They come round again once all have been given.
pub fn more(swipes: u8, given: usize) -> Option<Puzzle> {
    let mut others = of_length(swipes).skip(daily_count(swipes));
    others.nth(given.checked_rem(others.clone().count())?)
}
