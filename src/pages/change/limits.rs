//! g(k) as a chart and a table.

use dobbar_protocol::{Action, Limits, Step};
use leptos::prelude::*;

use crate::{
    actions::play,
    language::say,
    widgets::{Button, Chart},
    words,
};

const FIRST_ROWS: usize = 9;

/// From the digits, because the number may fit no machine word.
fn log10(number: &str) -> f64 {
    let (lead, rest) = number.split_at(number.len().min(9));
    f64::from(lead.parse::<u32>().unwrap_or(1)).log10() + rest.len() as f64
}

/// Lets a very long number wrap between its groups.
fn breakable(number: &str) -> String {
    let separator = crate::language::current().separator;
    words::number(number).replace(separator, &format!("{separator}\u{200b}"))
}

fn row((index, step): (usize, &Step)) -> impl IntoView + use<> {
    view! {
        <tr>
            <th scope="row">{words::digits(index + 1)}</th>
            <td>{breakable(&step.total)}</td>
            <td>{say::gap_between(breakable(&step.top), breakable(&step.next))}</td>
        </tr>
    }
}

pub fn limits(limits: Limits) -> impl IntoView {
    let Limits { steps, stop, suits } = limits;
    let count = steps.len();
    let chart = steps.last().map(|last| {
        let values = steps.iter().map(|step| log10(&step.total) as f32).collect();
        let top = match last.total.len() {
            0..=15 => words::number(&last.total),
            digits => say::digits_long(words::digits(digits)),
        };
        let ends = [say::one_cell().into(), say::many_cells(words::digits(count))];
        view! { <Chart name=say::log_chart() values top ends /> }
    });
    let shown = RwSignal::new(FIRST_ROWS);
    let suits = suits.map(|rules| {
        let (line, label) = (say::suits(words::shape(&rules.sides)), say::play_it(words::rules(&rules)));
        view! { <p>{line}</p> <Button icon="play" label press=move || play(Action::ChooseNew(rules.clone())) /> }
    });
    view! {
        {chart}
        <p>{say::change_gaps()}</p>
        <table>
            <thead>
                <tr>
                    <th scope="col">{say::cells()}</th>
                    <th scope="col">{say::largest_total()}</th>
                    <th scope="col">{say::the_gap()}</th>
                </tr>
            </thead>
            <tbody>{move || steps.iter().enumerate().take(shown.get()).map(row).collect_view()}</tbody>
        </table>
        <Show when=move || shown.get() < count>
            <Button look="link" label=say::show_more() press=move || shown.set(count) />
        </Show>
        <p class="note">{say::stops_at(words::digits(count))} " " {say::table_stop(stop)}</p>
        {suits}
    }
}
