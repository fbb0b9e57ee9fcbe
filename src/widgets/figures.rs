//! Figures, bars and charts.

use dobbar_protocol::Join;
use leptos::prelude::*;

use crate::board::{Chip, percent};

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

/// Evenly spaced values from 0 up, with labels at the top and at both ends.
#[component]
pub fn Chart(
    name: &'static str,
    values: Vec<f64>,
    top: String,
    ends: [String; 2],
    /// Indices of values to mark with a dot.
    #[prop(optional)]
    marks: Vec<usize>,
) -> impl IntoView {
    let highest = values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let point = |index: usize| {
        let across = (index * 1000).checked_div(values.len() - 1).unwrap_or(500);
        format!("{across} {}", 1000 - (values[index] / highest * 1000.0) as i32)
    };
    let line = Vec::from_iter((0..values.len()).map(point)).join(" ");
    let marks = if values.len() == 1 { vec![0] } else { marks };
    let marks = marks.into_iter().filter(|&index| index < values.len());
    let dots: String = marks.map(|index| format!("M{}h.01", point(index))).collect();
    let [first, last] = ends;
    view! {
        <figure class="chart">
            <figcaption>{name}</figcaption>
            <span>{top}</span>
            <svg viewBox="0 0 1000 1000" preserveAspectRatio="none" aria-hidden="true">
                <polyline points=line />
                <path d=dots />
            </svg>
            <div><span>{first}</span><span>{last}</span></div>
        </figure>
    }
}

/// What joins with what, as sums of small tiles.
#[component]
pub fn Joins(joins: Vec<Join>) -> impl IntoView {
    let sum = |join: Join| {
        let parts = join.tiles.into_iter().enumerate();
        let parts = parts.map(|(index, tile)| view! { {(index > 0).then_some("+")} <Chip tile /> });
        view! { <li>{parts.collect_view()} "=" <Chip tile=join.makes /></li> }
    };
    view! { <ul class="joins" aria-label=crate::language::say::what_joins()>{joins.into_iter().map(sum).collect_view()}</ul> }
}
