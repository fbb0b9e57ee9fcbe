//! Finds the network that knows a board, and searches with it.

use dobbar_engine::{Board, Swipe};

use crate::{
    Effort, Error,
    bitboard::Bitboard,
    downgrade::{to_bitboard, to_familiar},
    search::Search,
    survival::{Field, late::Late, small},
    weights,
};

/// About how long a game goes on for once its walls have joined.
const MOVES_AFTER_WALLS: f32 = 6000.0;

/// A search stops deepening once it has judged this many positions. One more depth costs several
/// times all those before it, so the mean is well above these.
fn positions(effort: Effort, board: Bitboard) -> u32 {
    // Nearly every game is lost while tiles of 64 and up fill six cells or more.
    let quick = match board.powers().into_iter().filter(|&power| power >= 6).count() {
        0..=5 => 400,
        6 => 1500,
        _ => 2500,
    };
    match effort {
        Effort::Quick => quick,
        Effort::Deep => 8 * quick,
    }
}

/// The legal swipes, each with its value.
type Values = Vec<(Swipe, f32)>;

impl Search {
    /// The moves expected after each legal swipe. None for other rules than classic, and for tiles
    /// that are too large.
    pub(crate) fn classic(
        &mut self,
        board: &Board,
        effort: Effort,
    ) -> Result<Option<Values>, Error> {
        let Some(bits) = to_bitboard(board) else { return Ok(None) };
        let enough = positions(effort, bits);
        if !Late::holds(bits) {
            return Ok(Some(self.values(weights::classic()?, to_familiar(bits), enough)));
        }
        let mut values = self.values(weights::late()?, bits, enough);
        values.iter_mut().for_each(|(_, value)| *value *= MOVES_AFTER_WALLS);
        Ok(Some(values))
    }

    /// How safe each legal swipe is. None for other rules than 3x3.
    pub(crate) fn small(&mut self, board: &Board, effort: Effort) -> Result<Option<Values>, Error> {
        let Some(bits) = small::to_bitboard(board) else { return Ok(None) };
        Ok(Some(self.values(weights::small()?, bits, positions(effort, bits))))
    }
}
