//! The buttons and keys that step through a game or a branch, around the screen's one main action.

use dobbar_protocol::Swipe;
use leptos::prelude::*;

use super::Screen;
use crate::{input, language::say, layers, widgets::Button};

pub(super) fn controls(screen: Screen) -> impl IntoView {
    let Screen { game, branch, analysis, .. } = screen;
    let step = move |is_onward: bool| match untrack(|| screen.in_game()) {
        Some(game) => game.step(if is_onward { 1 } else { -1 }),
        None if is_onward => branch.step_forward(),
        None => branch.step_back(),
    };
    layers::on_page_key(move |code| {
        let Some((game, way)) = untrack(|| screen.in_game()).zip(input::arrow_key(code)) else {
            return false;
        };
        match way {
            Swipe::Left | Swipe::Right => step(way == Swipe::Right),
            _ => game.go_to_a_mistake(way == Swipe::Down),
        }
        true
    });
    let is_at_start = Signal::derive(move || match screen.in_game() {
        Some(game) => game.at.get() == 0,
        None => branch.steps_behind() <= usize::from(game.is_none()),
    });
    let is_at_end = Signal::derive(move || match screen.in_game() {
        Some(game) => game.at.get() == game.length(),
        None => !branch.has_steps_ahead(),
    });
    let to_a_mistake = move |icon, label: &'static str, is_onward| {
        let game = game.filter(|game| game.summary().can_review)?;
        let press = move || {
            branch.close();
            game.go_to_a_mistake(is_onward);
        };
        let disabled = Signal::derive(move || game.mistakes().is_empty());
        Some(view! { <Button look="bare" icon label repeats=true disabled press /> })
    };
    let is_over = move || match screen.in_game() {
        Some(game) => is_at_end.get() && game.summary().over,
        None => {
            !branch.is_placing() && analysis.read().as_ref().is_none_or(|it| it.choices.is_empty())
        }
    };
    let label = move || match screen.faulted() {
        _ if branch.is_placing() => say::random_tile(),
        Some(_) => say::try_it_again(),
        None => say::play_on(),
    };
    let act = move |_| match untrack(|| branch.is_placing()) {
        true => branch.place_at_random(),
        false if untrack(is_over) => {}
        false => screen.play_on(),
    };
    view! {
        <div class="steps">
            {to_a_mistake("skip-back", say::earlier_mistake(), false)}
            <Button look="bare" icon="chevron-left" label=say::step_back() repeats=true disabled=is_at_start press=move || step(false) />
            // One button throughout, so that the keyboard's focus stays on it.
            <button type="button" class="pill main" aria-disabled=move || is_over().then_some("true") on:click=act>{label}</button>
            <Button look="bare" icon="chevron-right" label=say::step_forward() repeats=true disabled=is_at_end press=move || step(true) />
            {to_a_mistake("skip-forward", say::later_mistake(), true)}
        </div>
    }
}
