//! What stands above the board: title, streak, the one choice, the date and the scores.

use dobbar_protocol::{Action, Date, GameAction, PageName, Rules, Slot, View, WatchTarget};
use leptos::prelude::*;

use crate::{
    actions::act,
    language::{self, say},
    navigation::{self, open_replay, watch},
    state::{change_settings, part, peek, state},
    widgets::{Button, Icon, confirm},
    words,
};

fn is_classic(view: &View) -> bool {
    view.game.rules == Rules::classic()
}

/// False for yesterday's game, which is in the same slot.
pub fn is_todays(view: &View) -> bool {
    view.slot == Slot::Today && view.game.date == Some(view.today)
}

#[component]
pub fn Title() -> impl IntoView {
    let variant = part(|view| (!is_classic(view)).then(|| view.game.rules.clone()));
    let title = move || match variant.get().map(|rules| words::rules(&rules)) {
        None => (say::dobbar().into(), words::digits(2048)),
        Some(name) if name.chars().count() <= 3 => (words::digits("2048 ·"), name),
        Some(name) => (name, String::new()),
    };
    let has_streak = part(|view| view.streak > 0 && view.tip.is_none());
    let turn_of = part(|view| view.turn_of.as_ref().map(words::player));
    // A player's name takes the title's place, but another game's name has to show beside it.
    let is_hidden = move || turn_of.read().is_some() && variant.read().is_none();
    view! {
        <header>
            {move || turn_of.get().map(|name| view! { <Turn name /> })}
            <h1 class:unseen=is_hidden class:long=move || title().1.is_empty()>{move || title().0} " " <em>{move || title().1}</em></h1>
            <Show when=move || variant.read().is_none()>
                <Show when=move || has_streak.get() fallback=OtherLanguage><Streak /></Show>
            </Show>
            <Button look="bare" icon="circle-help" label=say::how_to_play() press=|| navigation::open_page(PageName::HowToPlay) />
            <Button look="bare" icon="menu" label=say::menu() press=|| navigation::open_page(PageName::Menu) />
        </header>
    }
}

#[component]
fn Turn(name: String) -> impl IntoView {
    view! {
        <button type="button" class="tag turn" aria-label=say::turn_of(&name) on:click=|_| navigation::open_page(PageName::Players)>
            <span><Icon name="user" /> <bdi>{name.clone()}</bdi></span>
        </button>
    }
}

/// A newcomer may not be able to read their way to Settings.
#[component]
fn OtherLanguage() -> impl IntoView {
    let other = language::other();
    let switch = move |_| change_settings(|settings| settings.language = Some(other.code.into()));
    view! { <button type="button" class="tag" lang=other.code on:click=switch><span>{other.name}</span></button> }
}

/// The flame is lit once today counts.
#[component]
fn Streak() -> impl IntoView {
    let (days, is_lit) =
        (part(|view| words::number(view.streak)), part(|view| view.has_played_today));
    view! {
        <button type="button" class="tag streak" class:lit=is_lit title=say::day_streak() on:click=|_| navigation::open_page(PageName::History)>
            <span><Icon name="flame" /> <i class="unseen">{say::day_streak()} " "</i> {days}</span>
        </button>
    }
}

/// Buttons, not radios: the arrow keys must go on playing while one has the focus.
#[component]
pub fn Choice() -> impl IntoView {
    let (classic, today_is_done) = (part(is_classic), part(|view| view.today_is_done));
    let pressed = |is_chosen: fn(&View) -> bool| {
        let is_chosen = part(is_chosen);
        move || is_chosen.get().to_string()
    };
    view! {
        <Show when=move || classic.get()>
            <div class="segments choice">
                <button type="button" aria-pressed=pressed(is_todays) on:click=|_| act(Action::ChooseToday)>
                    {say::todays_game()}
                    <Show when=move || today_is_done.get()>
                        <Icon name="check" />
                        <i class="unseen">", " {say::done()}</i>
                    </Show>
                </button>
                <button type="button" aria-pressed=pressed(|view| view.slot == Slot::New) on:click=|_| act(Action::ChooseNew(Rules::classic()))>
                    {say::new_game()}
                </button>
            </div>
        </Show>
    }
}

fn start_again() {
    if peek(|view| view.game.over || (view.game.moves == 0 && !view.can_redo)) {
        return act(GameAction::PlayAgain);
    }
    confirm(say::end_this_game(), say::end_this_game_why(), say::start_again(), || {
        act(GameAction::PlayAgain)
    });
}

pub fn countdown(millis_left: u64) -> String {
    let minutes = millis_left.div_ceil(60_000);
    match minutes / 60 {
        0 => say::next_in_minutes(words::digits(minutes)),
        hours => say::next_in_hours(words::digits(hours), words::digits(minutes % 60)),
    }
}

/// Two things at most, so that it is one line on a phone.
#[component]
pub fn DateLine() -> impl IntoView {
    let facts = part(|view| (view.slot, view.game.date, view.offer, view.game.at_stake()));
    let (classic, todays) = (part(is_classic), part(is_todays));
    let must_sign_in = part(|view| view.must_sign_in);
    let has_rival = part(|view| view.rival.is_some());
    let last_hour =
        part(|view| (view.millis_left < 3_600_000).then(|| countdown(view.millis_left)));
    let dates = move |date: Date| match last_hour.get() {
        Some(countdown) => format!("{} · {countdown}", words::short_date(date)),
        None => words::day(date),
    };
    move || {
        match facts.get() {
        _ if state().app_link.read().is_some() => view! { <p>{has_rival.get().then(say::friends_challenge)}</p> <navigation::OpenInApp /> }.into_any(),
        (_, _, offer, is_at_stake) if must_sign_in.get() && classic.get() => view! {
            <NotSyncing />
            {offer.map(|date| view! { <Offer date /> })}
            {(offer.is_none() && !(is_at_stake && todays.get())).then(|| view! { <Again /> })}
        }
        .into_any(),
        _ if !classic.get() => view! {
            <Button look="link" icon="chevron-left" label=say::todays_game() press=|| act(Action::ChooseToday) />
            <Again />
        }
        .into_any(),
        (_, date, Some(other), true) => view! { <p>{date.map(words::short_date)}</p> <Offer date=other /> }.into_any(),
        (.., Some(other), false) => view! { <Again /> <Offer date=other /> }.into_any(),
        (Slot::Today, date, None, true) => view! { <p>{date.map(dates)}</p> }.into_any(),
        _ if todays.get() => view! { <p>{say::todays_try_is_done()}</p> <Again /> }.into_any(),
        (_, Some(date), ..) => view! { <p>{words::short_dates(date)}</p> <Again /> }.into_any(),
        _ => view! { <p>{has_rival.get().then(say::friends_challenge)}</p> <Again /> }.into_any(),
    }
    }
}

#[component]
pub fn NotSyncing() -> impl IntoView {
    view! { <Button look="link" icon="refresh-cw" label=say::not_syncing() press=|| navigation::open_page(PageName::Account) /> }
}

#[component]
fn Again() -> impl IntoView {
    view! { <Button look="link" icon="rotate-ccw" label=say::start_again() press=start_again /> }
}

#[component]
fn Offer(date: Date) -> impl IntoView {
    let today = part(|view| view.today);
    move || {
        let label =
            if today.get() == date { say::todays_is_ready() } else { say::finish_yesterdays() };
        view! { <Button look="link" label press=move || act(Action::OpenDay(date)) /> }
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
