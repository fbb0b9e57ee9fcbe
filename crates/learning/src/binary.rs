//! Why 2048 must end: a total's binary ones are the fewest tiles that can hold it.

use dobbar_engine::{Board, Rules};
use dobbar_protocol::{AskBinary, Binary, Cause, RequestError};
use dobbar_views::to_view::{self, TileStyler};

/// Totals stay exact in JSON up to this many.
const MOST_CELLS: usize = 48;

pub fn binary(ask: &AskBinary) -> Result<Binary, RequestError> {
    let (rules, total) = match *ask {
        AskBinary::Total(total) => (Rules::CLASSIC, total),
        AskBinary::Filling { ref rules, cells } => {
            (to_view::read_rules(rules)?, (4 << cells.min(MOST_CELLS)) - 4)
        }
    };
    let (styler, shape) = (TileStyler::sample(rules), rules.shape());
    let powers = 1..=total.max(1).ilog2();
    let digits = Vec::from_iter(powers.map(|power| Some(total & 1 << power).filter(|&it| it > 0)));
    if total % 2 == 1 || total.count_ones() as usize > shape.cells() {
        return Err(Cause::NotPossible.into());
    }
    let mut cells = vec![0; shape.cells()];
    for (cell, &tile) in shape.snake().into_iter().zip(digits.iter().rev().flatten()) {
        cells[cell] = tile;
    }
    Ok(Binary {
        total,
        digits: digits.into_iter().map(|tile| tile.map(|tile| styler.tile(tile))).collect(),
        board: styler.board(&Board::new(rules, cells).map_err(to_view::error)?),
        // A new tile is worth 2.2 on average.
        moves: total * 10 / 22,
    })
}
