//! One tile. It is an SVG, so that its label fits at any size and any system font scale.

use dobbar_protocol::{Face, Tile};
use leptos::prelude::*;

use crate::words;

const COLOURS: usize = 17;
/// So many colours are kept for the smallest tiles.
const PALEST: usize = 2;

/// When the colours come round again, a ring tells the laps apart.
pub fn shade_class(shade: usize) -> String {
    let (colour, lap) = match shade.checked_sub(COLOURS) {
        None => (shade, 0),
        Some(beyond) => (PALEST + beyond % (COLOURS - PALEST), 1 + beyond / (COLOURS - PALEST) % 2),
    };
    format!("shade-{colour} lap-{lap}")
}

pub struct Label {
    pub text: String,
    /// Raised, if a huge power of two is written short.
    pub exponent: String,
    /// In hundredths of the tile.
    pub size: usize,
}

impl Label {
    pub fn of(face: Face) -> Self {
        let (text, exponent) = match face {
            Face::Number(number) if number >= 1_000_000 && number.is_power_of_two() => {
                ("2".into(), number.ilog2().to_string())
            }
            _ => (words::face(face), String::new()),
        };
        let size = match text.chars().count() {
            0..=2 => 48,
            3 => 41,
            length => 134 / length,
        };
        Self { text: words::digits(text), exponent: words::digits(exponent), size }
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
    let Label { text, exponent, size } = Label::of(tile.face);
    view! {
        <svg class=format!("{class} {}", shade_class(tile.shade)) viewBox="0 0 100 100" aria-hidden="true">
            <rect class="top" width="100" height="100" rx="15" />
            <path class="lip" d="M0 80v5a15 15 0 0 0 15 15h70a15 15 0 0 0 15-15v-5a15 15 0 0 1-15 15H15A15 15 0 0 1 0 80" />
            <rect class="ring" x="2" y="2" width="96" height="96" rx="13" />
            {matches!(tile.face, Face::Laps(_)).then(|| view! { <circle cx="50" cy="48" r="33" /> })}
            <text x="50" y=48 + size * 3 / 10 font-size=size>
                {text}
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
