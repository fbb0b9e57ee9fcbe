//! More games.

use dobbar_protocol::{Action, AskGallery, Card, Family, PageName};
use leptos::prelude::*;

use super::named::open;
use crate::{
    actions::play,
    board::Picture,
    language::say,
    sharing::share_page,
    widgets::{Button, Page, loaded},
    words,
};

#[component]
pub fn Gallery() -> impl IntoView {
    let cards = |cards: Vec<Card>| cards.into_iter().map(card).collect_view();
    view! {
        <Page title=say::more_games() share=share_page(PageName::MoreGames, say::more_games()) wide=true>
            <nav class="rows across">
                <Button look="row" icon="layout-grid" label=say::your_own() press=|| open(PageName::YourOwn) />
                <Button look="row" icon="shapes" label=say::free_game() press=|| open(PageName::FreeGame) />
                <Button look="row" icon="coins" label=say::making_change() press=|| open(PageName::MakingChange) />
            </nav>
            <div class="cards">{loaded(|| AskGallery, cards)}</div>
        </Page>
    }
}

fn card(card: Card) -> impl IntoView {
    let rules = card.rules;
    let line = match (rules.family, &rules.sides[..]) {
        (Family::PowersOfTwo, [3, 3]) => say::line_3x3(),
        (Family::PowersOfTwo, [5, 5]) => say::line_5x5(),
        (Family::PowersOfTwo, [6, 6]) => say::line_6x6(),
        (Family::PowersOfTwo, [3, 3, 3]) => say::line_3d(),
        (Family::PowersOfTwo, [2, 2, 2, 2]) => say::line_4d(),
        (Family::PowersOfTwo, [2, 2, 2, 2, 2]) => say::line_5d(),
        (family, _) => say::family_line(family),
    };
    let name = words::rules(&rules);
    view! {
        <button type="button" class="card" on:click=move |_| play(Action::ChooseNew(rules.clone()))>
            <div class="stage" aria-hidden="true"><Picture board=card.picture /></div>
            <div>
                <strong>{name}</strong>
                <span>{line}</span>
                <small>
                    {say::best()} " " {words::number(card.best)} " "
                    {card.under_way.then(|| view! { <span class="badge">{say::under_way()}</span> })}
                </small>
            </div>
        </button>
    }
}
