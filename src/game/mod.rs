//! The first screen, which is only the game.

mod announce;
mod coach;
mod demonstration;
mod gesture;
mod heading;
mod keys;
mod notices;
mod pad;
mod result;
mod sound;
mod tools;

use coach::Coach;
pub use demonstration::demonstrate;
use dobbar_protocol::{Action, Swipe};
use leptos::{ev, prelude::*};

use crate::{
    board::LiveBoard,
    ipc, layers,
    state::{part, peek, perform},
    timers::on_window,
    widgets::Joins,
};

/// Where keys, gestures and the pad all arrive.
fn swipe(swipe: Swipe) {
    ipc::in_turn(async move {
        let before = peek(|view| view.stamp.clone());
        perform(Action::Swipe(swipe)).await;
        if peek(|view| view.stamp == before) {
            announce::blocked(swipe);
        }
    });
}

/// A swipe along the axes between boxes, from the direction that it has inside a box.
fn between_boxes(direction: Swipe) -> Swipe {
    match peek(|view| view.about.rules.sides.len()) {
        2 => direction,
        // The boxes of 3D lie in a row or a column, so either direction serves.
        3 => Swipe::ALL[4 + direction as usize % 2],
        _ => Swipe::ALL[4 + direction as usize],
    }
}

#[component]
pub fn GameScreen() -> impl IntoView {
    let coach = Coach::new();
    keys::listen();
    gesture::listen();
    sound::listen();
    demonstration::offer_once();
    let (frame, joins) = (part(|view| view.frame.clone()), part(|view| view.joins.clone()));
    let wide = part(|view| view.about.rules.sides.len() % 2 == 1);
    // Arrow keys would otherwise light up whichever button was last clicked.
    let pointed = RwSignal::new(false);
    on_window(ev::pointerdown, move |_| pointed.set(true));
    on_window(ev::keydown, move |key| _ = (key.key() == "Tab").then(|| pointed.set(false)));
    let ended = result::ended();
    let joins = move || {
        let joins = Some(joins.get()).filter(|joins| !joins.is_empty() && !ended.get())?;
        Some(view! { <Joins joins /> })
    };
    view! {
        <main
            class="game"
            class:ended=ended
            class:wide=wide
            class:pointed=pointed
            class:covered=|| layers::page_above(0)
            on:touchmove=gesture::claim
        >
            <heading::Title />
            <heading::Choice />
            <div class="line">
                <Show when=move || coach.is_speaking() fallback=heading::DateLine>
                    <coach::Advice coach />
                </Show>
            </div>
            <heading::Scores />
            <div class="stage">
                <LiveBoard frame />
                <notices::Celebration />
            </div>
            <div class="foot">
                {joins}
                <Show when=move || !ended.get() fallback=result::ResultSheet>
                    <pad::Pad />
                    <tools::Tools coach />
                </Show>
            </div>
            <notices::Troubles />
            <announce::Announcer coach />
        </main>
    }
}
