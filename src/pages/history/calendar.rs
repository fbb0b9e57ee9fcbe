use dobbar_protocol::{Action, AskCalendar, Calendar, Day};
use leptos::prelude::*;

use super::games::listed;
use crate::{
    actions::play,
    board::TileFace,
    language::say,
    layers,
    state::{part, peek, state},
    widgets::{Button, Dialog, Figures, Icon, load, when_loaded},
    words,
};

#[component]
pub fn Days() -> impl IntoView {
    let months_back = RwSignal::new(0u32);
    let today = part(|view| view.today);
    let loading = load(move || {
        // The answer depends on the date. A memo notifies only those who read it.
        today.get();
        state().changed.track();
        AskCalendar { months_back: months_back.get() }
    });
    let month = move || {
        let first = loading.read().as_ref()?.as_ref().ok()?.days.first()?.date;
        Some(format!("{} {}", words::month(first), words::digits(first.year)))
    };
    let at_this_month = Signal::derive(move || months_back.get() == 0);
    view! {
        <div class="month" data-repeats>
            <Button look="bare" icon="chevron-left" label=say::earlier_month() press=move || *months_back.write() += 1 />
            <h2 aria-live="polite">{month}</h2>
            <Button look="bare" icon="chevron-right" label=say::later_month() disabled=at_this_month press=move || *months_back.write() -= 1 />
        </div>
        {when_loaded(loading, calendar)}
        <p class="note centred">{say::calendar_note()}</p>
    }
}

fn calendar(calendar: Calendar) -> impl IntoView {
    let figures = vec![
        (say::day_streak(), words::number(calendar.streak)),
        (say::longest_streak(), words::number(calendar.longest_streak)),
    ];
    let weekday = |index| view! { <span aria-hidden="true">{say::short_weekdays(index)}</span> };
    view! {
        <div class="calendar">
            {(0..7).map(weekday).collect_view()}
            {calendar.days.into_iter().map(day).collect_view()}
        </div>
        <Figures figures />
    }
}

fn day(day: Day) -> impl IntoView {
    let Day { date, future, top, played, .. } = day;
    let name = match top {
        Some(top) => say::day_with_tile(words::day(date), words::tile(top)),
        None if played => say::day_practised(words::day(date)),
        None => words::day(date),
    };
    let mark = match top {
        None if played => view! { <Icon name="check" /> }.into_any(),
        top => view! { <TileFace tile=top /> }.into_any(),
    };
    let today = part(|view| view.today);
    view! {
        <button
            type="button"
            disabled=future
            aria-current=move || (today.get() == date).then_some("date")
            style:grid-column=(date.weekday + 1).to_string()
            on:click=move |_| open_day(day.clone())
        >
            <span class="unseen">{name}</span>
            <span aria-hidden="true">{words::digits(date.day)}</span>
            <span class="top-tile">{mark}</span>
        </button>
    }
}

fn open_day(day: Day) {
    layers::open_dialog(move || {
        let (date, result) = (day.date, day.result.clone());
        let is_today = peek(|view| view.today == date);
        let (note, label) = match (day.is_open, is_today) {
            (true, _) => (None, say::play()),
            (false, true) => (Some(say::todays_is_done()), say::open()),
            (false, false) => {
                let is_practised = day.played && day.top.is_none();
                (is_practised.then(say::practised_note), say::play_as_practice())
            }
        };
        // Closed first, so that a question about another game does not pile on top of it.
        let press = move || {
            layers::close();
            play(Action::OpenDay(date));
        };
        view! {
            <Dialog title=words::day(date)>
                {note.map(|note| view! { <p>{note}</p> })}
                {result.map(|result| view! { <div class="rows">{listed(result, layers::close)}</div> })}
                <Button look="pill main" icon="play" label press />
            </Dialog>
        }
    });
}
