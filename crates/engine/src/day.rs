//! The day in Kathmandu, which names Today's game wherever the device is.

use chrono::{DateTime, NaiveDate, NaiveTime, TimeDelta, Utc};
use chrono_tz::Asia::Kathmandu;

use crate::{Error, error::excerpt};

pub fn at(instant: DateTime<Utc>) -> NaiveDate {
    instant.with_timezone(&Kathmandu).date_naive()
}

/// The instant when a day gives way to the next.
pub fn end_of(date: NaiveDate) -> DateTime<Utc> {
    let Some(next) = date.succ_opt() else { return DateTime::<Utc>::MAX_UTC };
    // The clocks skipped midnight when 1986 began, so take the first minute that exists.
    (0..60)
        .map(|minute| next.and_time(NaiveTime::MIN + TimeDelta::minutes(minute)))
        .find_map(|time| time.and_local_timezone(Kathmandu).earliest())
        .map_or(DateTime::<Utc>::MAX_UTC, |midnight| midnight.to_utc())
}

/// When a day's standings close, 24 hours after it ends. Its game stays ranked until then.
pub fn standings_close(date: NaiveDate) -> DateTime<Utc> {
    end_of(date).checked_add_signed(TimeDelta::hours(24)).unwrap_or(DateTime::<Utc>::MAX_UTC)
}

/// Reads exactly `YYYY-MM-DD`, so that one date has one name.
pub fn parse(text: &str) -> Result<NaiveDate, Error> {
    let date = text.parse::<NaiveDate>().ok();
    date.filter(|date| text.len() == 10 && date.to_string() == text)
        .ok_or_else(|| Error::UnknownDate(excerpt(text)))
}
