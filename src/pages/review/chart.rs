//! The game from end to end: a scrubber, drawn over the chance of each next tile once that is known.

use dobbar_protocol::{Fault, Grade, Tile};
use leptos::prelude::*;

use super::{branch::Branch, watched::Watched};
use crate::{
    board::{Chip, percent},
    language::say,
    widgets::{Icon, Line},
};

pub fn colour(grade: Grade) -> &'static str {
    match grade {
        Grade::Blunder => "dot blunder",
        Grade::Mistake => "dot mistake",
        Grade::Inaccuracy => "dot",
        Grade::Good | Grade::Best => "dot good",
    }
}

pub fn timeline(game: Watched, branch: Branch) -> impl IntoView {
    let place = move |at: usize| percent(at as f64 / game.length().max(1) as f64);
    let has_chances = Memo::new(move |_| !game.review.read().chances.is_empty());
    let line = move || {
        let (values, width) =
            game.review.with(|it| (it.chances.clone(), percent(it.progress.into())));
        has_chances.get().then(
            || view! { <div class="so-far" style:width=width><Line values highest=1.0 /></div> },
        )
    };
    let made = move |&(at, tile): &(usize, Tile)| view! { <span class="made" style:left=place(at)><Chip tile /></span> };
    let dot = move |Fault { at, grade, chance }| {
        view! { <i class=colour(grade) style:left=place(at) style:bottom=percent(chance.into()) /> }
    };
    let scrub = move |event| {
        branch.close();
        game.go_to(event_target_value(&event).parse().unwrap_or(0));
    };
    let run = move |_| {
        branch.close();
        game.run_or_pause();
    };
    let is_running = move || game.is_running.get();
    view! {
        <div class="timeline" class:charted=has_chances>
            <button type="button" class="bare" aria-label=move || if is_running() { say::pause() } else { say::watch() } on:click=run>
                {move || view! { <Icon name=if is_running() { "pause" } else { "play" } /> }}
            </button>
            <div class="plot">
                <div aria-hidden="true">
                    {line}
                    {move || game.review.read().made.iter().map(made).collect_view()}
                    {move || game.mistakes().into_iter().map(dot).collect_view()}
                    <i class="now-at" style:left=move || place(game.at.get()) />
                </div>
                <input type="range" aria-label=say::moves() max=game.length() prop:value=move || game.at.get().to_string() on:input=scrub />
            </div>
            <Show when=move || has_chances.get()><small>{say::chance_of_the_next_tile()}</small></Show>
        </div>
    }
}
