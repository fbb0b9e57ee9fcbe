//! The sheet at the end of a game: the score, how others did, and what to do next.

mod footer;
mod next;
mod table;

use dobbar_protocol::{AskOutcome, AskRankings, Slot, Verdict, View, Warning};
use leptos::prelude::*;

use super::{heading::is_todays, live_coach};
use crate::{
    effects::effect,
    language::say,
    later,
    state::{part, peek, state},
    timers::after,
    widgets::{Button, load},
    words,
};

/// The sheet's buttons ignore presses at first: a finger may be on its way down for another swipe.
pub const GRACE_MILLIS: u64 = 600;

#[derive(Clone, Copy)]
pub struct Ending {
    /// The game is over, its last move has been seen, and its result has not been dismissed.
    pub is_shown: Memo<bool>,
    wants_sheet: RwSignal<bool>,
}

impl Ending {
    pub fn new() -> Self {
        let finished = part(|view| view.game.over.then(|| view.stamp.game.clone()));
        let wants_sheet = RwSignal::new(finished.read_untracked().is_some() && later::is_loaded());
        effect(move || match finished.read().is_some() {
            true => after(2 * state().slide_millis.get_untracked() as u64, move || {
                show_once_loaded(wants_sheet)
            }),
            false => wants_sheet.set(false),
        });
        Self { is_shown: Memo::new(move |_| wants_sheet.get()), wants_sheet }
    }

    pub fn show_again(self) {
        show_once_loaded(self.wants_sheet);
    }

    pub fn dismiss(self) {
        self.wants_sheet.set(false);
    }
}

/// Until then the card says that the game is over.
fn show_once_loaded(wants_sheet: RwSignal<bool>) {
    later::once_loaded(move || _ = wants_sheet.try_set(peek(|view| view.game.over)));
}

pub fn headline(view: &View) -> String {
    view.won.map_or(say::no_moves_left().into(), |goal| {
        format!("{} {}", words::you_made(goal), say::no_moves_left())
    })
}

/// The result has a table, or the player's week, so the board makes room for it.
pub fn is_meeting(view: &View) -> bool {
    view.slot == Slot::Today || view.has_rankings
}

fn caption(view: &View) -> String {
    match (view.game.date, view.game.ranked) {
        (Some(date), true) => words::days_game(date),
        (_, true) => say::no_moves_left().into(),
        (_, false) => say::practice().into(),
    }
}

/// How good the game was for this player. It says the win too, unless it names a tile already.
fn judgement(view: &View, verdict: Option<Verdict>) -> String {
    let top = words::tile(view.game.top);
    let said = match (verdict, &view.result) {
        (Some(Verdict::FirstTileAndBest), _) => return say::first_tile_and_best(top),
        (Some(Verdict::FirstTile), _) => return say::first_tile(top),
        (Some(Verdict::FirstGame), _) => say::first_score().into(),
        (Some(Verdict::NewBest), _) => say::new_best().into(),
        (Some(Verdict::Beats { beaten, of }), _) => {
            say::better_than(words::number(beaten), words::number(of))
        }
        (Some(Verdict::Below { average }), _) => say::your_average_is(words::number(average)),
        (None, Some(result)) if is_todays(view) => {
            say::todays_result_stays(words::number(result.score))
        }
        (None, Some(result)) => say::ranked_result_stays(words::number(result.score)),
        (None, None) => String::new(),
    };
    view.won.map_or(said.clone(), |goal| format!("{} {said}", words::you_made(goal)))
}

#[component]
pub fn ResultSheet(ending: Ending, warning: RwSignal<Option<Warning>>) -> impl IntoView {
    let ready = RwSignal::new(false);
    after(GRACE_MILLIS, move || ready.set(true));
    let about = part(|view| (view.stamp.clone(), view.today));
    let follow = move || {
        // A memo notifies only those who read it.
        about.get();
        state().games_changed.track();
    };
    let outcome = load(move || (follow(), AskOutcome).1);
    let rankings = load(move || (follow(), AskRankings::OnTheBoard).1);
    // The sheet stands without these if the history cannot be read.
    let outcome = Memo::new(move |_| outcome.get().and_then(Result::ok));
    let rankings = Memo::new(move |_| rankings.get().map(Result::unwrap_or_default));
    let turned = RwSignal::new(0);
    let ranking =
        Memo::new(move |_| rankings.read().iter().flatten().cycle().nth(turned.get()).cloned());
    let (caption, score, is_meeting) =
        (part(caption), part(|view| view.game.score), part(is_meeting));
    let judgement =
        move || judgement(&state().reply.read().view, outcome.get().and_then(|it| it.verdict));
    view! {
        <section class="sheet" class:ready=ready aria-labelledby="ending">
            <div class="final">
                <h2 id="ending">{caption}</h2>
                <p><span class="unseen">{say::score()} " "</span> <strong>{move || words::number(score.get())}</strong></p>
                <p class="judgement">{judgement}</p>
            </div>
            <Button look="bare" icon="x" label=say::close() press=move || ending.dismiss() />
            {move || warning.get().map(live_coach::speak)}
            <Show when=move || is_meeting.get() && warning.read().is_none()>
                <table::Table outcome rankings ranking turned />
            </Show>
            <next::Buttons ranking />
            <footer::Footer offers_the_course=Signal::derive(move || outcome.get().is_some_and(|it| it.offers_the_course)) />
        </section>
    }
}
