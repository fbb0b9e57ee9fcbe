//! What is celebrated over the board. Only a first 2048 stops play, since it comes once in a life.

use dobbar_protocol::{Face, Reply, Rules, Tile, Tip};
use leptos::prelude::*;

use crate::{
    board::Chip,
    effects::effect,
    language::say,
    later, layers,
    state::{part, state},
    timers::after,
    widgets::{Answer, Button, Dialog},
    words,
};

const FLAGS: usize = 20;
/// As long as the goal swells over the board.
const SWELL_MILLIS: u64 = 1200;

#[derive(Clone)]
pub struct Moment {
    pub words: String,
    tile: Tile,
    is_the_goal: bool,
    /// In classic, with no help.
    is_first_2048: bool,
}

impl Moment {
    pub fn of(reply: &Reply) -> Option<Self> {
        let view = &reply.view;
        let goal = view.won.filter(|_| reply.news.celebrate);
        let tile = goal.or(reply.news.milestone.map(|milestone| milestone.tile))?;
        let words = match reply.news.milestone {
            Some(milestone) if milestone.is_first => say::first_tile(words::tile(tile)),
            _ if view.is_coached && matches!(tile.face, Face::Number(256..2048)) => {
                say::checkpoint_made(words::tile(tile))
            }
            _ => words::you_made(tile),
        };
        let is_first = reply.news.milestone.is_some_and(|milestone| milestone.is_first);
        let is_first_2048 = is_first && goal.is_some() && view.game.rules == Rules::classic();
        Some(Self { words, tile, is_the_goal: goal.is_some(), is_first_2048 })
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

fn first_2048(tile: Tile) {
    if untrack(layers::at_game) {
        layers::open_dialog(move || {
            view! {
                <Dialog title=say::first_tile(words::tile(tile))>
                    <div class="triumph"><Chip tile /></div>
                    <p>{say::first_2048_why()}</p>
                    <Answer look="pill main" label=say::share_the_picture() then=|| later::with(|later| (later.share_first_2048)()) />
                    <Button label=say::keep_playing() press=layers::close />
                </Dialog>
            }
        });
    }
}

#[component]
pub fn Moments() -> impl IntoView {
    let shown = RwSignal::new(None);
    effect(move || {
        if let Some(moment) = Moment::of(&state().reply.read()) {
            shown.set(Some(moment));
        }
    });
    effect(move || {
        if let Some(moment) = &*shown.read() {
            after(if moment.is_the_goal { 3200 } else { 1700 }, move || shown.set(None));
            if moment.is_first_2048 {
                let tile = moment.tile;
                after(SWELL_MILLIS, move || first_2048(tile));
            }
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
