//! What stands above the board: title, the one choice, the date and the scores.

use dobbar_protocol::{Action, Rules, Slot, View, WatchTarget};
use leptos::prelude::*;

use crate::{
    actions::act,
    language::say,
    layers::open_page,
    pages::{HelpPage, Menu, open_replay, watch},
    state::{part, peek},
    widgets::{Button, Icon, confirm},
    words,
};

fn is_classic(view: &View) -> bool {
    view.game.rules == Rules::classic()
}

#[component]
pub fn Title() -> impl IntoView {
    let variant = part(|view| (!is_classic(view)).then(|| view.game.rules.clone()));
    let help = || {
        let rules = peek(|view| view.game.rules.clone());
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
    let (classic, slot) = (part(is_classic), part(|view| view.slot));
    let today_is_done = part(|view| view.today_is_done);
    let pressed = move |own: Slot| move || (slot.get() == own).to_string();
    view! {
        <Show when=move || classic.get()>
            <div class="segments choice">
                <button type="button" aria-pressed=pressed(Slot::Today) on:click=|_| act(Action::ChooseToday)>
                    {say::todays_game()}
                    <Show when=move || today_is_done.get()>
                        <Icon name="check" />
                        <i class="unseen">", " {say::done()}</i>
                    </Show>
                </button>
                <button type="button" aria-pressed=pressed(Slot::New) on:click=|_| act(Action::ChooseNew(Rules::classic()))>
                    {say::new_game()}
                </button>
            </div>
        </Show>
    }
}

fn play_again() {
    if peek(|view| view.game.over || (view.game.moves == 0 && !view.can_redo)) {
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
    let facts = part(|view| (view.slot, view.game.date, view.offer, view.today, is_classic(view)));
    let ranked = part(|view| view.game.ranked);
    let next = part(|view| countdown(view.millis_left));
    move || {
        let (slot, date, offer, today, classic) = facts.get();
        let date = match date {
            Some(date) if date == today && slot == Slot::Today && !ranked.get() => {
                Some(say::todays_try_is_done().into())
            }
            date => date.map(words::day),
        };
        let (icon, again) = match slot {
            Slot::New => ("refresh-cw", say::deal_again()),
            Slot::Today | Slot::Practice => ("rotate-ccw", say::start_again()),
        };
        match (slot, offer) {
            (Slot::Today, None) if ranked.get() => view! { <p>{date} " · " {next}</p> }.into_any(),
            (Slot::Today, Some(other)) => {
                let label = match other == today {
                    true => say::todays_is_ready().into(),
                    false => say::finish_day(words::weekday(other)),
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
    let (score, best) = (part(|view| view.game.score), part(|view| view.best));
    let ranked = part(|view| view.game.ranked);
    let result = part(|view| {
        view.result.as_ref().map(|result| (result.date == Some(view.today), result.score))
    });
    let is_crowded = move || {
        let too_long = if result.read().is_some() { 10_000 } else { 10_000_000 };
        score.get().max(best.get()) >= too_long
    };
    view! {
        <div class="scores" class:long=is_crowded>
            <p class="score">
                <span>
                    {say::score()} " "
                    <Show when=move || !ranked.get()><span class="badge">{say::practice()}</span></Show>
                </span>
                <strong>{move || words::number(score.get())}</strong>
            </p>
            {move || result.get().map(ranked_result)}
            <p class="best">
                <span>{say::best()} " "</span>
                <strong>{move || words::number(best.get())}</strong>
            </p>
        </div>
    }
}

/// The ranked game's score, which stays beside any practice that follows it.
fn ranked_result((is_todays, score): (bool, u64)) -> impl IntoView {
    view! {
        <button type="button" class="result" on:click=|_| watch(WatchTarget::Result, open_replay)>
            <span>{if is_todays { say::todays_result() } else { say::ranked_result() }} " "</span>
            <b>{words::number(score)}</b>
        </button>
    }
}
