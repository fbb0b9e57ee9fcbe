//! The menu's rows, which a wide window keeps in view.

use dobbar_protocol::{Action, PageName};
use leptos::prelude::*;

use super::open_page;
use crate::{
    actions::play,
    language::say,
    layers,
    state::part,
    widgets::{Button, Icon},
    words,
};

fn rows() -> [(&'static str, &'static str, PageName); 6] {
    [
        ("users", say::friends(), PageName::Friends),
        ("graduation-cap", say::learn(), PageName::Learn),
        ("timer", say::race(), PageName::Race),
        ("history", say::history(), PageName::History),
        ("layout-grid", say::more_games(), PageName::MoreGames),
        ("settings", say::settings(), PageName::Settings),
    ]
}

#[component]
pub fn MenuRows() -> impl IntoView {
    let row = |(icon, label, page)| view! { <Button look="row" icon label press=move || open_page(page) /> };
    view! { <nav class="rows"><BackToPractice /> {rows().map(row)}</nav> }
}

#[component]
fn BackToPractice() -> impl IntoView {
    let is_waiting = part(|view| view.practice_waiting);
    view! {
        <Show when=move || is_waiting.get()>
            <Button look="row" icon="rotate-ccw" label=say::back_to_practice() press=|| play(Action::ChoosePractice) />
        </Show>
    }
}

#[component]
pub fn Sidebar() -> impl IntoView {
    let row = |icon, label: &'static str, page: Option<PageName>| {
        let is_current =
            move || page.map_or(!layers::page_above(0), |it| layers::first_page() == Some(it));
        let press = move |_| {
            layers::close_all();
            page.into_iter().for_each(open_page);
        };
        view! {
            <button type="button" class="row" aria-current=move || is_current().then_some("page") on:click=press>
                <Icon name=icon /> <span>{label}</span>
            </button>
        }
    };
    view! {
        <nav class="sidebar" aria-label=say::menu()>
            <p aria-hidden="true">{say::dobbar()} " " <em>{words::digits(2048)}</em></p>
            {row("play", say::play(), None)}
            {rows().map(|(icon, label, page)| row(icon, label, Some(page)))}
            <BackToPractice />
        </nav>
    }
}
