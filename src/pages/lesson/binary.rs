//! The first two steps: a total in binary, and the total that fills a board.

use dobbar_protocol::{AskBinary, Binary, Face, Family, Rules, Tile};
use leptos::prelude::*;

use super::Slider;
use crate::{
    board::{Picture, TileFace},
    language::say,
    state::peek,
    widgets::{Segments, load, named, when_loaded},
    words,
};

const EXAMPLE: u64 = 366;
const LEAST_DIGITS: u32 = 8;
const BOARDS: [&[u8]; 4] = [&[2, 2], &[3, 3], &[4, 4], &[2, 2, 2, 2, 2]];

/// The total of the classic game on the board, once it has enough tiles to be of interest.
fn own_total() -> Option<u64> {
    let value = |tile: &Tile| if let Face::Number(number) = tile.face { number } else { 0 };
    let total = peek(|view| view.frame.board.cells.iter().flatten().map(value).sum());
    (peek(|view| view.game.rules == Rules::classic()) && (30..1 << 16).contains(&total))
        .then_some(total)
}

#[component]
pub fn Totals() -> impl IntoView {
    let own = own_total();
    let total = RwSignal::new(own.unwrap_or(EXAMPLE));
    let width = total.get_untracked().ilog2().max(LEAST_DIGITS);
    let binary = load(move || AskBinary::Total(total.get()));
    let source = move || match own {
        Some(own) if own == total.get() => {
            say::total_of_your_game(peek(|it| words::game(&it.game)))
        }
        _ => say::an_example_total().into(),
    };
    let place = |(power, tile): (usize, Option<Tile>)| {
        view! {
            <li>
                <small>{words::digits(1u64 << power)}</small>
                <b class:one=tile.is_some()>{words::digits(u8::from(tile.is_some()))}</b>
                <span><TileFace tile /></span>
            </li>
        }
    };
    let places = move |mut binary: Binary| {
        binary.digits.resize(width as usize, None);
        // No tile is a 1, but without that digit the rest would read as half the total.
        binary.digits.insert(0, None);
        binary.digits.into_iter().enumerate().rev().map(place).collect_view()
    };
    let board = |binary: Binary| {
        let ones = words::digits(binary.digits.iter().flatten().count());
        view! {
            <p class="caption">{say::ones_need_cells(ones)}</p>
            <div class="stage"><Picture board=binary.board /></div>
        }
    };
    view! {
        <div class="halves">
            <div class="panel">
                <p class="huge"><small>{source}</small> " " {move || words::number(total.get())}</p>
                <Slider label=say::total() value=total step=2 most=(2u64 << width) - 2 />
                <ol class="digits">{when_loaded(binary, places)}</ol>
            </div>
            <div aria-live="polite">{when_loaded(binary, board)}</div>
        </div>
    }
}

#[component]
pub fn RunningOut() -> impl IntoView {
    let (sides, filled) = (RwSignal::new(BOARDS[2]), RwSignal::new(6));
    let cells = Signal::derive(move || sides.get().iter().copied().map(u64::from).product::<u64>());
    let binary = load(move || {
        let rules = Rules { sides: sides.get().into(), family: Family::PowersOfTwo };
        AskBinary::Filling { rules, cells: filled.get() as usize }
    });
    // A full board stays full, so that boards can be compared at their limits.
    let choose = move |to| {
        let was_full = filled.get_untracked() == cells.get_untracked();
        sides.set(to);
        let most = cells.get_untracked();
        filled.update(|filled| *filled = if was_full { most } else { most.min(*filled) });
    };
    let total = |binary: Binary| {
        let bit = |tile: &Option<Tile>| if tile.is_some() { '1' } else { '0' };
        let bits = String::from_iter(binary.digits.iter().rev().map(bit));
        view! {
            <p class="huge"><small>{say::total()}</small> " " {words::number(binary.total)}</p>
            <p class="bits centred">{words::digits(format!("{bits}0"))}</p>
        }
    };
    let time =
        |binary: Binary| say::moves_take(words::number(binary.moves), duration(binary.moves));
    let board = |binary: Binary| {
        let free = binary.board.cells.iter().filter(|tile| tile.is_none()).count();
        let [total, before] = [binary.total, binary.total - 2].map(words::number);
        view! {
            <p class="caption">{if free > 0 { say::cells_left(words::digits(free)) } else { say::no_cells_left().into() }}</p>
            <div class="stage"><Picture board=binary.board /></div>
            {(free == 0).then(|| view! { <p>{say::cannot_step_over(before, total)}</p> })}
        }
    };
    view! {
        <div class="halves">
            <div class="panel">
                <Segments label=say::board() hide_label=true options=named(&BOARDS, words::shape) chosen=sides choose />
                {when_loaded(binary, total)}
                <Slider label=say::cells() value=filled most=cells />
                <p class="note centred">{when_loaded(binary, time)}</p>
            </div>
            <div aria-live="polite">{when_loaded(binary, board)}</div>
        </div>
    }
}

/// In the largest unit of which there are at least two.
fn duration(seconds: u64) -> String {
    const UNITS: [u64; 5] = [1, 60, 3600, 86_400, 31_557_600];
    let unit = UNITS.iter().rposition(|unit| seconds >= 2 * unit).unwrap_or(0);
    say::durations(unit, words::number((seconds + UNITS[unit] / 2) / UNITS[unit]))
}
