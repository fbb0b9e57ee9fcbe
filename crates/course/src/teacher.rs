//! What the coach says before a swipe in the course's whole game. It names the habit, and never the
//! swipe, and it says less as the tiles grow.

use dobbar_coach::{
    bitboard::{Bitboard, Slider},
    proof::{RISK_SWIPES, risk},
    reason::WORTH_A_WARNING,
    shape::{corner_of, forced_risk, home_row, is_locked},
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Prompt {
    PickACorner,
    TakeTheCorner,
    FillTheRow,
    RowIsLocked,
    BuildBeside,
    FearTheSwipe,
    MakeRoom,
}

pub fn prompt(board: Bitboard) -> Option<Prompt> {
    // Only where the choice matters: some swipe runs the risk, and some other does not.
    let differs = |risk: &dyn Fn(Bitboard) -> Option<f32>| {
        let risks = Vec::from_iter(Slider::shared().moves(board).filter_map(|it| risk(it.1)));
        risks.iter().any(|high| risks.iter().any(|low| high - low >= WORTH_A_WARNING))
    };
    let locked = home_row(board).map(|row| is_locked(board, row));
    match (1_u32 << board.top(), locked) {
        _ if differs(&|after| Some(risk(after, RISK_SWIPES))) => Some(Prompt::MakeRoom),
        (..16, _) => Some(Prompt::PickACorner),
        (..1024, None) => Some(Prompt::TakeTheCorner),
        _ if differs(&|after| corner_of(after).map(|_| forced_risk(after))) => {
            Some(Prompt::FearTheSwipe)
        }
        (..512, Some(false)) => Some(Prompt::FillTheRow),
        (..128, _) => Some(Prompt::RowIsLocked),
        (128, _) => Some(Prompt::BuildBeside),
        _ => None,
    }
}
