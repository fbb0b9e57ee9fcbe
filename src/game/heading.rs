//! What stands above the board: title, streak, the one choice and the scores.

use dobbar_protocol::{Action, AskRankings, PageName, Ranking, Rules, Slot, View, WatchTarget};
use leptos::prelude::*;

use crate::{
    actions::act,
    language::{self, say},
    later,
    navigation::{self, Destination, navigate, open_replay, watch},
    state::{change_settings, part, request},
    widgets::{Button, Icon},
    words,
};

pub fn is_classic(view: &View) -> bool {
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
            <h1 class:unseen=is_hidden class:brand=move || variant.read().is_none() class:long=move || title().1.is_empty()>{move || title().0} " " <em>{move || title().1}</em></h1>
            <Show when=move || variant.read().is_none()>
                <Show when=move || has_streak.get() fallback=OtherLanguage><Streak /></Show>
            </Show>
            <Show when=move || variant.read().is_some() || !has_streak.get()>
                <Button look="bare" icon="circle-help" label=say::how_to_play() press=|| navigation::open_page(PageName::HowToPlay) />
            </Show>
            <div class="to-menu"><Button look="bare" icon="menu" label=say::menu() press=|| navigation::open_page(PageName::Menu) /></div>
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
    let (today, has_own_game) = (part(|view| view.today), part(|view| view.has_own_game));
    let pressed = |is_chosen: fn(&View) -> bool| {
        let is_chosen = part(is_chosen);
        move || is_chosen.get().to_string()
    };
    view! {
        <Show when=move || classic.get()>
            <div class="segments choice">
                <button type="button" aria-pressed=pressed(is_todays) on:click=|_| act(Action::ChooseToday)>
                    {move || say::today_is(words::nepali_date(today.get()))}
                    <Show when=move || today_is_done.get()>
                        <Icon name="check" />
                        <i class="unseen">", " {say::done()}</i>
                    </Show>
                </button>
                <button type="button" aria-pressed=pressed(|view| view.slot == Slot::New) on:click=|_| act(Action::ChooseNew(Rules::classic()))>
                    {move || if has_own_game.get() { say::your_game() } else { say::new_game() }}
                </button>
            </div>
        </Show>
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
        let too_long = if ranked.get() { 1_000_000 } else { 10_000 };
        score.get().max(best.get()) >= too_long
    };
    view! {
        <div class="scores" class:long=is_crowded>
            <p class="score">
                <span class="unseen">{say::score()} " "</span>
                <strong>{move || words::number(score.get())}</strong> " "
                <Show when=move || !ranked.get()><span class="badge">{say::practice()}</span></Show>
            </p>
            {move || result.get().map(ranked_result)}
            <p class="best" class:unseen=move || result.read().is_some()>
                <span>{say::best()} " "</span>
                <strong>{move || words::number(best.get())}</strong>
            </p>
        </div>
    }
}

/// The ranked game's score, which stays beside any practice that follows it.
fn ranked_result((is_todays, score): (bool, u64)) -> impl IntoView {
    view! {
        <button type="button" class="result" on:click=|_| later::with(|later| (later.open_result)())>
            <span>{if is_todays { say::todays_result() } else { say::ranked_result() }} " "</span>
            <b>{words::number(score)}</b>
        </button>
    }
}

/// Among friends' results, if there are any.
pub fn open_result() {
    request(AskRankings::OnTheBoard, |rankings| match rankings.into_iter().next() {
        Some(Ranking { group: Some(group), .. }) => navigate(Destination::Group(group.key)),
        Some(ranking) => navigate(Destination::Challenge(ranking.luck)),
        None => watch(WatchTarget::Result, open_replay),
    });
}

#[component]
pub fn Counts() -> impl IntoView {
    let counts = part(|view| view.counts.map(|counts| (counts, view.game.moves)));
    move || {
        let (counts, moves) = counts.get()?;
        let fours = counts.fours.map(|it| {
            format!(" · {}", say::share_of_fours(words::decimal((it * 100_000.0) as u64, 1)))
        });
        Some(
            view! { <p class="counts-line">{say::sum_and_moves(words::number(counts.sum), words::number(moves))} {fours}</p> },
        )
    }
}
