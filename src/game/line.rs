//! The quiet line at the foot of the game. It has two things at most, so that it is one line on a phone.

use dobbar_protocol::{Action, Date, Exit, GameAction, PageName, Slot, Tile, View};
use leptos::prelude::*;

use super::heading::{is_classic, is_todays};
use crate::{
    actions::act,
    ipc,
    language::say,
    navigation::{self, ExitLink, Taking},
    state::{part, peek, state},
    widgets::{Button, confirm},
    words,
};

const HOUR_MILLIS: u64 = 3_600_000;

#[derive(Clone, PartialEq)]
enum Item {
    Words(String),
    NotSyncing,
    BackToToday,
    Leave(Exit, Taking),
    /// With its checkpoint.
    StartAgain(Option<Tile>),
    Offer(Date),
}

/// Abroad it gives the time of day, since the change is not at the player's midnight.
pub fn next_game(view: &View) -> String {
    match (view.millis_left / HOUR_MILLIS, words::change_of_day_abroad()) {
        (0, _) => say::next_in_minutes(words::digits(view.millis_left.div_ceil(60_000))),
        (_, Some(time)) => say::next_at(time),
        (hours, None) => say::next_in_hours(words::digits(hours)),
    }
}

fn about(view: &View) -> Option<String> {
    Some(match view.game.date {
        None => return view.has_rankings.then(|| say::friends_challenge().into()),
        Some(date) if !is_todays(view) => words::short_date(date),
        Some(_) if !view.game.at_stake() => say::todays_try_is_done().into(),
        Some(_) if view.millis_left < HOUR_MILLIS => next_game(view),
        Some(_) if view.is_newcomer && view.offer.is_none() => say::same_game_today().into(),
        Some(date) if view.offer.is_some() => words::short_date(date),
        Some(date) => words::western_day(date),
    })
}

fn items(view: &View) -> Vec<Item> {
    let (exits, has_link) = (ipc::exits(), state().last_link.read().is_some());
    let is_days_try = view.slot == Slot::Today && view.game.at_stake();
    let again = (!is_days_try).then_some(Item::StartAgain(view.checkpoint));
    let first = match view.offer {
        _ if !is_classic(view) => Some(Item::BackToToday),
        _ if view.must_sign_in => Some(Item::NotSyncing),
        _ if has_link && exits.contains(&Exit::App) => {
            Some(Item::Leave(Exit::App, Taking::LastLink))
        }
        _ if exits.contains(&Exit::Browser) => Some(Item::Leave(Exit::Browser, Taking::Everything)),
        Some(_) if again.is_some() => again.clone(),
        _ => about(view).map(Item::Words),
    };
    let second = view.offer.filter(|_| is_classic(view)).map(Item::Offer).or(again);
    first.into_iter().chain(second).collect()
}

#[component]
pub fn Line() -> impl IntoView {
    let (items, today) = (part(items), part(|view| view.today));
    let item = move |item| {
        match item {
        Item::Words(words) => view! { <p>{words}</p> }.into_any(),
        Item::NotSyncing => NotSyncing().into_any(),
        Item::BackToToday => view! { <Button look="link" icon="chevron-left" label=say::todays_game() press=|| act(Action::ChooseToday) /> }.into_any(),
        Item::Leave(exit, taking) => view! { <ExitLink exit taking /> }.into_any(),
        Item::StartAgain(checkpoint) => view! { <Button look="link" icon="rotate-ccw" label=again_label(checkpoint) press=start_again /> }.into_any(),
        Item::Offer(date) => {
            let label = if today.get() == date { say::todays_is_ready() } else { say::finish_yesterdays() };
            view! { <Button look="link" label press=move || act(Action::OpenDay(date)) /> }.into_any()
        }
    }
    };
    move || items.get().into_iter().map(item).collect_view()
}

#[component]
pub fn NotSyncing() -> impl IntoView {
    view! { <Button look="link" icon="refresh-cw" label=say::not_syncing() press=|| navigation::open_page(PageName::Account) /> }
}

pub fn again_label(checkpoint: Option<Tile>) -> String {
    checkpoint.map_or(say::start_again().into(), |tile| say::back_to_checkpoint(words::tile(tile)))
}

fn start_again() {
    if peek(|view| view.game.over || (view.game.moves == 0 && !view.can_redo)) {
        return act(GameAction::PlayAgain);
    }
    let (why, yes) = match peek(|view| view.checkpoint) {
        Some(_) => (say::checkpoint_why(), say::go_back()),
        None => (say::end_this_game_why(), say::start_again()),
    };
    confirm(say::end_this_game(), why, yes, || act(GameAction::PlayAgain));
}
