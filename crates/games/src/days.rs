//! A set of dates, held as unbroken runs: small in a save, and each run is a streak.

use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

/// First and last dates, in order, with a gap between each run and the next.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Days(Vec<(NaiveDate, NaiveDate)>);

/// Deals and stored times have years of four digits. Date arithmetic is safe within them.
pub fn is_storable(date: impl Datelike) -> bool {
    (0..=9999).contains(&date.year())
}

fn length(first: NaiveDate, last: NaiveDate) -> u32 {
    (last - first).num_days() as u32 + 1
}

impl Days {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, date: NaiveDate) -> bool {
        let run = self.0.get(self.0.partition_point(|&(_, last)| last < date));
        run.is_some_and(|&(first, _)| first <= date)
    }

    pub fn insert(&mut self, date: NaiveDate) {
        if self.contains(date) {
            return;
        }
        let next = self.0.partition_point(|&(first, _)| first < date);
        let ends_before = next > 0 && self.0[next - 1].1.succ_opt() == Some(date);
        let starts_after = self.0.get(next).is_some_and(|run| run.0.pred_opt() == Some(date));
        match (ends_before, starts_after) {
            (true, true) => self.0[next - 1].1 = self.0.remove(next).1,
            (true, false) => self.0[next - 1].1 = date,
            (false, true) => self.0[next].0 = date,
            (false, false) => self.0.insert(next, (date, date)),
        }
    }

    /// The run that reaches today, or yesterday while today is still to play.
    pub fn streak(&self, today: NaiveDate) -> u32 {
        let alive = self.until(today).last().filter(|&(_, last)| length(last, today) <= 2);
        alive.map_or(0, |(first, last)| length(first, last))
    }

    pub fn longest_streak(&self, today: NaiveDate) -> u32 {
        self.until(today).map(|(first, last)| length(first, last)).max().unwrap_or(0)
    }

    /// Of the days up to today.
    pub fn count_after(&self, date: NaiveDate, today: NaiveDate) -> usize {
        let later = self.until(today).filter(|&(_, last)| last > date);
        later.map(|(first, last)| length(first, last).min(length(date, last) - 1) as usize).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = NaiveDate> + '_ {
        self.0
            .iter()
            .flat_map(|&(first, last)| first.iter_days().take_while(move |&day| day <= last))
    }

    /// Whether the runs are as this type keeps them, with dates that can name a deal.
    pub fn is_valid(&self) -> bool {
        self.0.iter().all(|&(first, last)| first <= last && is_storable(first) && is_storable(last))
            && self.0.is_sorted_by(|earlier, later| earlier.1 < later.0)
    }

    /// Days played while the clock ran ahead count only once they arrive.
    fn until(&self, today: NaiveDate) -> impl Iterator<Item = (NaiveDate, NaiveDate)> + '_ {
        let runs = self.0.iter().map(move |&(first, last)| (first, last.min(today)));
        runs.filter(|(first, last)| first <= last)
    }
}
