//! What stands above the board: title, the one choice, the date and the scores.

use dobbar_protocol::{Action, Rules, Seat, View};
use leptos::prelude::*;

use crate::{
    language::say,
    layers::open_page,
    pages::{HelpPage, Menu},
    state::{act, part, peek},
    widgets::{Button, confirm},
    words,
};

fn is_classic(view: &View) -> bool {
    view.about.rules == Rules::classic()
}

#[component]
pub fn Title() -> impl IntoView {
    let variant = part(|view| (!is_classic(view)).then(|| view.about.rules.clone()));
    let help = || {
        let rules = peek(|view| view.about.rules.clone());
        open_page(move || view! { <HelpPage rules=rules.clone() /> });
    };
    let title = move || match variant.get().map(|rules| words::rules(&rules)) {
        None => words::digits(2048),
        Some(name) if name.chars().count() <= 3 => format!("{} · {name}", words::digits(2048)),
        Some(name) => name,
    };
    view! {
        <header>
            <h1 class:long=move || { !title().starts_with(&words::digits(2048)) }>{title}</h1>
            <Button look="bare" icon="circle-help" label=say::how_to_play() press=help />
            <Button look="bare" icon="menu" label=say::menu() press=|| open_page(Menu) />
        </header>
    }
}

/// Buttons, not radios: the arrow keys must go on playing while one has the focus.
#[component]
pub fn Choice() -> impl IntoView {
    let (classic, seat) = (part(is_classic), part(|view| view.seat));
    let option = move |label, own: Seat, action: fn() -> Action| {
        let pressed = move || (seat.get() == own).to_string();
        view! { <button type="button" aria-pressed=pressed on:click=move |_| act(action())>{label}</button> }
    };
    view! {
        <Show when=move || classic.get()>
            <div class="segments choice">
                {option(say::todays_game(), Seat::Today, || Action::ChooseToday)}
                {option(say::new_game(), Seat::New, || Action::ChooseNew(Rules::classic()))}
            </div>
        </Show>
    }
}

fn play_again() {
    if peek(|view| view.about.over || (view.about.moves == 0 && !view.can_redo)) {
        return act(Action::PlayAgain);
    }
    confirm(say::end_this_game(), say::end_this_game_why(), say::end_it(), || {
        act(Action::PlayAgain)
    });
}

fn countdown(millis_left: u64) -> String {
    let minutes = millis_left.div_ceil(60_000);
    match minutes / 60 {
        0 => say::next_in_minutes(words::digits(minutes)),
        hours => say::next_in_hours(words::digits(hours), words::digits(minutes % 60)),
    }
}

#[component]
pub fn DateLine() -> impl IntoView {
    let facts = part(|view| (view.seat, view.about.date, view.offer, view.today, is_classic(view)));
    let ranked = part(|view| view.about.ranked);
    let next = part(|view| countdown(view.millis_left));
    move || {
        let (seat, date, offer, today, classic) = facts.get();
        let date = date.map(words::day);
        let (icon, again) = match seat {
            Seat::New => ("refresh-cw", say::deal_again()),
            _ => ("rotate-ccw", say::start_again()),
        };
        match (seat, offer) {
            (Seat::Today, None) if ranked.get() => view! { <p>{date} " · " {next}</p> }.into_any(),
            (Seat::Today, Some(other)) => {
                let label = match other == today {
                    true => say::todays_is_ready().into(),
                    false => say::back_to_day(say::weekdays(other.weekday as usize)),
                };
                view! {
                    <p>{date}</p>
                    <Button look="link" label press=move || act(Action::OpenDay(other)) />
                }
                .into_any()
            }
            _ => view! {
                <Show when=move || !classic>
                    <Button look="link" icon="chevron-left" label=say::todays_game() press=|| act(Action::ChooseToday) />
                </Show>
                {date.filter(|_| classic).map(|date| view! { <p>{date}</p> })}
                <Button look="link" icon label=again press=play_again />
            }
            .into_any(),
        }
    }
}

#[component]
pub fn Scores() -> impl IntoView {
    let (score, best) = (part(|view| view.about.score), part(|view| view.best));
    let ranked = part(|view| view.about.ranked);
    view! {
        <div class="scores" class:long=move || { score.get().max(best.get()) >= 10_000_000 }>
            <p class="score">
                <span>
                    {say::score()} " "
                    <Show when=move || !ranked.get()><span class="badge">{say::practice()}</span></Show>
                </span>
                <strong>{move || words::number(score.get())}</strong>
            </p>
            <p class="best">
                <span>{say::best()} " "</span>
                <strong>{move || words::number(best.get())}</strong>
            </p>
        </div>
    }
}
