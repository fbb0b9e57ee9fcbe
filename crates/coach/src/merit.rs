//! Why a swipe is the best. Each merit is a fact about it, beside the other swipes.

use serde::{Deserialize, Serialize};

use crate::{
    bitboard::Bitboard,
    proof::{RISK_SWIPES, risk},
    reason::WORTH_A_WARNING,
    shape::{cell_of, corner_of, count, forced_risk, has_twins, home_row, is_locked, joins},
};

/// 8. Smaller tiles come and go too quickly to be named.
const WORTH_NAMING: u8 = 3;

/// A cell is on the board after the swipe, and holds the tile that the merit is about.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Merit {
    OnlySwipe,
    /// The goal is sure within so many swipes.
    Sure {
        swipes: u8,
    },
    /// The solver says so.
    Solved,
    /// Every other swipe has more risk of the end.
    Safest,
    TakesTheCorner {
        cell: usize,
    },
    /// Another swipe might leave only swipes that pull the top tile from its corner.
    AvoidsForcedSwipe {
        cell: usize,
    },
    Joins {
        cell: usize,
    },
    LocksTheRow {
        cell: usize,
    },
    LinesUpTwins {
        cell: usize,
    },
    KeepsTheCorner {
        cell: usize,
    },
    /// It joins tiles, and no swipe frees more cells.
    MakesRoom,
    /// None of these holds.
    KeepsOrder,
}

impl Merit {
    /// `boards` follow each legal swipe, the best first.
    pub(crate) fn find(before: Bitboard, boards: &[Bitboard], sure_in: Option<u8>) -> Self {
        let [best, ref others @ ..] = *boards else { return Self::OnlySwipe };
        let others = || others.iter().copied();
        let free = |board: Bitboard| board.empties().count_ones();
        let (top, is_cornered) =
            (cell_of(best, best.top()).unwrap_or(0), corner_of(best).is_some());
        let powers = || (WORTH_NAMING..=best.top()).rev();
        let made = powers().find(|&power| joins(before, best, power) && count(best, power + 1) > 0);
        let twins = powers().find(|&power| count(best, power) > 1 && has_twins(best, power));
        let locks =
            home_row(best).is_some_and(|row| is_locked(best, row) && !is_locked(before, row));
        let is_safer =
            |other| risk(other, RISK_SWIPES) - risk(best, RISK_SWIPES) >= WORTH_A_WARNING;
        let is_forced = |other| forced_risk(other) - forced_risk(best) >= WORTH_A_WARNING;
        let cell = |power| cell_of(best, power).unwrap_or(0);
        match (sure_in, made, twins) {
            _ if boards.len() == 1 => Self::OnlySwipe,
            (Some(swipes), ..) if best.top() > WORTH_NAMING => Self::Sure { swipes },
            _ if others().all(is_safer) => Self::Safest,
            _ if is_cornered && corner_of(before).is_none() => Self::TakesTheCorner { cell: top },
            _ if is_cornered && others().any(is_forced) => Self::AvoidsForcedSwipe { cell: top },
            (_, Some(power), _) => Self::Joins { cell: cell(power + 1) },
            _ if locks => Self::LocksTheRow { cell: top },
            (.., Some(power)) => Self::LinesUpTwins { cell: cell(power) },
            _ if is_cornered && others().any(|it| corner_of(it).is_none()) => {
                Self::KeepsTheCorner { cell: top }
            }
            _ if free(best) > free(before) && others().all(|it| free(it) <= free(best)) => {
                Self::MakesRoom
            }
            _ => Self::KeepsOrder,
        }
    }
}
