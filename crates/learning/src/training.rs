//! Progress at puzzles. It touches no score, streak or deal. This is stored: see docs/formats.md.

use std::collections::BTreeMap;

use chrono::{Days as DayCount, NaiveDate};
use dobbar_engine::{Board, Rules, Swipe, compact, day};
use dobbar_games::{Days, is_storable};
use serde::{Deserialize, Serialize};

const FEWEST_SWIPES: u8 = 2;
const LENGTHS: usize = 6;
/// So many puzzles in a row, solved unaided, make the next ones a swipe longer.
const STEPS_PER_LENGTH: u8 = 3;
const TOP_STEP: u8 = STEPS_PER_LENGTH * LENGTHS as u8 - 1;
/// Long enough to have forgotten the answer, and soon enough to remember the lesson.
const COMES_BACK_AFTER: DayCount = DayCount::new(3);
const MOST_OWN: usize = 100;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Training {
    solved: u32,
    step: u8,
    /// For each length, how many of the further puzzles have been done with.
    done: [u32; LENGTHS],
    /// Days whose puzzle was solved.
    days: Days,
    /// By board code.
    own: BTreeMap<String, Own>,
}

/// A position from the player's own games.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Own {
    pub due: NaiveDate,
    /// The mistake that was made there. With none, there was a sure way to the next tile.
    pub played: Option<Swipe>,
}

impl Training {
    pub fn solved(&self) -> u32 {
        self.solved
    }

    pub fn has_solved(&self, date: NaiveDate) -> bool {
        self.days.contains(date)
    }

    /// The length of the next puzzle at the player's level, and its number among those.
    pub fn next(&self) -> (u8, usize) {
        let length = self.step / STEPS_PER_LENGTH;
        (FEWEST_SWIPES + length, self.done[usize::from(length)] as usize)
    }

    /// A miss costs two steps, so that about two puzzles in three are solved.
    pub fn finish_next(&mut self, is_solved: bool) {
        let done = &mut self.done[usize::from(self.step / STEPS_PER_LENGTH)];
        *done = done.saturating_add(1);
        self.step =
            if is_solved { TOP_STEP.min(self.step + 1) } else { self.step.saturating_sub(2) };
        self.solved = self.solved.saturating_add(is_solved.into());
    }

    pub fn solve_day(&mut self, date: NaiveDate) {
        self.solved = self.solved.saturating_add((!self.days.contains(date)).into());
        self.days.insert(date);
    }

    /// When the list is full, it takes no more.
    pub fn bring_back(&mut self, board: &Board, played: Option<Swipe>, today: NaiveDate) {
        let due = today
            .checked_add_days(COMES_BACK_AFTER)
            .filter(|&due| is_storable(due))
            .unwrap_or(today);
        if self.own.len() < MOST_OWN || self.own.contains_key(&board.code()) {
            self.own.insert(board.code(), Own { due, played });
        }
    }

    pub fn finish_own(&mut self, board: &Board, is_solved: bool, today: NaiveDate) {
        match self.own.remove(&board.code()) {
            Some(_) if is_solved => self.solved = self.solved.saturating_add(1),
            Some(own) => self.bring_back(board, own.played, today),
            None => {}
        }
    }

    pub fn forget(&mut self, board: &Board) {
        self.own.remove(&board.code());
    }

    /// The soonest due first.
    pub fn own(&self) -> Vec<(Board, Own)> {
        let board =
            |(code, &own): (&String, &Own)| Some((Board::read(Rules::CLASSIC, code).ok()?, own));
        let mut own = Vec::from_iter(self.own.iter().filter_map(board));
        compact::sort_by_key(&mut own, |(_, own)| own.due);
        own
    }

    pub fn is_valid(&self) -> bool {
        self.step <= TOP_STEP
            && self.days.is_valid()
            && self.own().iter().filter(|(board, _)| self.own.contains_key(&board.code())).count()
                == self.own.len()
    }

    /// The level is that of whoever has solved more.
    pub fn merge(&mut self, theirs: &Self) {
        if theirs.solved > self.solved {
            (self.solved, self.step) = (theirs.solved, theirs.step);
        }
        self.done = std::array::from_fn(|length| self.done[length].max(theirs.done[length]));
        theirs.days.iter().for_each(|date| self.days.insert(date));
        for (code, &own) in &theirs.own {
            if self.own.len() < MOST_OWN {
                self.own.entry(code.clone()).or_insert(own);
            }
        }
    }

    /// The entries of a backup. None if nothing has been done.
    pub fn entries(&self) -> Vec<String> {
        let done = self.done.map(|count| count.to_string()).join(", ");
        let days = Vec::from_iter(self.days.iter().map(|date| date.to_string())).join("/");
        let own = self.own.iter().map(|(code, Own { due, played })| {
            format!("own, {code}, {due}, {}", played.map_or('-', Swipe::letter))
        });
        let puzzles = format!("puzzles, {}, {}, {done}, {days}", self.solved, self.step);
        if *self == Self::default() {
            Vec::new()
        } else {
            [puzzles].into_iter().chain(own).collect()
        }
    }

    pub fn read_entry(&mut self, fields: &[&str]) -> Option<()> {
        match *fields {
            ["puzzles", solved, step, ref done @ .., days] => {
                let done: Vec<u32> =
                    done.iter().map(|count| count.parse().ok()).collect::<Option<_>>()?;
                (self.solved, self.done) = (solved.parse().ok()?, done.try_into().ok()?);
                self.step = step.parse().ok().filter(|&step| step <= TOP_STEP)?;
                for date in days.split_terminator('/') {
                    self.days.insert(day::parse(date).ok()?);
                }
            }
            ["own", code, due, played] if self.own.len() < MOST_OWN => {
                let played = if played == "-" {
                    None
                } else {
                    Some(Swipe::from_letter(played.parse().ok()?)?)
                };
                let code = Board::read(Rules::CLASSIC, code).ok()?.code();
                self.own.insert(code, Own { due: day::parse(due).ok()?, played });
            }
            _ => return None,
        }
        Some(())
    }
}
