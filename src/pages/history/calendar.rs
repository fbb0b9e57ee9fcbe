use dobbar_protocol::{Action, AskCalendar, AskRankings, Calendar, Date, Day, Ranking};
use leptos::prelude::*;

use super::games::listed;
use crate::{
    actions::play,
    friends::places,
    language::{self, say},
    layers,
    state::{part, peek, state},
    widgets::{Button, DayMark, Dialog, Figures, day_name, load, loaded, when_loaded},
    words::{self, Written},
};

/// A date in the calendar that the page goes by, and in the other if that is known.
fn in_both(date: Date, is_bikram: bool) -> (Written, Option<Written>) {
    match Written::bikram(date) {
        Some(bikram) if is_bikram => (bikram, Some(Written::western(date))),
        bikram => (Written::western(date), bikram),
    }
}

#[component]
pub fn Days() -> impl IntoView {
    let months_back = RwSignal::new(0u32);
    let today = part(|view| view.today);
    let loading = load(move || {
        // The answer depends on the date. A memo notifies only those who read it.
        today.get();
        state().games_changed.track();
        AskCalendar { months_back: months_back.get(), by_bikram: language::current().bikram_first }
    });
    let heading = move || month_names(loading.read().as_ref()?.as_ref().ok()?);
    let streaks = move || Some(streaks(loading.read().as_ref()?.as_ref().ok()?));
    let at_this_month = Signal::derive(move || months_back.get() == 0);
    view! {
        <div class="columns days">
            <div>
                <div class="month" data-repeats>
                    <Button look="bare" icon="chevron-left" label=say::earlier_month() press=move || *months_back.write() += 1 />
                    <div aria-live="polite">{heading}</div>
                    <Button look="bare" icon="chevron-right" label=say::later_month() disabled=at_this_month press=move || *months_back.write() -= 1 />
                </div>
                {when_loaded(loading, month)}
            </div>
            <div>
                {streaks}
                <p class="note centred">{say::streak_note()} " " {say::calendar_note()}</p>
            </div>
        </div>
    }
}

/// The month, over the two of the other calendar that it spans.
fn month_names(calendar: &Calendar) -> Option<impl IntoView + use<>> {
    let (own, from) = in_both(calendar.days.first()?.date, calendar.is_bikram);
    let (_, to) = in_both(calendar.days.last()?.date, calendar.is_bikram);
    let other = from.zip(to).map(|(from, to)| match from.year == to.year {
        true => format!("{} – {} {}", from.month, to.month, to.year),
        false => format!("{} {} – {} {}", from.month, from.year, to.month, to.year),
    });
    Some(view! { <h2>{own.month} " " {own.year}</h2> <small>{other}</small> })
}

fn streaks(calendar: &Calendar) -> impl IntoView + use<> {
    let figures = vec![
        (say::day_streak(), words::number(calendar.streak)),
        (say::longest_streak(), words::number(calendar.longest_streak)),
    ];
    view! { <Figures figures /> }
}

fn month(Calendar { days, is_bikram, .. }: Calendar) -> impl IntoView {
    let weekday = |index| view! { <span aria-hidden="true">{say::short_weekdays(index)}</span> };
    view! {
        <div class="calendar">
            {(0..7).map(weekday).collect_view()}
            {days.into_iter().map(|it| day(it, is_bikram)).collect_view()}
        </div>
    }
}

fn day(day: Day, is_bikram: bool) -> impl IntoView {
    let (date, opened, today) = (day.date, day.clone(), part(|view| view.today));
    let (own, other) = in_both(date, is_bikram);
    let (name, future) = (day_name(&day), day.future);
    view! {
        <button
            type="button"
            disabled=future
            aria-current=move || (today.get() == date).then_some("date")
            style:grid-column=(date.weekday + 1).to_string()
            on:click=move |_| open_day(opened.clone())
        >
            <span class="unseen">{name}</span>
            <span class="numbers" aria-hidden="true">{own.day} " " <small>{other.map(|other| other.day)}</small></span>
            <DayMark day />
        </button>
    }
}

fn friends(rankings: Vec<Ranking>) -> impl IntoView {
    let table = |Ranking { group, places: all, .. }| {
        let name = group.map_or(say::friends().into(), |group| group.name);
        view! { <section class="panel table"><header><h3><bdi>{name}</bdi></h3></header> {places(all, true)}</section> }
    };
    rankings.into_iter().map(table).collect_view()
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
            <Dialog title=words::wrapping_day(date)>
                {note.map(|note| view! { <p>{note}</p> })}
                {result.map(|result| view! { <div class="rows">{listed(result, layers::close)}</div> })}
                {loaded(move || AskRankings::Day(date), friends)}
                <Button look="pill main" icon="play" label press />
            </Dialog>
        }
    });
}
