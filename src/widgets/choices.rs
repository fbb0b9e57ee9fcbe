//! Form controls, all built on native inputs.

use std::sync::atomic::{AtomicUsize, Ordering};

use leptos::prelude::*;

use crate::language::say;

/// The values that a control offers, each with its name.
type Options<T> = Vec<(T, String)>;

pub fn named<T: Copy, N: Into<String>>(values: &[T], name: impl Fn(T) -> N) -> Options<T> {
    values.iter().map(|&value| (value, name(value).into())).collect()
}

/// A choice by position, so that each control's view is compiled once and not for every type.
struct Positions {
    names: Vec<String>,
    chosen: Signal<Option<usize>>,
    choose: Callback<usize>,
}

impl Positions {
    fn of<T: Copy + PartialEq + Send + Sync + 'static>(
        options: Options<T>,
        chosen: Signal<T>,
        choose: impl Fn(T) + Send + Sync + 'static,
    ) -> Self {
        let (values, names): (Vec<T>, _) = options.into_iter().unzip();
        let offered = values.clone();
        Self {
            names,
            chosen: Signal::derive(move || offered.iter().position(|&one| one == chosen.get())),
            choose: Callback::new(move |index: usize| choose(values[index])),
        }
    }
}

/// One of a few options, side by side.
#[component]
pub fn Segments<T: Copy + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    #[prop(optional)] hide_label: bool,
    options: Options<T>,
    #[prop(into)] chosen: Signal<T>,
    choose: impl Fn(T) + Send + Sync + 'static,
) -> impl IntoView {
    segments(label, hide_label, Positions::of(options, chosen, choose))
}

fn segments(label: &'static str, hide_label: bool, positions: Positions) -> impl IntoView {
    let Positions { names, chosen, choose } = positions;
    static GROUPS: AtomicUsize = AtomicUsize::new(0);
    let group = format!("group-{}", GROUPS.fetch_add(1, Ordering::Relaxed));
    let option = |(index, text): (usize, String)| {
        view! {
            <label>
                <input
                    type="radio"
                    name=group.clone()
                    prop:checked=move || chosen.get() == Some(index)
                    on:change=move |_| choose.run(index)
                />
                <span>{text}</span>
            </label>
        }
    };
    view! {
        <fieldset class="field">
            <legend class:unseen=hide_label>{label}</legend>
            <div class="segments">{names.into_iter().enumerate().map(option).collect_view()}</div>
        </fieldset>
    }
}

/// One of many options.
#[component]
pub fn Select<T: Copy + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    options: Options<T>,
    #[prop(into)] chosen: Signal<T>,
    choose: impl Fn(T) + Send + Sync + 'static,
) -> impl IntoView {
    select(label, Positions::of(options, chosen, choose))
}

fn select(label: &'static str, Positions { names, chosen, choose }: Positions) -> impl IntoView {
    let option = |(index, text): (usize, String)| {
        view! { <option value=index prop:selected=move || chosen.get() == Some(index)>{text}</option> }
    };
    let changed = move |event| choose.run(event_target_value(&event).parse().unwrap_or(0));
    view! {
        <label class="field">
            <span>{label}</span>
            <select on:change=changed>{names.into_iter().enumerate().map(option).collect_view()}</select>
        </label>
    }
}

#[component]
pub fn Switch(
    #[prop(into)] label: String,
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
    #[prop(default = "none")] autocapitalize: &'static str,
    #[prop(optional)] inputmode: Option<&'static str>,
) -> impl IntoView {
    view! {
        <label class="field">
            <span>{label}</span>
            <input
                type=kind
                autocomplete=autocomplete
                inputmode=inputmode
                autocapitalize=autocapitalize
                spellcheck="false"
                prop:value=text
                on:input=move |event| text.set(event_target_value(&event))
            />
        </label>
    }
}

/// How quickly moves play by themselves.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Speed {
    Slow,
    #[default]
    Steady,
    Fast,
}

impl Speed {
    pub fn named() -> Vec<(Self, String)> {
        vec![
            (Self::Slow, say::slow().into()),
            (Self::Steady, say::steady().into()),
            (Self::Fast, say::fast().into()),
        ]
    }
}

#[component]
pub fn SpeedChoice(speed: RwSignal<Speed>) -> impl IntoView {
    let options = Speed::named();
    view! { <Segments label=say::speed() hide_label=true options chosen=speed choose=move |to| speed.set(to) /> }
}
