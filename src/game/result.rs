//! The sheet at the end of a game.

use dobbar_protocol::{Action, Rules, Slot, View, WatchTarget};
use leptos::prelude::*;

use super::{heading::is_todays, help::undo};
use crate::{
    actions::act,
    language::say,
    pages::{can_review, open_replay, open_review, open_share, watch},
    state::{part, peek, state},
    timers::after,
    widgets::{Button, Figures},
    words,
};

/// The sheet's buttons ignore presses at first: a finger may be on its way down for another swipe.
const GRACE_MILLIS: u64 = 600;

/// The game is over, and its last move has been seen.
pub fn ended() -> Signal<bool> {
    let over = part(|view| view.game.over);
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

/// How the ranked game stands, where the figures alone would not say.
fn standing(view: &View) -> Option<String> {
    match view.result.as_ref().map(|result| words::number(result.score)) {
        Some(score) if is_todays(view) => Some(say::todays_result_stays(score)),
        Some(score) => Some(say::ranked_result_stays(score)),
        None => (is_todays(view) && view.today_is_done).then(|| say::todays_is_done().into()),
    }
}

/// A finished ranked game is what gets shared, whatever has been tried from it since.
fn share() {
    let has_result = peek(|view| view.result.as_ref().is_some_and(|result| result.over));
    watch(if has_result { WatchTarget::Result } else { WatchTarget::Finished }, open_share);
}

fn figures(view: &View) -> Vec<(&'static str, String)> {
    let game = &view.game;
    let is_new_best = game.ranked && game.score == view.best;
    let score = match (game.ranked, is_new_best) {
        (false, _) => say::practice_score(),
        (true, true) => say::your_best(),
        (true, false) => say::score(),
    };
    let last = match view.slot {
        Slot::Today => (say::day_streak(), words::number(view.streak)),
        Slot::New | Slot::Practice => (say::moves(), words::number(game.moves)),
    };
    vec![(score, words::number(game.score)), (say::top_tile(), words::tile(game.top)), last]
}

/// What could be played next, the likeliest first.
fn next_games(view: &View) -> Vec<(&'static str, Action)> {
    let new_game = (say::new_game(), Action::ChooseNew(Rules::classic()));
    match view.slot {
        Slot::Today if view.offer == Some(view.today) => {
            vec![(say::todays_game(), Action::OpenDay(view.today)), new_game]
        }
        Slot::Today => vec![new_game, (say::practice_try(), Action::PlayAgain)],
        Slot::New | Slot::Practice => {
            vec![(say::play_again(), Action::PlayAgain), (say::todays_game(), Action::ChooseToday)]
        }
    }
}

#[component]
pub fn ResultSheet() -> impl IntoView {
    let ready = RwSignal::new(false);
    after(GRACE_MILLIS, move || ready.set(true));
    let (headline, figures, next) = (part(headline), part(figures), part(next_games));
    let (standing, watch_waiting) = (part(standing), part(|view| view.watch_waiting));
    let reviewable = part(|view| can_review(&view.game));
    let next_button = |(index, (label, action)): (usize, (&'static str, Action))| {
        let look = if index == 0 { "pill main" } else { "pill" };
        view! { <Button look label press=move || act(action.clone()) /> }
    };
    view! {
        <section class="sheet" class:ready=ready aria-labelledby="ending">
            <h2 id="ending">{headline}</h2>
            {move || standing.get().map(|standing| view! { <p class="note centred">{standing}</p> })}
            {move || view! { <Figures figures=figures.get() /> }}
            <div class="buttons quiet">
                <Button look="link" icon="undo-2" label=say::undo() press=undo />
                <Button look="link" icon="share-2" label=say::share() press=share />
                <Show when=move || reviewable.get()>
                    <Button look="link" icon="chart-line" label=say::review() press=|| watch(WatchTarget::Finished, open_review) />
                </Show>
            </div>
            <Show when=move || watch_waiting.get()>
                <Button icon="play" label=say::watch_put_off() press=|| watch(WatchTarget::PutOff, open_replay) />
            </Show>
            <div class="buttons">{move || next.get().into_iter().enumerate().map(next_button).collect_view()}</div>
        </section>
    }
}
