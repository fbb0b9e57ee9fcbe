//! The list of what a text holds, when that is more than one thing.

use dobbar_protocol::{Offer, Origin, Several};
use leptos::prelude::*;

use crate::{
    board::{Chip, Picture},
    language::say,
    layers,
    navigation::open_one,
    state::state,
    widgets::{Button, Icon, Page, Waiting},
    words,
};

const PAGE: usize = 40;

pub fn open(Several { list, offers }: Several) {
    layers::open_page(move || {
        let (offers, count, shown) = (offers.clone(), offers.len(), RwSignal::new(PAGE));
        let rows = move || {
            let offers = offers.iter().cloned().enumerate().take(shown.get());
            offers.map(|(index, offer)| row(offer, move || open_one(list, index))).collect_view()
        };
        view! {
            <Page title=say::choose_one()>
                <p class="note">{say::found_in_the_text(words::number(count))}</p>
                <div class="rows">{rows}</div>
                <Show when=move || shown.get() < count>
                    <Button look="link" label=say::show_more() press=move || *shown.write() += PAGE />
                </Show>
                <div class="floating"><Waiting when=state().is_opening label=say::opening() /></div>
            </Page>
        }
    });
}

fn row(offer: Offer, open: impl Fn() + 'static) -> AnyView {
    let icon = |name| view! { <span class="chip symbol"><Icon name /></span> }.into_any();
    let moves = |count: usize| say::count_of_moves(words::number(count));
    let (picture, name, about, score) = match offer {
        Offer::Game(game) => {
            let imported = (game.origin == Origin::Imported).then(|| say::imported().into());
            let about = game.date.map(words::short_date).or(imported).into_iter();
            let about = Vec::from_iter(about.chain([moves(game.moves)])).join(" · ");
            let score = (game.moves > 0).then(|| words::number(game.score));
            (view! { <Chip tile=game.top /> }.into_any(), words::game(&game), about, score)
        }
        Offer::Unchecked { rules, moves: count } => {
            (icon("play"), words::rules(&rules), moves(count), None)
        }
        Offer::Board(board) => {
            let shape = words::shape(&board.sides);
            let picture =
                view! { <span class="chip stage" aria-hidden="true"><Picture board /></span> };
            (picture.into_any(), say::board().into(), shape, None)
        }
        Offer::Puzzle(date) => {
            (icon("puzzle"), say::puzzle().into(), words::short_dates(date), None)
        }
        Offer::Backup => {
            (icon("hard-drive"), say::backup().into(), say::tap_to_restore().into(), None)
        }
        Offer::Broken(why) => {
            return view! { <p class="row listed">{icon("x")} <span><small>{words::error(&why)}</small></span></p> }
                .into_any();
        }
    };
    view! {
        <button type="button" class="row listed" on:click=move |_| open()>
            {picture}
            <span><strong>{name}</strong> <small>{about}</small></span>
            <b>{score}</b>
        </button>
    }
    .into_any()
}
