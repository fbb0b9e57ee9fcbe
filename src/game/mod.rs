//! The first screen, which is only the game.

mod announce;
mod coach;
mod gesture;
mod heading;
mod help;
mod keys;
mod notices;
mod pad;
mod result;
mod sound;
mod swipes;
mod tools;

use coach::Coach;
use leptos::{ev, prelude::*};

use crate::{board::LiveBoard, layers, pages, state::part, timers::on_window, widgets::Joins};

#[component]
pub fn GameScreen() -> impl IntoView {
    let coach = Coach::new();
    keys::listen();
    gesture::listen();
    sound::listen();
    pages::demonstrate_once();
    let (frame, joins) = (part(|view| view.frame.clone()), part(|view| view.joins.clone()));
    let wide = part(|view| view.game.rules.sides.len() % 2 == 1);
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
                <Show when=move || coach.is_active() fallback=heading::DateLine>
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
            <pages::KeepingOffer ended />
            <notices::SaveWarnings />
            <announce::Announcer coach />
        </main>
    }
}
