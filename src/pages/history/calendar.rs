use dobbar_protocol::{Action, AskCalendar, Calendar, Date, Day};
use leptos::prelude::*;

use super::games::listed;
use crate::{
    board::TileFace,
    language::say,
    layers,
    pages::play,
    state::{part, peek},
    widgets::{Button, Dialog, Figures, loaded},
    words,
};

#[component]
pub fn Days() -> impl IntoView {
    let months_back = RwSignal::new(0u32);
    let today = part(|view| view.today);
    let month = move || {
        let months =
            today.get().year * 12 + today.get().month as i32 - 1 - months_back.get() as i32;
        let first = Date { month: months.rem_euclid(12) as u32 + 1, ..today.get() };
        format!("{} {}", words::month(first), words::digits(months.div_euclid(12)))
    };
    let at_this_month = Signal::derive(move || months_back.get() == 0);
    view! {
        <div class="month">
            <Button look="bare" icon="chevron-left" label=say::earlier_month() press=move || *months_back.write() += 1 />
            <h2 aria-live="polite">{month}</h2>
            <Button look="bare" icon="chevron-right" label=say::later_month() disabled=at_this_month press=move || *months_back.write() -= 1 />
        </div>
        {loaded(move || AskCalendar { months_back: months_back.get() }, calendar)}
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
    let Day { date, future, top, .. } = day;
    let name =
        top.map_or(words::day(date), |top| say::day_with_tile(words::day(date), words::tile(top)));
    view! {
        <button
            type="button"
            disabled=future
            aria-current=peek(|view| view.today == date).then_some("date")
            style:grid-column=(date.weekday + 1).to_string()
            on:click=move |_| open_day(day.clone())
        >
            <span class="unseen">{name}</span>
            <span aria-hidden="true">{words::digits(date.day)}</span>
            <span class="top-tile"><TileFace tile=top /></span>
        </button>
    }
}

fn open_day(day: Day) {
    layers::open_dialog(move || {
        let (date, result) = (day.date, day.result.clone());
        let is_open = peek(|view| view.today == date) || (day.top.is_some() && result.is_none());
        let label = if is_open { say::play() } else { say::play_as_practice() };
        view! {
            <Dialog title=words::day(date)>
                {result.map(|result| view! { <div class="rows">{listed(result, layers::close)}</div> })}
                <Button look="pill main" icon="play" label press=move || play(Action::OpenDay(date)) />
            </Dialog>
        }
    });
}
