//! Shows what the directions do on a board with more than two dimensions.

use dobbar_protocol::{AskHelp, Frame, Rules};
use leptos::prelude::*;

use crate::{
    board::LiveBoard,
    language::say,
    layers,
    state::state,
    timers::every,
    widgets::{Button, Dialog, loaded},
    words,
};

const STEP_MILLIS: u64 = 1300;

pub fn open(rules: Rules) {
    layers::open_dialog(move || {
        let (rules, axes) = (rules.clone(), rules.sides.len());
        view! {
            <Dialog title=say::the_directions()>
                {loaded(move || AskHelp(rules.clone()), move |help| view! { <Tour frames=help.demonstration axes /> })}
            </Dialog>
        }
    });
}

#[component]
fn Tour(frames: Vec<Frame>, axes: usize) -> impl IntoView {
    let step = RwSignal::new(0);
    // The tour ends where it began, so it loops from its second frame.
    let moves = frames.len().saturating_sub(1).max(1);
    every(|| Some(STEP_MILLIS), move || step.update(|step| *step = *step % moves + 1));
    let frame = Memo::new(move |_| frames.get(step.get()).cloned().unwrap_or_default());
    let swipe = move || frame.read().motion.as_ref().map(|motion| motion.swipe);
    let way = move |(pair, way): (usize, String)| {
        let current = move || swipe().map_or(0, |swipe| swipe.axis() / 2) == pair;
        view! { <li class:current=current>{way}</li> }
    };
    view! {
        <div class="tour">
            <div class="stage"><LiveBoard frame upright=state().upright /></div>
            <p class="caption">{move || swipe().map_or("\u{a0}", say::swipe)}</p>
            <ul class="ways">{words::ways_to_swipe(axes).enumerate().map(way).collect_view()}</ul>
            <Button look="pill main" label=say::got_it() press=layers::close />
        </div>
    }
}
