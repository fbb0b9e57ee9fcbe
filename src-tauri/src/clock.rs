//! The time and the luck that the core is given.

use chrono::{DateTime, Utc};
use dobbar_app::Moment;

pub fn moment() -> Moment {
    let (now, mut random) = (now(), [0; 32]);
    if let Err(error) = getrandom::fill(&mut random) {
        // A game can still be dealt on a system that has no randomness to give.
        log::error!("no randomness: {error}");
        random[..8].copy_from_slice(&now.timestamp_micros().to_le_bytes());
    }
    Moment::new(now, random)
}

#[cfg(not(debug_assertions))]
fn now() -> DateTime<Utc> {
    Utc::now()
}

/// In a debug build only, `DOBBAR_TEST_CLOCK` names a file of milliseconds to add to the time.
#[cfg(debug_assertions)]
fn now() -> DateTime<Utc> {
    let shifted = || {
        let millis = std::fs::read_to_string(std::env::var_os("DOBBAR_TEST_CLOCK")?).ok()?;
        Utc::now().checked_add_signed(chrono::TimeDelta::try_milliseconds(millis.parse().ok()?)?)
    };
    shifted().unwrap_or_else(Utc::now)
}
