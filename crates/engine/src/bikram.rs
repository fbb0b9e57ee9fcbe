//! Bikram Sambat, Nepal's calendar. It is for display only, and never names a deal.

use std::fmt;

use chrono::{Days, NaiveDate};

const FIRST_YEAR: i32 = 2070;
const FIRST_DAY: NaiveDate = NaiveDate::from_ymd_opt(2013, 4, 14).expect("a real date");

/// The days in each month, which are fixed a year at a time. Those from 2084 on are computed from
/// the Surya Siddhanta's solar transits: check each against its almanac once that is out.
const YEARS: [&[u8]; 17] = [
    &[31, 31, 31, 32, 31, 31, 29, 30, 30, 29, 30, 30],
    &[31, 31, 32, 31, 31, 31, 30, 29, 30, 29, 30, 30],
    &[31, 32, 31, 32, 31, 30, 30, 29, 30, 29, 30, 30],
    &[31, 32, 31, 32, 31, 30, 30, 30, 29, 29, 30, 31],
    &[31, 31, 31, 32, 31, 31, 30, 29, 30, 29, 30, 30],
    &[31, 31, 32, 31, 31, 31, 30, 29, 30, 29, 30, 30],
    &[31, 32, 31, 32, 31, 30, 30, 30, 29, 29, 30, 30],
    &[31, 32, 31, 32, 31, 30, 30, 30, 29, 30, 29, 31],
    &[31, 31, 31, 32, 31, 31, 30, 29, 30, 29, 30, 30],
    &[31, 31, 32, 31, 31, 31, 30, 29, 30, 29, 30, 30],
    &[31, 32, 31, 32, 31, 30, 30, 30, 29, 29, 30, 30],
    &[31, 32, 31, 32, 31, 30, 30, 30, 29, 30, 29, 31],
    &[31, 31, 32, 31, 31, 31, 30, 29, 30, 29, 30, 30],
    &[31, 31, 32, 31, 31, 31, 30, 29, 30, 29, 30, 30],
    &[31, 32, 31, 32, 31, 30, 30, 30, 29, 29, 30, 31],
    &[30, 32, 31, 32, 31, 30, 30, 30, 29, 30, 29, 31],
    &[31, 31, 32, 31, 31, 31, 30, 29, 30, 29, 30, 30],
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bikram {
    pub year: i32,
    /// From 1 for Baisakh.
    pub month: u32,
    pub day: u32,
}

/// The length of every month in the table, in order.
fn months() -> impl Iterator<Item = u8> {
    YEARS.into_iter().flatten().copied()
}

impl Bikram {
    /// None outside the table.
    pub fn of(date: NaiveDate) -> Option<Self> {
        let mut days_left = u32::try_from((date - FIRST_DAY).num_days()).ok()?;
        for (index, length) in (0..).zip(months().map(u32::from)) {
            if days_left < length {
                let year = FIRST_YEAR + (index / 12) as i32;
                return Some(Self { year, month: index % 12 + 1, day: days_left + 1 });
            }
            days_left -= length;
        }
        None
    }

    /// The Western dates of this month, or of one that many before it. None outside the table.
    pub fn days_of_month(self, months_back: u32) -> Option<Vec<NaiveDate>> {
        let own = u32::try_from(self.year - FIRST_YEAR).ok()? * 12 + self.month - 1;
        let index = own.checked_sub(months_back)? as usize;
        let first = FIRST_DAY + Days::new(months().take(index).map(u64::from).sum());
        Some(first.iter_days().take(months().nth(index)?.into()).collect())
    }
}

impl fmt::Display for Bikram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}
