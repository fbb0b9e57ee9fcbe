//! The limit for each number of cells, and the gap between coins that sets it.

use dobbar_engine::{
    TileSet,
    change::{self, Coins, Limit, MAX_CELLS},
};
use dobbar_protocol::{self as wire, Limits, NumberLine, RequestError, Step, Stop};
use dobbar_views::to_view;

/// As many as classic has cells.
const STEPS_DRAWN: u8 = 16;
/// Coins that are closer than one part in this many of the line are drawn as one.
const PARTS_OF_A_LINE: u128 = 150;

pub fn limits(coins: &wire::Coins) -> Result<Limits, RequestError> {
    let coins = to_view::read_coins(coins)?;
    let step = |(cells, limit): (u8, Limit)| {
        let has_formulas = cells <= STEPS_DRAWN && coins.set() == Some(TileSet::A126684);
        let formulas = change::a302757(cells).into_iter().filter(|_| has_formulas);
        Step {
            total: limit.total.to_string(),
            top: limit.top.to_string(),
            next: limit.next.as_ref().map(ToString::to_string),
            line: (cells <= STEPS_DRAWN).then(|| number_line(&coins, &limit)).flatten(),
            formulas: formulas.map(|value| value.map(|it| it.to_string())).collect(),
        }
    };
    let steps = Vec::from_iter((1..).zip(change::limits(&coins, MAX_CELLS, 1)).map(step));
    let stop = if steps.len() == MAX_CELLS { Stop::MostCells } else { Stop::BeyondSearch };
    Ok(Limits { steps, stop })
}

/// It shows twice the gap's width before the gap, so that the narrower gaps there can be compared.
fn number_line(coins: &Coins, limit: &Limit) -> Option<NumberLine> {
    let (top, total) = (u64::try_from(&limit.top).ok()?, u64::try_from(&limit.total).ok()?);
    let next = match &limit.next {
        Some(next) => u64::try_from(next).ok()?,
        None => total.checked_add((total - top) / 3 + 1)?,
    };
    let start = top.saturating_sub((next - top).saturating_mul(2));
    let place = |number: u64| (number - start) as f32 / (next - start) as f32;
    let along = |part| start + (u128::from(next - start) * part / PARTS_OF_A_LINE) as u64;
    let found = (0..=PARTS_OF_A_LINE).map(|part| coins.largest_within(along(part)));
    let mut found = Vec::from_iter(found.filter(|&coin| coin >= start.max(1)));
    found.dedup();
    Some(NumberLine {
        coins: found.into_iter().map(|coin| (coin.to_string(), place(coin))).collect(),
        top: place(top),
        total: place(total),
    })
}
