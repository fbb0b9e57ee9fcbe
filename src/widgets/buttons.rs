//! Icons and buttons. Icon names are the ids in `icons.svg`.

use dobbar_protocol::Swipe;
use leptos::prelude::*;

use crate::state::{part, state};

#[component]
pub fn Icon(name: &'static str, #[prop(optional)] turn: &'static str) -> impl IntoView {
    view! {
        <svg class=format!("icon {turn}") aria-hidden="true">
            <use href=format!("#{name}") />
        </svg>
    }
}

/// An arrow that points the way that a swipe goes on the screen.
#[component]
pub fn Arrow(swipe: Swipe) -> impl IntoView {
    let axes = part(|view| view.game.rules.sides.len());
    let (axis, toward_higher) = (swipe.axis(), usize::from(swipe.is_toward_higher()));
    let name = ["arrow-left", "chevrons-left", "arrow-left-to-line"][axis / 2];
    move || {
        let is_odd_last = axis % 2 == 0 && axis + 1 == axes.get();
        let runs_down = if is_odd_last { state().upright.get() } else { axis % 2 == 1 };
        let turn = [["left", "right"], ["up", "down"]][usize::from(runs_down)][toward_higher];
        view! { <Icon name turn /> }
    }
}

/// `look` is a class in controls.css. With `bare`, the label is for screen readers only.
#[component]
pub fn Button(
    #[prop(into)] label: String,
    press: impl Fn() + 'static,
    #[prop(optional)] icon: Option<&'static str>,
    #[prop(default = "pill")] look: &'static str,
    #[prop(optional, into)] disabled: Signal<bool>,
    /// Quick taps each count, and are not taken for a double tap.
    #[prop(optional)]
    repeats: bool,
) -> impl IntoView {
    // aria-disabled keeps the keyboard's focus in place when a button stops applying.
    let click = move |_| {
        if !disabled.get_untracked() {
            press();
        }
    };
    view! {
        <button
            type="button"
            class=look
            title=(look == "bare").then(|| label.clone())
            aria-disabled=move || disabled.get().then_some("true")
            data-repeats=repeats
            on:click=click
        >
            {icon.map(|name| view! { <Icon name /> })}
            <span class:unseen=look == "bare">{label.clone()}</span>
        </button>
    }
}
