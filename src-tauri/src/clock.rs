//! The time and the luck that `player` is given.

use chrono::{DateTime, Utc};
use dobbar_player::{GameId, Moment};

pub fn moment() -> Moment {
    let now = now();
    // A game can still be dealt on a system that has no randomness to give.
    let random = || getrandom::u64().unwrap_or(now.timestamp_micros() as u64);
    Moment { now, id: GameId(random()), seed: random() }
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
