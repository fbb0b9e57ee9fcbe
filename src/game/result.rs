//! The sheet at the end of a game.

use dobbar_protocol::{Action, Rules, Seat, View, Watch};
use leptos::prelude::*;

use super::tools;
use crate::{
    language::say,
    pages::{can_review, open_review, open_share},
    state::{act, part, request, state},
    timers::after,
    widgets::{Button, Figures},
    words,
};

/// The sheet's buttons ignore presses at first: a finger may be on its way down for another swipe.
const GRACE_MILLIS: u64 = 600;

/// The game is over, and its last move has been seen.
pub fn ended() -> Signal<bool> {
    let over = part(|view| view.about.over);
    let ended = RwSignal::new(over.get_untracked());
    Effect::new(move || match over.get() {
        true => after(2 * state().slide_millis.get_untracked() as u64, move || ended.set(true)),
        false => ended.set(false),
    });
    Memo::new(move |_| ended.get()).into()
}

pub fn headline(view: &View) -> String {
    view.won.map_or(say::no_moves_left().into(), |goal| say::won_and_ended(words::tile(goal)))
}

fn figures(view: &View) -> Vec<(&'static str, String)> {
    let about = &view.about;
    let is_new_best = about.ranked && about.score == view.best;
    let score = match (about.ranked, is_new_best) {
        (false, _) => say::practice_score(),
        (true, true) => say::your_best(),
        (true, false) => say::score(),
    };
    let last = match view.seat {
        Seat::Today => (say::day_streak(), words::number(view.streak)),
        _ => (say::moves(), words::number(about.moves)),
    };
    vec![(score, words::number(about.score)), (say::top_tile(), words::tile(about.top)), last]
}

/// What could be played next, the likeliest first.
fn next_games(view: &View) -> Vec<(&'static str, Action)> {
    let new_game = (say::new_game(), Action::ChooseNew(Rules::classic()));
    match view.seat {
        Seat::Today if view.offer == Some(view.today) => {
            vec![(say::todays_game(), Action::OpenDay(view.today)), new_game]
        }
        Seat::Today => vec![new_game, (say::practice_try(), Action::PlayAgain)],
        Seat::New | Seat::Visit => {
            vec![(say::play_again(), Action::PlayAgain), (say::todays_game(), Action::ChooseToday)]
        }
    }
}

#[component]
pub fn ResultSheet() -> impl IntoView {
    let ready = RwSignal::new(false);
    after(GRACE_MILLIS, move || ready.set(true));
    let (headline, figures, next) = (part(headline), part(figures), part(next_games));
    let reviewable = part(|view| can_review(&view.about));
    let next_button = |(index, (label, action)): (usize, (&'static str, Action))| {
        let look = if index == 0 { "pill main" } else { "pill" };
        view! { <Button look label press=move || act(action.clone()) /> }
    };
    view! {
        <section class="sheet" class:ready=ready aria-labelledby="ending">
            <h2 id="ending">{headline}</h2>
            {move || view! { <Figures figures=figures.get() /> }}
            <div class="buttons quiet">
                <Button look="link" icon="undo-2" label=say::undo() press=tools::undo />
                <Button look="link" icon="share-2" label=say::share() press=|| request(Watch::Finished, open_share) />
                <Show when=move || reviewable.get()>
                    <Button look="link" icon="chart-line" label=say::review() press=|| request(Watch::Finished, open_review) />
                </Show>
            </div>
            <div class="buttons">{move || next.get().into_iter().enumerate().map(next_button).collect_view()}</div>
        </section>
    }
}
