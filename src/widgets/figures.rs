//! Figures, bars and charts.

use dobbar_protocol::Join;
use leptos::prelude::*;

use crate::{
    board::{Chip, percent},
    language::say,
};

/// A row of large numbers, each over its name.
#[component]
pub fn Figures(figures: Vec<(&'static str, String)>) -> impl IntoView {
    let figure = |(name, value)| view! { <div><dt>{name}</dt><dd>{value}</dd></div> };
    view! { <dl class="figures">{figures.into_iter().map(figure).collect_view()}</dl> }
}

/// A bar filled to a share from 0 to 1. The figure beside it says the same in words.
#[component]
pub fn Bar(#[prop(into)] share: Signal<f64>) -> impl IntoView {
    view! { <span class="bar"><span style:translate=move || percent(share.get().clamp(0.0, 1.0) - 1.0) /></span> }
}

/// Evenly spaced values from 0 up to `highest`, as a line with the area under it.
#[component]
pub fn Line(values: Vec<f32>, highest: f32) -> impl IntoView {
    // One value alone is drawn as a level line.
    let values = if values.len() == 1 { values.repeat(2) } else { values };
    let point = |(index, value): (usize, &f32)| {
        format!(
            "{} {}",
            index * 1000 / (values.len() - 1),
            1000 - (value / highest * 1000.0) as i32
        )
    };
    let line = Vec::from_iter(values.iter().enumerate().map(point)).join(" ");
    view! {
        <svg viewBox="0 0 1000 1000" preserveAspectRatio="none" aria-hidden="true">
            <polygon points=format!("0 1000 {line} 1000 1000") />
            <polyline points=line />
        </svg>
    }
}

/// A [`Line`] with labels at the top and at both ends. The top is `highest`, or the highest value.
#[component]
pub fn Chart(
    name: &'static str,
    values: Vec<f32>,
    #[prop(optional)] highest: f32,
    top: String,
    ends: [String; 2],
) -> impl IntoView {
    let highest = values.iter().copied().fold(highest.max(f32::MIN_POSITIVE), f32::max);
    let [first, last] = ends;
    view! {
        <figure class="chart">
            <figcaption>{name}</figcaption>
            <span>{top}</span>
            <div class="plot"><Line values highest /></div>
            <div class="ends"><span>{first}</span><span>{last}</span></div>
        </figure>
    }
}

const MOST_IN_ONE_COLUMN: usize = 3;

/// The columns and rows that hold every playable sum, which is never more rows than columns.
fn grid_for(joins: &[Join]) -> [usize; 2] {
    let rows_with = |columns: usize| {
        let playable = joins.iter().filter(|join| !join.is_out_of_reach);
        let spans = playable.map(|join| 1 + usize::from(join.tiles.len() > MOST_IN_ONE_COLUMN));
        let wrap = |used: usize, span| match used % columns + span > columns {
            true => used.next_multiple_of(columns) + span,
            false => used + span,
        };
        spans.fold(0, wrap).div_ceil(columns)
    };
    let columns = (2..).find(|&columns| rows_with(columns) <= columns).unwrap_or(2);
    [columns, rows_with(columns)]
}

/// What joins with what, as sums of small tiles.
#[component]
pub fn Joins(joins: Vec<Join>) -> impl IntoView {
    let [columns, rows] = grid_for(&joins).map(|count| count.to_string());
    let sum = |join: Join| {
        let (count, parts) = (join.tiles.len(), join.tiles.into_iter().enumerate());
        let parts = parts.map(|(index, tile)| view! { {(index > 0).then_some("+")} <Chip tile /> });
        view! {
            <li class:long={count > MOST_IN_ONE_COLUMN} class:out-of-reach=join.is_out_of_reach style=("--tiles", (count.max(3) + 1).to_string())>
                {parts.collect_view()} "=" <Chip tile=join.makes />
                {join.is_out_of_reach.then(|| view! { <span class="unseen">{say::not_yet()}</span> })}
            </li>
        }
    };
    view! { <ul class="joins" style=("--columns", columns) style=("--needed", rows) aria-label=say::what_joins()>{joins.into_iter().map(sum).collect_view()}</ul> }
}
