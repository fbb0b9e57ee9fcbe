//! Any board with any tile set.

use dobbar_protocol::{Action, AskCard, Card, Family, Rules};
use leptos::prelude::*;

use crate::{
    actions::play,
    board::Picture,
    language::say,
    widgets::{Button, Page, Segments, Select, load, named, when_loaded},
    words,
};

const BOXED: [&[u8]; 3] = [&[3, 3, 3], &[2, 2, 2, 2], &[2, 2, 2, 2, 2]];
const SIDES: [u8; 7] = [2, 3, 4, 5, 6, 7, 8];

#[component]
pub fn OwnPage() -> impl IntoView {
    // None is a flat board.
    let boxed = RwSignal::new(None::<&[u8]>);
    let [rows, columns] = [4, 5].map(RwSignal::<u8>::new);
    let family = RwSignal::new(Family::PowersOfTwo);
    let sides = move || boxed.get().map_or_else(|| vec![rows.get(), columns.get()], <[u8]>::to_vec);
    let rules = move || Rules { sides: sides(), family: family.get() };
    let mut kinds = vec![(None, say::flat().into())];
    kinds.extend(BOXED.map(|sides| (Some(sides), words::shape(sides))));
    let side = |label, side: RwSignal<u8>| {
        view! { <Select label options=named(&SIDES, words::digits) chosen=side choose=move |to| side.set(to) /> }
    };
    let card = load(move || AskCard(rules()));
    let picture = move || Some(view! { <Picture board=card.get()?.ok()?.picture /> });
    let offer = |card: Card| {
        view! {
            <p class="note">{say::family_line(card.rules.family)}</p>
            <Button look="pill main" icon="play" label=say::play() press=move || play(Action::ChooseNew(card.rules.clone())) />
        }
    };
    view! {
        <Page title=say::make_a_game()>
            <div class="stage preview" aria-hidden="true">{picture}</div>
            <Segments label=say::board() options=kinds chosen=boxed choose=move |to| boxed.set(to) />
            <Show when=move || boxed.read().is_none()>
                <div class="pair">{side(say::rows(), rows)} {side(say::columns(), columns)}</div>
            </Show>
            <Select label=say::tiles() options=named(&Family::sets(), say::family) chosen=family choose=move |to| family.set(to) />
            {when_loaded(card, offer)}
        </Page>
    }
}
