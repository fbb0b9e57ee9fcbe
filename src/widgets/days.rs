//! How one day went, for the calendar and the week.

use dobbar_protocol::Day;
use leptos::prelude::*;

use super::Icon;
use crate::{board::TileFace, language::say, words};

/// For screen readers.
pub fn day_name(day: &Day) -> String {
    match day.top {
        Some(top) => say::day_with_tile(words::day(day.date), words::tile(top)),
        None if day.played => say::day_practised(words::day(day.date)),
        None => words::day(day.date),
    }
}

/// The day's top tile, or a tick for practice.
#[component]
pub fn DayMark(day: Day) -> impl IntoView {
    let mark = match day.top {
        None if day.played => view! { <Icon name="check" /> }.into_any(),
        top => view! { <TileFace tile=top /> }.into_any(),
    };
    view! { <span class="top-tile">{mark}</span> }
}
