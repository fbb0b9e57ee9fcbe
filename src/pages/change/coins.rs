//! Greedy change beside the fewest coins.

use dobbar_protocol::{Change, Pile};
use leptos::prelude::*;

use crate::{language::say, words};

/// More of one coin than this are drawn as one, with a count.
const DRAWN_SINGLY: usize = 4;

fn count(piles: &[Pile]) -> usize {
    piles.iter().map(|pile| pile.count).sum()
}

pub fn compared(change: Change) -> impl IntoView {
    let verdict = match change.fewest.as_deref().map(count) {
        None => say::fewest_unknown(),
        Some(fewest) if fewest < count(&change.greedy) => say::greedy_loses(),
        Some(_) => say::greedy_ties(),
    };
    view! {
        <div class="pair">
            {purse(say::greedy(), change.greedy)}
            {change.fewest.map(|fewest| purse(say::fewest(), fewest))}
        </div>
        <p class="caption">{verdict}</p>
    }
}

fn purse(name: &'static str, piles: Vec<Pile>) -> impl IntoView {
    let heading = format!("{name}: {}", words::number(count(&piles)));
    let pile = |pile: Pile| {
        let coin = || view! { <span class="coin">{words::number(&pile.value)}</span> };
        match pile.count {
            0..=DRAWN_SINGLY => (0..pile.count).map(|_| coin()).collect_view().into_any(),
            many => view! { <span>{coin()} " ×" {words::number(many)}</span> }.into_any(),
        }
    };
    view! {
        <section class="purse">
            <h3>{heading}</h3>
            <p>{piles.into_iter().map(pile).collect_view()}</p>
        </section>
    }
}
