//! Timers that end with the component that made them.

use std::{cell::Cell, time::Duration};

use leptos::prelude::*;

use crate::{effects::effect, listeners::visible};

pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// Call inside an effect: the timer is cancelled when the effect runs again or ends.
pub fn after(millis: u64, then: impl FnOnce() + 'static) {
    if let Ok(timer) = set_timeout_with_handle(then, Duration::from_millis(millis)) {
        on_cleanup(move || timer.clear());
    }
}

/// Calls `tick` at the period in milliseconds that `period` gives, but never while hidden.
pub fn every(period: impl Fn() -> Option<u64> + 'static, tick: impl Fn() + Copy + 'static) {
    let visible = visible();
    effect(move || {
        let period = period().filter(|_| visible.get()).map(Duration::from_millis);
        if let Some(Ok(timer)) = period.map(|period| set_interval_with_handle(tick, period)) {
            on_cleanup(move || timer.clear());
        }
    });
}

/// An event's time stamp, or [`now`], as milliseconds since 1970. It never goes back while the page is open.
/// The page's own clock may stop while the device sleeps, so it catches up with the calendar's.
pub fn steady_millis(time_stamp: f64) -> i64 {
    thread_local! {
        static ORIGIN: Cell<f64> = const { Cell::new(f64::MIN) };
    }
    let by_the_calendar = js_sys::Date::now() - now();
    if by_the_calendar > ORIGIN.get() + 1000.0 {
        ORIGIN.set(by_the_calendar);
    }
    (ORIGIN.get() + time_stamp).round() as i64
}
