//! The third step: greedy change, a coin at a time, beside the fewest coins.

use std::cmp::Ordering;

use dobbar_protocol::{AskChange, Bits, Change, Coins, Pile};
use leptos::prelude::*;

use super::{
    coins::{Chosen, coin, picker, values},
    typed,
};
use crate::{
    language::say,
    widgets::{TextField, loaded},
    words,
};

pub fn other_coins(chosen: Chosen) -> impl IntoView {
    let amount = typed::field("dobbar-lesson-amount", words::digits(13));
    let has_amount = Memo::new(move |_| !amount.read().trim().is_empty());
    let field = view! { <TextField label=say::amount() text=amount inputmode="numeric" /> };
    let pay = move |coins: Coins| {
        loaded(move || AskChange { coins: coins.clone(), amount: amount.get() }, paying)
    };
    view! {
        <div class="halves">
            <div class="picking">{picker(chosen, field.into_any())} <div class="as-read">{values(chosen, true)}</div></div>
            <div>{move || chosen.coins.get().filter(|_| has_amount.get()).map(pay)}</div>
        </div>
    }
}

fn count(piles: &[Pile]) -> usize {
    piles.iter().map(|pile| pile.count).sum()
}

fn paying(Change { greedy, fewest, split }: Change) -> impl IntoView {
    let verdict = match fewest.as_deref().map(|fewest| count(&greedy).cmp(&count(fewest))) {
        None => say::fewest_unknown(),
        Some(Ordering::Greater) => say::greedy_loses(),
        Some(_) => say::greedy_ties(),
    };
    let (taken, greedy) = (RwSignal::new(0), StoredValue::new(greedy));
    let owed = move || Some(words::number(&greedy.read_value().get(taken.get())?.owed));
    let take = move |_| taken.set(if owed().is_some() { taken.get() + 1 } else { 0 });
    view! {
        <div class="pair" aria-live="polite">
            {move || purse(say::greedy(), &greedy.read_value()[..taken.get().min(greedy.read_value().len())])}
            {fewest.map(|fewest| purse(say::fewest(), &fewest))}
        </div>
        <p class="caption" role="status">{move || owed().map_or(verdict.into(), say::still_to_pay)}</p>
        <button type="button" class="pill doing" data-repeats on:click=take>
            {move || if owed().is_some() { say::take_the_largest() } else { say::start_again() }}
        </button>
        {split.map(two_coins_do)}
    }
}

fn purse(name: &'static str, piles: &[Pile]) -> impl IntoView + use<> {
    let pile = |pile: &Pile| {
        let times = (pile.count > 1).then(|| format!(" ×{}", words::number(pile.count)));
        view! { <span>{coin(&pile.value)} {times} " "</span> }
    };
    view! {
        <section class="purse">
            <h3>{format!("{name}: {}", words::number(count(piles)))}</h3>
            <p>{piles.iter().map(pile).collect_view()}</p>
        </section>
    }
}

fn two_coins_do(split: [Bits; 3]) -> impl IntoView {
    let row = |(nth, Bits { value, bits }): (usize, Bits)| {
        let bit = |(power, bit): (usize, char)| {
            let class = match (bit, power % 2) {
                ('0', _) => "zero",
                (_, 0) => "even",
                _ => "odd",
            };
            view! { <i class=class>{words::digits(bit)}</i> }
        };
        let bits = Vec::from_iter(bits.chars().rev().enumerate());
        view! {
            <tr>
                <th scope="row">{say::split_rows(nth)}</th>
                <td class="bits">{bits.into_iter().rev().map(bit).collect_view()}</td>
                <td>{words::breakable(&value)}</td>
            </tr>
        }
    };
    view! {
        <section class="panel">
            <h3>{say::two_coins_do()}</h3>
            <table><tbody>{split.into_iter().enumerate().map(row).collect_view()}</tbody></table>
            <p class="note">{say::two_coins_why()}</p>
        </section>
    }
}
