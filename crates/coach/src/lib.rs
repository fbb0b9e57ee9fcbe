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
pub mod ending;
mod general;
pub mod habits;
pub mod imitator;
pub mod judge;
mod learned;
pub mod merit;
pub mod network;
pub mod neural;
mod points;
pub mod proof;
pub mod puzzle;
pub mod reason;
pub mod review;
mod search;
pub mod shape;
pub mod survival;
pub mod tuples;
pub mod weights;

use std::str::FromStr;

use dobbar_engine::{Board, Game, Rules, Swipe};
use judge::{Grade, LARGEST_TAUGHT};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("Numberwang has no coach")]
    Numberwang,
    #[error("only classic games can be reviewed")]
    NotClassic,
    #[error("the coach's weights are damaged or of another version")]
    BadWeights,
    #[error("the coach's {0} has not been loaded")]
    NoWeights(&'static str),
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

    fn value(&self, swipe: Swipe) -> f32 {
        self.0.iter().find(|it| it.0 == swipe).map_or(0.0, |it| it.1)
    }

    /// Marks down every swipe that is above the first of those that are wanted.
    pub fn led_by(mut self, is_wanted: impl Fn(Swipe) -> bool) -> Self {
        if let Some(at) = self.0.iter().position(|it| is_wanted(it.0)) {
            let most = self.0[at].1;
            self.0[..at].iter_mut().for_each(|it| it.1 = 0.999 * most);
            self.0[..=at].rotate_right(1);
        }
        self
    }
}

/// One thread's coach. Each network is unpacked for the first board that needs it, and then shared.
#[derive(Default)]
pub struct Coach {
    search: search::Search,
    /// For the last ending that was met.
    solver: Option<ending::solver::Solver>,
}

impl Coach {
    /// What the coach plays itself. It keeps to swipes that its own judge finds no fault with, and
    /// past 2048 plays an ending as the solver does.
    pub fn hint(&mut self, board: &Board, effort: Effort) -> Result<Hint, Error> {
        let hint = self.search(board, effort)?;
        if board.top() <= LARGEST_TAUGHT
            && let Some(weighing) = self.weigh(board)?
        {
            return Ok(hint.led_by(|swipe| weighing.grade(swipe) <= Some(Grade::Good)));
        }
        Ok(match self.solve(board) {
            Some(solution) => hint.led_by(|swipe| !solution.has_better_than(swipe)),
            None => hint,
        })
    }

    fn search(&mut self, board: &Board, effort: Effort) -> Result<Hint, Error> {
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
