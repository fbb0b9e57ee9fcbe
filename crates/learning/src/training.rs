//! Progress at puzzles, the course and endings. It touches no score, streak or deal. This is stored: see docs/formats.md.

use std::collections::BTreeMap;

use chrono::{Days as DayCount, NaiveDate};
use dobbar_engine::{Board, Rules, Swipe, compact, day};
use dobbar_games::{Days, is_storable};
use serde::{Deserialize, Serialize};

use crate::{course::Course, endings::Endings};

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
    /// Days whose puzzle was missed at the first try.
    #[serde(default, skip_serializing_if = "Days::is_empty")]
    missed: Days,
    /// By board code.
    own: BTreeMap<String, Own>,
    /// When each of the latest that were done with had been due, so that merging brings none back.
    #[serde(default)]
    settled: BTreeMap<String, NaiveDate>,
    #[serde(default, skip_serializing_if = "Course::is_empty")]
    pub course: Course,
    #[serde(default, skip_serializing_if = "Endings::is_empty")]
    pub endings: Endings,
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

    pub fn has_tried(&self, date: NaiveDate) -> bool {
        self.days.contains(date) || self.missed.contains(date)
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

    pub fn miss_day(&mut self, date: NaiveDate) {
        self.missed.insert(date);
    }

    /// When the list is full, it takes no more.
    pub fn bring_back(&mut self, board: &Board, played: Option<Swipe>, today: NaiveDate) {
        let due = today
            .checked_add_days(COMES_BACK_AFTER)
            .filter(|&due| is_storable(due))
            .unwrap_or(today);
        if self.own.len() < MOST_OWN || self.own.contains_key(&board.code()) {
            self.add_own(board.code(), Own { due, played });
        }
    }

    pub fn finish_own(&mut self, board: &Board, is_solved: bool, today: NaiveDate) {
        let Some(&own) = self.own.get(&board.code()) else { return };
        if is_solved {
            self.solved = self.solved.saturating_add(1);
            self.forget(board);
        } else {
            self.bring_back(board, own.played, today);
        }
    }

    pub fn forget(&mut self, board: &Board) {
        if let Some(own) = self.own.get(&board.code()) {
            self.settle(board.code(), own.due);
        }
    }

    /// Of two for one board, the one that is due later is the newer.
    fn add_own(&mut self, code: String, own: Own) {
        let order = |own: &Own| (own.due, own.played.map(Swipe::letter));
        let is_newer = self.own.get(&code).is_none_or(|held| order(&own) > order(held));
        if is_newer && self.settled.get(&code).is_none_or(|&settled| own.due > settled) {
            self.own.insert(code, own);
        }
        if self.own.len() > MOST_OWN {
            self.own.pop_last();
        }
    }

    fn settle(&mut self, code: String, due: NaiveDate) {
        if self.own.get(&code).is_some_and(|own| own.due <= due) {
            self.own.remove(&code);
        }
        let settled = self.settled.entry(code).or_insert(due);
        *settled = due.max(*settled);
        if self.settled.len() > MOST_OWN {
            let oldest = self.settled.iter().min_by_key(|&(_, due)| due).map(|it| it.0.clone());
            self.settled.remove(&oldest.unwrap_or_default());
        }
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
            && self.missed.is_valid()
            && self.course.is_valid()
            && self.endings.is_valid()
            && self
                .settled
                .iter()
                .all(|(code, &due)| is_storable(due) && Board::read(Rules::CLASSIC, code).is_ok())
            && self.own().iter().filter(|(board, _)| self.own.contains_key(&board.code())).count()
                == self.own.len()
    }

    /// The level is that of whoever has done more puzzles at theirs.
    pub fn merge(&mut self, theirs: &Self) {
        let level =
            |it: &Self| (it.done.iter().map(|&count| u64::from(count)).sum::<u64>(), it.step);
        self.step = level(self).max(level(theirs)).1;
        self.solved = self.solved.max(theirs.solved);
        self.done = std::array::from_fn(|length| self.done[length].max(theirs.done[length]));
        theirs.days.iter().for_each(|date| self.days.insert(date));
        theirs.missed.iter().for_each(|date| self.missed.insert(date));
        self.course.merge(&theirs.course);
        self.endings.merge(&theirs.endings);
        theirs.settled.iter().for_each(|(code, &due)| self.settle(code.clone(), due));
        theirs.own.iter().for_each(|(code, &own)| self.add_own(code.clone(), own));
    }

    /// The entries of a backup. None if nothing has been done.
    pub fn entries(&self) -> Vec<String> {
        let done = self.done.map(|count| count.to_string()).join(", ");
        let [days, missed] = [&self.days, &self.missed]
            .map(|days| Vec::from_iter(days.iter().map(|date| date.to_string())).join("/"));
        let missed = (!missed.is_empty()).then(|| format!("missed, {missed}"));
        let own = self.own.iter().map(|(code, Own { due, played })| {
            format!("own, {code}, {due}, {}", played.map_or('-', Swipe::letter))
        });
        let puzzles = format!("puzzles, {}, {}, {done}, {days}", self.solved, self.step);
        if *self == Self::default() {
            Vec::new()
        } else {
            let settled = self.settled.iter().map(|(code, due)| format!("settled, {code}, {due}"));
            [puzzles]
                .into_iter()
                .chain(missed)
                .chain(own)
                .chain(settled)
                .chain(self.course.entries())
                .chain(self.endings.entries())
                .collect()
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
            ["missed", days] => {
                for date in days.split('/') {
                    self.missed.insert(day::parse(date).ok()?);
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
            ["settled", code, due] => {
                self.settle(Board::read(Rules::CLASSIC, code).ok()?.code(), day::parse(due).ok()?);
            }
            ["ending", id, played, best] => self.endings.read_entry(id, played, best)?,
            _ => self.course.read_entry(fields)?,
        }
        Some(())
    }
}
