//! g(k) as a chart, a table and, for A126684, formulas.

use dobbar_protocol::{Family, Limits, Step};
use leptos::prelude::*;

use super::coins::Chosen;
use crate::{
    language::say,
    widgets::{Button, Chart},
    words::{self, breakable},
};

const FIRST_ROWS: usize = 9;
/// In the order of [`Step::formulas`].
const FORMULAS: [&str; 3] =
    ["(2 × 4ᵏ − 6k + 7) / 9", "4g(k−1) + 2k − 5", "6g(k−1) − 9g(k−2) + 4g(k−3)"];

/// From the digits, because the number may fit no machine word.
fn log10(number: &str) -> f64 {
    let (lead, rest) = number.split_at(number.len().min(9));
    f64::from(lead.parse::<u32>().unwrap_or(1)).log10() + rest.len() as f64
}

fn row((index, step): (usize, &Step)) -> impl IntoView + use<> {
    let gap = match &step.next {
        Some(next) => say::gap_between(breakable(&step.top), breakable(next)),
        None => say::gap_after(breakable(&step.top)),
    };
    view! {
        <tr>
            <th scope="row">{words::digits(index + 1)}</th>
            <td>{gap}</td>
            <td>{breakable(&step.total)}</td>
        </tr>
    }
}

pub fn all(Limits { steps, stop }: Limits, chosen: Chosen) -> impl IntoView {
    let count = steps.len();
    let chart = steps.last().map(|last| {
        let values = steps.iter().map(|step| log10(&step.total) as f32).collect();
        let top = match last.total.len() {
            0..=15 => words::number(&last.total),
            digits => say::digits_long(words::digits(digits)),
        };
        let top = format!("g({}): {top}", words::digits(count));
        let ends = [1, count].map(|cells| format!("k = {}", words::digits(cells)));
        view! { <Chart name=say::log_chart() values top ends /> }
    });
    let total = |cells: usize| Some(words::number(&steps.get(cells - 1)?.total));
    let suits = chosen.list().and_then(|list| list.game).map(|rules| {
        match (rules.family, total(9).zip(total(16))) {
            (Family::A126684, Some((small, large))) => say::why_3x3(small, large),
            _ => say::suits(words::shape(&rules.sides)),
        }
    });
    let shown = RwSignal::new(FIRST_ROWS);
    view! {
        <table>
            <thead>
                <tr>{[say::cells_k(), say::the_gap(), say::largest_total()].map(|name| view! { <th scope="col">{name}</th> })}</tr>
            </thead>
            <tbody>{move || steps.iter().enumerate().take(shown.get()).map(row).collect_view()}</tbody>
        </table>
        <Show when=move || shown.get() < count fallback=move || view! { <p class="note">{say::table_stop(stop)}</p> }>
            <Button look="link" label=say::show_more() press=move || shown.set(count) />
        </Show>
        {suits.map(|suits| view! { <p>{suits}</p> })}
        {chart}
    }
}

pub fn formulas(cells: u64, step: &Step) -> impl IntoView + use<> {
    let row = |(formula, value): (&str, &Option<String>)| {
        let value = value.as_ref().map_or(say::needs_larger_k().into(), words::number);
        view! { <tr><th scope="row">{words::digits(formula)}</th><td>{value}</td></tr> }
    };
    (!step.formulas.is_empty()).then(|| {
        view! {
            <section class="panel formulas">
                <h3>{say::a302757()}</h3>
                <p class="note">{say::a302757_why(words::digits(cells))}</p>
                <table><tbody>{FORMULAS.into_iter().zip(&step.formulas).map(row).collect_view()}</tbody></table>
            </section>
        }
    })
}
