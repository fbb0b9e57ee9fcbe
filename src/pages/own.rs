//! Any board with any tile set.

use dobbar_protocol::{Action, Board, Family, Rules};
use leptos::prelude::*;

use super::play;
use crate::{
    board::Picture,
    language::say,
    widgets::{Button, Page, Segments, Select, labels},
    words,
};

const BOXED: [&[u8]; 3] = [&[3, 3, 3], &[2, 2, 2, 2], &[2, 2, 2, 2, 2]];
const SHORTEST_SIDE: u8 = 2;

#[component]
pub fn OwnPage() -> impl IntoView {
    let [kind, rows, columns, set] = [0, 2, 3, 0].map(RwSignal::<usize>::new);
    let sides = move || match kind.get().checked_sub(1) {
        Some(boxed) => BOXED[boxed].to_vec(),
        None => [rows, columns].map(|side| side.get() as u8 + SHORTEST_SIDE).to_vec(),
    };
    let rules = move || Rules { sides: sides(), family: Family::SETS[set.get()] };
    let kinds = [say::flat().into()].into_iter().chain(BOXED.map(words::shape)).collect();
    let side = |label, side: RwSignal<usize>| {
        let options = (SHORTEST_SIDE..=8).map(words::digits).collect();
        view! { <Select label options chosen=side choose=move |to| side.set(to) /> }
    };
    let picture = move || {
        let cells = vec![None; sides().into_iter().map(usize::from).product()];
        view! { <Picture board=Board { sides: sides(), cells } /> }
    };
    view! {
        <Page title=say::your_own()>
            <div class="stage preview" aria-hidden="true">{picture}</div>
            <Segments label=say::board() options=kinds chosen=kind choose=move |to| kind.set(to) />
            <Show when=move || kind.get() == 0>
                <div class="pair">{side(say::rows(), rows)} {side(say::columns(), columns)}</div>
            </Show>
            <Select label=say::tiles() options=labels(Family::SETS.len(), say::families) chosen=set choose=move |to| set.set(to) />
            <p class="note">{move || say::family_lines(set.get())}</p>
            <Button look="pill main" icon="play" label=say::play() press=move || play(Action::ChooseNew(untrack(rules))) />
        </Page>
    }
}
