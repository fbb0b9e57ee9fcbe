//! One tile. It is an SVG, so that its label fits at any size and any system font scale.

use dobbar_protocol::{Face, Tile};
use leptos::prelude::*;

use crate::{state::state, words};

const COLOURS: usize = 17;
/// So many colours are kept for the smallest tiles.
const PALEST: usize = 2;

/// When the colours come round again, a ring tells the laps apart.
fn shade_class(shade: usize) -> String {
    let (colour, lap) = match shade.checked_sub(COLOURS) {
        None => (shade, 0),
        Some(beyond) => (PALEST + beyond % (COLOURS - PALEST), 1 + beyond / (COLOURS - PALEST) % 2),
    };
    format!("shade-{colour} lap-{lap}")
}

/// The label, and a raised exponent if a huge power of two is written short.
fn label(face: Face) -> (String, String) {
    let (label, exponent) = match face {
        Face::Number(number) if number >= 1_000_000 && number.is_power_of_two() => {
            ("2".into(), number.ilog2().to_string())
        }
        _ => (words::face(face), String::new()),
    };
    match state().settings.read().local_digits {
        true => (words::digits(label), words::digits(exponent)),
        false => (label, exponent),
    }
}

/// An emptied cell only hides its last tile, which is far less work than drawing another.
#[component]
pub fn TileFace(#[prop(into)] tile: Signal<Option<Tile>>) -> impl IntoView {
    let mut last = None;
    move || {
        let tile = tile.get();
        last = tile.or(last);
        last.map(|last| face(last, if tile.is_some() { "face" } else { "face blank" }))
    }
}

fn face(tile: Tile, class: &'static str) -> impl IntoView {
    let (label, exponent) = label(tile.face);
    let size = match label.chars().count() {
        0..=2 => 48,
        3 => 41,
        length => 134 / length,
    };
    view! {
        <svg class=format!("{class} {}", shade_class(tile.shade)) viewBox="0 0 100 100" aria-hidden="true">
            <rect class="lip" width="100" height="100" rx="15" />
            <rect class="top" width="100" height="95" rx="15" />
            <rect class="ring" x="5" y="5" width="90" height="85" rx="11" />
            <text x="50" y=48 + size * 3 / 10 font-size=size>
                {label}
                <tspan dy="-18" font-size="32">{exponent}</tspan>
            </text>
        </svg>
    }
}

/// A small tile among words.
#[component]
pub fn Chip(tile: Tile) -> impl IntoView {
    view! {
        <span class="chip" role="img" aria-label=words::tile(tile)>
            <TileFace tile=Some(tile) />
        </span>
    }
}
