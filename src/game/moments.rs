//! What is celebrated over the board. None of it takes a touch, so play goes straight on.

use dobbar_protocol::{Reply, Tile, Tip};
use leptos::prelude::*;

use crate::{
    board::Chip,
    language::say,
    state::{part, state},
    timers::after,
    words,
};

const FLAGS: usize = 20;

#[derive(Clone)]
pub struct Moment {
    pub words: String,
    tile: Tile,
    is_the_goal: bool,
}

impl Moment {
    pub fn of(reply: &Reply) -> Option<Self> {
        let view = &reply.view;
        let goal = view.won.filter(|_| reply.news.celebrate);
        let tile = goal.or(reply.news.milestone.map(|milestone| milestone.tile))?;
        let words = match reply.news.milestone {
            Some(milestone) if milestone.is_first => say::first_tile(words::tile(tile)),
            _ => words::you_made(tile),
        };
        Some(Self { words, tile, is_the_goal: goal.is_some() })
    }

    fn draw(self) -> impl IntoView {
        let flag = |index: usize| {
            view! { <i style=("--along", index.to_string()) style=("--lag", (index * 7 % 11).to_string()) /> }
        };
        let fanfare = self
            .is_the_goal
            .then(|| view! { {(0..FLAGS).map(flag).collect_view()} <Chip tile=self.tile /> });
        view! {
            <div class="celebration" class:big=self.is_the_goal aria-hidden="true">
                {fanfare}
                <p>{self.words}</p>
            </div>
        }
    }
}

#[component]
pub fn Moments() -> impl IntoView {
    let shown = RwSignal::new(None);
    Effect::new(move || {
        if let Some(moment) = Moment::of(&state().reply.read()) {
            shown.set(Some(moment));
        }
    });
    Effect::new(move || {
        if let Some(moment) = &*shown.read() {
            after(if moment.is_the_goal { 3200 } else { 1700 }, move || shown.set(None));
        }
    });
    let numberwang = part(|view| view.numberwang && !view.game.over);
    let is_unswiped = part(|view| view.tip == Some(Tip::Swipe));
    view! {
        {move || shown.get().map(Moment::draw)}
        <Show when=move || numberwang.get()>
            <p class="shout" aria-hidden="true">{say::thats_numberwang()}</p>
        </Show>
        <Show when=move || is_unswiped.get()><i class="finger" /></Show>
    }
}
