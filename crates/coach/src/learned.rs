//! Finds the network that knows a board, and searches with it.

use dobbar_engine::{Board, Swipe};

use crate::{
    Effort, Error,
    bitboard::Bitboard,
    downgrade::{to_bitboard, to_familiar, upgraded},
    search::Search,
    survival::{Field, late::Late, small},
    weights,
};

/// About how long a game goes on for once its walls have joined.
const MOVES_AFTER_WALLS: f32 = 6000.0;

/// A quick search stops deepening once it has judged this many positions. One more depth costs
/// several times all those before it, so the mean is well above these.
fn positions(board: Bitboard) -> u32 {
    // Nearly every game is lost while tiles of 64 and up fill six cells or more.
    match board.powers().into_iter().filter(|&power| power >= 6).count() {
        0..=2 => 200,
        // These are mostly the late network's, which is slower.
        3..=4 => 150,
        5 => 400,
        6 => 1000,
        _ => 2000,
    }
}

const POSITIONS_ON_3X3: u32 = 400;

impl Effort {
    fn scale(self, positions: u32) -> u32 {
        match self {
            Self::Quick => positions,
            Self::Deep => 8 * positions,
        }
    }
}

/// The legal swipes, each with its value.
pub(crate) type Values = Vec<(Swipe, f32)>;

impl Search {
    /// The moves expected after each legal swipe. None for other rules than classic, and for tiles
    /// that are too large.
    pub(crate) fn classic(
        &mut self,
        board: &Board,
        effort: Effort,
    ) -> Result<Option<Values>, Error> {
        let Some(bits) = to_bitboard(board) else { return Ok(None) };
        let enough = effort.scale(positions(bits));
        if !Late::holds(bits) {
            let familiar = upgraded(to_familiar(bits));
            return Ok(Some(self.values(weights::classic()?, familiar, enough)));
        }
        let mut values = self.endgame(bits, enough)?;
        values.iter_mut().for_each(|(_, value)| *value *= MOVES_AFTER_WALLS);
        Ok(Some(values))
    }

    /// How safe each legal swipe is. None for other rules than 3x3.
    pub(crate) fn small(&mut self, board: &Board, effort: Effort) -> Result<Option<Values>, Error> {
        let Some(bits) = small::to_bitboard(board) else { return Ok(None) };
        Ok(Some(self.values(weights::small()?, bits, effort.scale(POSITIONS_ON_3X3))))
    }
}
