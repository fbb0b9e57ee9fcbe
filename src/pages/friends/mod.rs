//! Friends: the player's groups, plain challenges, and the server's standings.

pub mod challenge;
pub mod group;
mod members;
mod standings;

use std::sync::Arc;

use dobbar_protocol::{Action, AskFriends, Friends, PageName, Ranking, SignIn};
use leptos::prelude::*;

use crate::{
    actions::play,
    friends::{ask_name, names, start_group},
    language::say,
    navigation::{Destination, navigate, open_page},
    state::{part, state},
    widgets::{Button, Icon, Page, loaded},
    words,
};

#[component]
pub fn FriendsPage() -> impl IntoView {
    let is_signed_in = part(|view| view.sign_in == SignIn::In);
    let today = part(|view| view.today);
    let ask = move || (today.get(), state().games_changed.track(), AskFriends).2;
    view! {
        <Page title=say::friends()>
            {loaded(ask, list)}
            <Show when=move || is_signed_in.get()><standings::TodaysStandings /></Show>
        </Page>
    }
}

fn list(Friends { name, groups, challenges }: Friends) -> impl IntoView {
    let has_groups = !groups.is_empty();
    let label = name.as_ref().map_or(say::add_your_name().into(), say::your_name_is);
    let rename = move || ask_name(name.clone().unwrap_or_default(), false, Arc::new(|| {}));
    view! {
        {(!has_groups).then(|| view! {
            <p>{say::start_a_group_why()}</p>
            <Button look="pill main" icon="users" label=say::start_a_group() press=|| start_group(None) />
        })}
        <div class="rows">{groups.into_iter().map(row).collect_view()}</div>
        <div class="rows">
            {has_groups.then(|| view! { <Button look="row" icon="plus" label=say::start_a_group() press=|| start_group(None) /> })}
            <Button look="row" icon="clipboard-paste" label=say::paste_a_game() press=|| open_page(PageName::Paste) />
            <Button look="row" icon="pencil" label press=rename />
        </div>
        {(!challenges.is_empty()).then(|| view! { <h2>{say::challenges()}</h2> })}
        <div class="rows">{challenges.into_iter().map(row).collect_view()}</div>
    }
}

/// One table in brief, which opens it.
pub fn row(ranking: Ranking) -> impl IntoView {
    let leaders = ranking.places.iter().filter_map(|it| Some((&it.person, it.score?))).take(3);
    let leaders =
        leaders.map(|(who, it)| format!("{} {}", names::person(who), words::number(it.points)));
    let about = Some(Vec::from_iter(leaders).join(" · ")).filter(|it| !it.is_empty());
    let name = match (&ranking.group, ranking.date) {
        (Some(group), _) => group.name.clone(),
        (None, Some(date)) => words::short_dates(date),
        (None, None) => names::game(&ranking),
    };
    let Ranking { group, luck, .. } = ranking;
    let icon = if group.is_some() { "users" } else { "user" };
    let open = move |_| {
        navigate(
            group
                .clone()
                .map_or(Destination::Challenge(luck.clone()), |it| Destination::Group(it.key)),
        );
    };
    view! {
        <button type="button" class="row listed one-line" on:click=open>
            <Icon name=icon />
            <span><strong><bdi>{name}</bdi></strong> <small>{about.unwrap_or(say::nobody_yet().into())}</small></span>
        </button>
    }
}

/// The way on from any table, while there is a day's game to play.
#[component]
fn PlayToday() -> impl IntoView {
    let is_done = part(|view| view.today_is_done);
    view! {
        <Show when=move || !is_done.get()>
            <Button look="pill main" label=say::play_todays() press=|| play(Action::ChooseToday) />
        </Show>
    }
}
