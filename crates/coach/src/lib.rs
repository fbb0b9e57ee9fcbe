//! Judges positions and games. It sees boards and never a deal, and it counts effort in positions
//! rather than time, so the same board always gets the same answer. Internal.
//!
//! ```
//! use dobbar_coach::{Coach, Effort};
//! use dobbar_engine::{Board, Rules, Swipe};
//!
//! let cells = vec![2, 4, 2, 4, 4, 2, 4, 2, 2, 4, 2, 4, 4, 2, 4, 0];
//! let hint = Coach::default().hint(&Board::new(Rules::CLASSIC, cells)?, Effort::Quick)?;
//! assert!(matches!(hint.best(), Some(Swipe::Right | Swipe::Down)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bitboard;
pub mod chance;
#[cfg(feature = "train")]
pub mod descent;
pub mod dice;
pub mod downgrade;
mod general;
pub mod imitator;
pub mod judge;
mod learned;
pub mod network;
pub mod neural;
mod points;
pub mod proof;
pub mod puzzle;
pub mod reason;
pub mod review;
mod search;
pub mod survival;
pub mod tuples;
pub mod weights;

use std::str::FromStr;

use chance::outlook::Outlook;
use dobbar_engine::{Board, Game, Rules, Swipe};
use judge::Position;
use serde::{Deserialize, Serialize};

/// Up to a top tile of 2048 the coach is almost never in danger, and its own network cannot tell
/// which of its swipes a person could follow up. So a deep hint marks a swipe down for the ease
/// that it gives away. Quick play does not, since that adds to its rare early losses.
fn is_taught(board: &Board) -> bool {
    board.top() <= 2048
}

const MARKDOWN_PER_EASE: f32 = 4.0;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("Numberwang has no coach")]
    Numberwang,
    #[error("only classic games can be reviewed")]
    NotClassic,
    #[error("the coach's weights are damaged or of another version")]
    BadWeights,
    #[error("the coach's weights have not been loaded")]
    NoWeights,
    #[error("the effort is quick or deep")]
    UnknownEffort,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effort {
    Quick,
    Deep,
}

impl FromStr for Effort {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "quick" => Ok(Self::Quick),
            "deep" => Ok(Self::Deep),
            _ => Err(Error::UnknownEffort),
        }
    }
}

/// The legal swipes with their values, best first. For classic, a value is the points expected
/// from here on; for other rules it only says how comfortable the board will be.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hint(pub Vec<(Swipe, f32)>);

impl Hint {
    fn ranking(mut values: Vec<(Swipe, f32)>) -> Self {
        values.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self(values)
    }

    pub fn best(&self) -> Option<Swipe> {
        self.0.first().map(|&(swipe, _)| swipe)
    }

    fn for_a_person(mut self, board: &Board, Position { outlooks, .. }: &Position) -> Self {
        for (swipe, value) in self.0.iter_mut().filter(|_| is_taught(board)) {
            let given_away =
                outlooks.most(Outlook::ease) - outlooks.of(*swipe).map_or(0.0, Outlook::ease);
            *value /= 1.0 + MARKDOWN_PER_EASE * given_away;
        }
        Self::ranking(self.0)
    }

    /// A value as a share of the best one.
    pub fn share(&self, value: f32) -> f32 {
        self.0.first().filter(|best| best.1 > 0.0).map_or(1.0, |best| value / best.1)
    }
}

/// One thread's coach. Each network is unpacked for the first board that needs it, and then shared.
#[derive(Default)]
pub struct Coach {
    search: search::Search,
}

impl Coach {
    pub fn hint(&mut self, board: &Board, effort: Effort) -> Result<Hint, Error> {
        let hint = self.own_choice(board, effort)?;
        if effort == Effort::Deep
            && is_taught(board)
            && let Some(position) = Position::searched(board)?
        {
            return Ok(hint.for_a_person(board, &position));
        }
        Ok(hint)
    }

    fn own_choice(&mut self, board: &Board, effort: Effort) -> Result<Hint, Error> {
        if board.rules() == Rules::Numberwang {
            return Err(Error::Numberwang);
        }
        if let Some(values) = self.search.small(board, effort)? {
            return Ok(Hint::ranking(values));
        }
        let Some(values) = self.search.classic(board, effort)? else {
            return Ok(Hint::ranking(general::values(board, effort)));
        };
        let mut hint = Hint::ranking(values);
        for (_, value) in &mut hint.0 {
            *value = points::from_moves(board.total(), *value);
        }
        Ok(hint)
    }

    /// Plays until the game ends or has this many moves.
    pub fn play(
        &mut self,
        game: &mut Game,
        effort: Effort,
        most_moves: usize,
    ) -> Result<(), Error> {
        while game.moves().len() < most_moves {
            if self.hint(game.board(), effort)?.best().and_then(|swipe| game.play(swipe)).is_none()
            {
                break;
            }
        }
        Ok(())
    }
}
