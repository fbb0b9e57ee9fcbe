//! Says each move aloud, for a screen reader.

use dobbar_protocol::{Reply, Stamp, Swipe, Tip};
use leptos::prelude::*;

use super::{card::instruction, coach::Coach, moments::Moment, result::headline};
use crate::{
    board::place_name,
    effects::{effect, effect_with_last},
    language::say,
    reasons,
    state::{peek, state},
    words,
};

thread_local! {
    /// Numbered, so that the same words twice are still two announcements.
    static SAID: ArcRwSignal<(u64, String)> = ArcRwSignal::default();
}

fn announce(words: String) {
    SAID.with(|said| said.update(|said| *said = (said.0 + 1, words)));
}

pub fn blocked(swipe: Swipe) {
    let ending = peek(|view| view.game.over.then(|| headline(view)));
    announce(ending.unwrap_or_else(|| say::blocked(say::swipe(swipe))));
}

fn describe(reply: &Reply) -> String {
    let (view, board) = (&reply.view, &reply.view.frame.board);
    let tile_at = |cell: usize| board.cells.get(cell).copied().flatten().map(words::tile);
    let mut sentences = Vec::new();
    if let Some(motion) = &view.frame.motion {
        let joined: Vec<String> = motion.joined_cells().into_iter().filter_map(tile_at).collect();
        sentences.extend((!joined.is_empty()).then(|| say::joined(joined.join(", "))));
        let appeared = |cell| Some(say::appeared(tile_at(cell)?, place_name(&board.sides, cell)));
        sentences.extend(motion.appeared.and_then(appeared));
    }
    sentences.extend(Moment::of(reply).map(|moment| moment.words));
    sentences.extend(view.numberwang.then(|| say::thats_numberwang().into()));
    sentences.push(say::score_is(words::number(view.game.score)));
    sentences.extend(view.game.over.then(|| headline(view)));
    sentences.join(" ")
}

#[component]
pub fn Announcer(coach: Coach) -> impl IntoView {
    effect_with_last(move |last: Option<(Stamp, Option<Tip>)>| {
        let reply = state().reply.read();
        let worth_saying = reply.view.game.over || !untrack(|| coach.is_playing());
        if let Some((_, tip)) = last.filter(|last| last.0 != reply.view.stamp && worth_saying) {
            let new_tip = reply.view.tip.filter(|&new| Some(new) != tip);
            announce(untrack(|| {
                format!("{} {}", describe(&reply), new_tip.map_or("", instruction))
            }));
        }
        (reply.view.stamp.clone(), reply.view.tip)
    });
    effect(move || {
        if let Some(hint) = coach.hint() {
            announce(reasons::recommend(hint));
        }
    });
    // The screen is drawn anew for another language, and the last words were in the old one.
    announce(String::new());
    let text = || {
        let (number, words) = SAID.with(ArcRwSignal::get);
        words + if number % 2 == 0 { "" } else { "\u{a0}" }
    };
    view! { <p class="unseen" role="log" aria-live="polite" aria-atomic="true">{text}</p> }
}
