//! Form controls, all built on native inputs.

use std::sync::atomic::{AtomicUsize, Ordering};

use leptos::prelude::*;

/// One of a few options, side by side.
#[component]
pub fn Segments(
    label: &'static str,
    #[prop(optional)] hide_label: bool,
    options: Vec<String>,
    #[prop(into)] chosen: Signal<usize>,
    #[prop(into)] choose: Callback<(usize,)>,
) -> impl IntoView {
    static GROUPS: AtomicUsize = AtomicUsize::new(0);
    let group = format!("group-{}", GROUPS.fetch_add(1, Ordering::Relaxed));
    let option = |(index, text): (usize, String)| {
        view! {
            <label>
                <input
                    type="radio"
                    name=group.clone()
                    prop:checked=move || chosen.get() == index
                    on:change=move |_| choose.run((index,))
                />
                <span>{text}</span>
            </label>
        }
    };
    view! {
        <fieldset class="field">
            <legend class:unseen=hide_label>{label}</legend>
            <div class="segments">{options.into_iter().enumerate().map(option).collect_view()}</div>
        </fieldset>
    }
}

/// One of many options.
#[component]
pub fn Select(
    label: &'static str,
    options: Vec<String>,
    #[prop(into)] chosen: Signal<usize>,
    #[prop(into)] choose: Callback<(usize,)>,
) -> impl IntoView {
    let option = |(index, text): (usize, String)| {
        view! { <option value=index prop:selected=move || chosen.get() == index>{text}</option> }
    };
    let changed = move |event| choose.run((event_target_value(&event).parse().unwrap_or(0),));
    view! {
        <label class="field">
            <span>{label}</span>
            <select on:change=changed>{options.into_iter().enumerate().map(option).collect_view()}</select>
        </label>
    }
}

#[component]
pub fn Switch(
    label: &'static str,
    #[prop(into)] on: Signal<bool>,
    set: impl Fn(bool) + 'static,
) -> impl IntoView {
    view! {
        <label class="switch">
            <span>{label}</span>
            <input
                type="checkbox"
                role="switch"
                prop:checked=on
                on:change=move |event| set(event_target_checked(&event))
            />
        </label>
    }
}

#[component]
pub fn TextField(
    label: &'static str,
    text: RwSignal<String>,
    #[prop(default = "text")] kind: &'static str,
    #[prop(default = "off")] autocomplete: &'static str,
    #[prop(optional)] inputmode: Option<&'static str>,
) -> impl IntoView {
    view! {
        <label class="field">
            <span>{label}</span>
            <input
                type=kind
                autocomplete=autocomplete
                inputmode=inputmode
                autocapitalize="none"
                spellcheck="false"
                prop:value=text
                on:input=move |event| text.set(event_target_value(&event))
            />
        </label>
    }
}

/// Slow, normal or fast, as an index.
#[component]
pub fn Speed(speed: RwSignal<usize>) -> impl IntoView {
    use crate::language::say;

    let options = labels(3, say::speeds);
    view! { <Segments label=say::speed() hide_label=true options chosen=speed choose=move |to| speed.set(to) /> }
}

/// The first `count` strings of a list in the locale files.
pub fn labels(count: usize, list: fn(usize) -> &'static str) -> Vec<String> {
    (0..count).map(|index| list(index).into()).collect()
}
