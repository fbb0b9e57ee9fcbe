//! The first screen, which is only the game.

mod announce;
mod card;
mod coach;
mod extras;
mod gesture;
mod heading;
mod help;
mod keys;
mod line;
mod live_coach;
mod moments;
mod pad;
mod race;
mod result;
pub mod sound;
mod swipes;
mod tools;
mod warnings;

use coach::Coach;
use dobbar_protocol::Tip;
pub use extras::{Extra, draw_extra};
pub use gesture::claim;
pub use heading::open_result;
use leptos::{ev, prelude::*};

use crate::{
    board::{LiveBoard, Pointed},
    effects::effect,
    later, layers,
    listeners::{follow_shape, on_window},
    navigation::{Destination, navigate},
    state::{change_settings, part, peek, state},
    widgets::Joins,
};

#[component]
pub fn GameScreen() -> impl IntoView {
    let coach = Coach::new();
    let racing = race::Racing::new();
    keys::listen(racing);
    gesture::listen();
    sound::listen();
    demonstrate_once();
    let (frame, joins) = (part(|view| view.frame.clone()), part(|view| view.joins.clone()));
    let wide = part(|view| view.game.rules.sides.len() % 2 == 1);
    let boxed = part(|view| view.game.rules.sides.len() > 2);
    let stage = NodeRef::new();
    follow_shape(stage, state().upright);
    let square =
        part(|view| matches!(view.game.rules.sides[..], [rows, columns] if rows == columns));
    // Arrow keys would otherwise light up whichever button was last clicked.
    let pointed = RwSignal::new(false);
    on_window(ev::pointerdown, move |_| pointed.set(true));
    on_window(ev::keydown, move |key| _ = (key.key() == "Tab").then(|| pointed.set(false)));
    let ending = result::Ending::new();
    let ended = ending.is_shown;
    on_window(ev::keydown, move |key| {
        // An Escape that has just closed a page has been used.
        if key.key() == "Escape" && !key.default_prevented() && untrack(layers::at_game) {
            later::forget_what_was_asked();
            ending.dismiss();
        }
    });
    let meeting = part(result::is_meeting);
    let warning = live_coach::watch(coach);
    let hinted = Signal::derive(move || Pointed {
        better: coach.hint().map(|hint| hint.swipe),
        worse: None,
    });
    let prompt = live_coach::prompt();
    let line = move || match prompt.get().filter(|_| warning.read().is_none()) {
        _ if racing.is_shown() => later::draw(Extra::RaceLine(racing)),
        Some(prompt) => view! { <p class="prompt" role="status">{prompt}</p> }.into_any(),
        None => line::Line().into_any(),
    };
    let foot = Memo::new(move |_| (racing.is_finished(), ended.get(), racing.is_shown()));
    let foot = move || match foot.get() {
        (true, ..) => later::draw(Extra::RaceFinish(racing)),
        (_, true, _) => later::draw(Extra::Result(ending, warning)),
        (.., true) => later::draw(Extra::RaceSplits(racing)),
        _ => view! {
            <pad::Pad />
            <div class="tray">
                <card::Card ending warning />
                <tools::Tools coach />
            </div>
            <heading::Counts />
        }
        .into_any(),
    };
    let size = part(|view| view.settings.board_size.unwrap_or_default() as usize);
    let tip = part(|view| view.tip);
    let joins = move || {
        let joins = Some(joins.get()).filter(|joins| !joins.is_empty() && !ended.get())?;
        Some(view! { <Joins joins /> })
    };
    view! {
        <main
            class="game"
            style=("--size", move || size.get().to_string())
            class:ended=move || ended.get() || racing.is_finished()
            class:meeting=meeting
            class:wide=wide
            class:boxed=boxed
            class:square=square
            class:unswiped=move || tip.get() == Some(Tip::Swipe)
            class:pointed=pointed
            class:covered=|| layers::page_above(0)
            on:touchmove=gesture::claim
        >
            <heading::Title />
            <Show when=move || racing.is_shown() fallback=|| view! { <heading::Choice /> <heading::Scores /> }>
                {later::draw(Extra::RaceHeading(racing))}
            </Show>
            <div class="stage" node_ref=stage>
                <LiveBoard frame pointed=hinted upright=state().upright />
                <moments::Moments />
            </div>
            <div class="foot">
                {joins}
                {foot}
            </div>
            <div class="line">
                <Show when=move || coach.is_active() || state().coach_download.read().is_some() fallback=move || line>
                    {later::draw(Extra::Advice(coach))}
                </Show>
            </div>
            <warnings::SaveWarnings />
            <announce::Announcer coach />
        </main>
    }
}

/// Opens the demonstration when the board first has a new number of dimensions.
fn demonstrate_once() {
    let rules = part(|view| view.game.rules.clone());
    effect(move || {
        let axes = rules.read().sides.len();
        if axes > 2 && !peek(|view| view.settings.demonstrated.contains(&axes)) {
            change_settings(move |settings| settings.demonstrated.push(axes));
            navigate(Destination::Demonstration(rules.get()));
        }
    });
}
