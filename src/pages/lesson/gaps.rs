//! The fourth step: each limit comes from the last, and from a gap between coins.

use dobbar_protocol::{AskLimits, Coins, Limits, NumberLine, Step};
use leptos::prelude::*;

use super::{
    Slider,
    coins::{Chosen, picker, values},
    limits,
};
use crate::{board::percent, language::say, widgets::loaded, words};

/// About how much of the line one digit of a label takes, on a small phone.
const DIGIT: f32 = 0.034;

pub fn gaps(chosen: Chosen) -> impl IntoView {
    let cells = RwSignal::new(3);
    let draw = move |coins: Coins| {
        loaded(move || AskLimits(coins.clone()), move |limits| explorer(limits, cells, chosen))
    };
    view! {
        <div class="halves"><div>{picker(chosen, ().into_any())} {values(chosen, false)}</div></div>
        {move || chosen.coins.get().map(draw)}
    }
}

fn explorer(limits: Limits, cells: RwSignal<u64>, chosen: Chosen) -> impl IntoView {
    let most = limits.steps.iter().take_while(|step| step.line.is_some()).count() as u64;
    cells.set(cells.get_untracked().min(most.max(1)));
    let steps = StoredValue::new(limits.steps.clone());
    let step = move || steps.read_value().get(cells.get() as usize - 1).cloned();
    let before = move || {
        let before = (cells.get() as usize).checked_sub(2);
        before.and_then(|at| Some(steps.read_value().get(at)?.total.clone())).unwrap_or("0".into())
    };
    view! {
        <div class="halves">
            <div>
                <div class="panel">
                    <h3 class="centred">{move || format!("{} = {}", say::cells_k(), words::digits(cells.get()))}</h3>
                    <Slider label=say::cells() value=cells most />
                    <div aria-live="polite">{move || step().map(|step| gap(cells.get(), &before(), step))}</div>
                </div>
                <p>{say::gaps_must_end()}</p>
                {move || step().map(|step| limits::formulas(cells.get(), &step))}
            </div>
            <div>{limits::all(limits, chosen)}</div>
        </div>
    }
}

fn gap(cells: u64, before: &str, step: Step) -> impl IntoView + use<> {
    let [before, top, total] = [before, &step.top, &step.total].map(words::number);
    let (k, last_k) = (words::digits(cells), words::digits(cells - 1));
    let why = match &step.next {
        Some(next) => say::first_wide_gap(&before, &top, words::number(next)),
        None => say::endless_gap(&top, &before),
    };
    view! {
        {step.line.map(|line| number_line(line, format!("g({last_k})")))}
        <p class="sum">{format!("g({k}) = {top} + g({last_k}) = {top} + {before} = ")} <b>{total}</b></p>
        <p>{why}</p>
    }
}

fn number_line(NumberLine { coins, top, total }: NumberLine, reach: String) -> impl IntoView {
    // From the right, so that the gap's own coins get their labels first.
    let mut free_below = f32::MAX;
    let coin = |(value, place): (String, f32)| {
        let half = DIGIT * (value.len() as f32 + 0.6) / 2.0;
        let has_room = place + half <= free_below;
        if has_room {
            free_below = place - half;
        }
        view! { <i style:left=percent(place.into())>{has_room.then(|| view! { <small>{words::digits(value)}</small> })}</i> }
    };
    let coins = coins.into_iter().rev().map(coin).collect_view();
    let [start, gap, filled] = [top, 1.0 - top, total - top].map(|share| percent(share.into()));
    view! {
        <div class="number-line" aria-hidden="true">
            <span class="gap" style:left=start.clone() style:width=gap />
            <span class="reach" style:left=start style:width=filled><small>{reach}</small></span>
            {coins}
        </div>
    }
}
