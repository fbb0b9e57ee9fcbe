//! More games.

use dobbar_protocol::{Action, AskGallery, Card, Family, Group, PageName, VariantArray};
use leptos::prelude::*;

use crate::{
    actions::play,
    board::Picture,
    language::say,
    navigation::open_page,
    sharing::share_page,
    widgets::{Icon, Page, loaded},
    words,
};

#[component]
pub fn Gallery() -> impl IntoView {
    let groups =
        |cards: Vec<Card>| Group::VARIANTS.iter().map(|&it| group(it, &cards)).collect_view();
    view! {
        <Page title=say::more_games() share=share_page(PageName::MoreGames, say::more_games()) wide=true>
            <div class="gallery">{loaded(|| AskGallery, groups)}</div>
        </Page>
    }
}

fn group(group: Group, cards: &[Card]) -> impl IntoView + use<> {
    let door = |icon, name, line, page| {
        view! {
            <button type="button" class="card" on:click=move |_| open_page(page)>
                <div class="stage"><Icon name=icon /></div>
                <strong>{name}</strong>
                <span>{line}</span>
            </button>
        }
    };
    let doors = match group {
        Group::OtherNumbers => {
            vec![door("coins", say::why_it_ends(), say::why_it_ends_line(), PageName::MakingChange)]
        }
        Group::YourOwn => vec![
            door("plus", say::make_a_game(), say::make_a_game_line(), PageName::YourOwn),
            door("shapes", say::free_game(), say::free_game_line(), PageName::FreeGame),
        ],
        _ => Vec::new(),
    };
    let is_plain = matches!(group, Group::Sizes | Group::Dimensions);
    view! {
        <section class:plain=is_plain>
            <h2>{say::group(group)}</h2>
            <div class="cards">
                {cards.iter().filter(|card| card.group == group).cloned().map(card).collect_view()}
                {doors}
            </div>
        </section>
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
            <strong>{name}</strong>
            <span>{line}</span>
            {(card.best > 0).then(|| view! { <small>{say::best()} " " {words::number(card.best)}</small> })}
            {card.under_way.then(|| view! { <b class="badge">{say::under_way()}</b> })}
        </button>
    }
}
