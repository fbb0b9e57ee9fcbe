//! What a level asks, and the search that proves it can be done whatever tiles fall.

use std::collections::HashMap;

use dobbar_coach::{
    bitboard::{Bitboard, Slider},
    proof::Prover,
    shape::{corner_of, is_locked},
};
use dobbar_engine::Swipe;
use serde::{Deserialize, Serialize};

/// A level allows this many swipes over its par.
const SPARE_SWIPES: u8 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// Bring the top tile to a corner.
    Corner,
    /// Fill its row with tiles that cannot join.
    Lock,
    /// Make one more of this tile.
    Make(u32),
    /// Last for the par.
    Hold,
}

/// A top tile that starts in a corner must stay in it, whatever the goal.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Task {
    pub start: Bitboard,
    pub goal: Goal,
    pub par: u8,
    /// If any new tile would force the top tile out, that one comes.
    pub is_spiteful: bool,
}

impl Task {
    pub fn most_swipes(&self) -> u8 {
        if self.goal == Goal::Hold { self.par } else { self.par + SPARE_SWIPES }
    }

    /// The cell that the top tile must keep.
    pub fn corner(&self) -> Option<usize> {
        corner_of(self.start).map(|[row, _]| row[0])
    }

    pub fn has_left_the_corner(&self, board: Bitboard) -> bool {
        self.corner().is_some_and(|cell| board.powers()[cell] != board.top())
    }

    /// Every swipe leaves the corner, or there is none.
    pub fn is_stuck(&self, board: Bitboard) -> bool {
        Slider::shared().moves(board).all(|(_, after)| self.has_left_the_corner(after))
    }

    /// For a board that waits for its new tile, after this many swipes.
    pub fn is_met(&self, after: Bitboard, made: u8) -> bool {
        match self.goal {
            Goal::Corner => corner_of(after).is_some(),
            Goal::Lock => corner_of(after).is_some_and(|[row, _]| is_locked(after, row)),
            Goal::Make(tile) => Prover::new(self.start, tile.max(1).ilog2() as u8).is_met(after),
            Goal::Hold => {
                let is_trap = || after.with_each_new_tile().any(|board| self.is_stuck(board));
                made >= self.par && !(self.is_spiteful && is_trap())
            }
        }
    }

    /// The swipes on this board that are sure to win by the `last` swipe of the level.
    pub fn sure_swipes(&self, board: Bitboard, made: u8, last: u8) -> Vec<Swipe> {
        let mut search = Search { task: self, last, known: HashMap::new() };
        let moves = Slider::shared().moves(board).filter(|_| made < last);
        moves.filter(|&(_, after)| search.is_sure(after, made + 1)).map(|it| it.0).collect()
    }
}

struct Search<'a> {
    task: &'a Task,
    last: u8,
    known: HashMap<(Bitboard, u8), bool>,
}

impl Search<'_> {
    fn is_sure(&mut self, after: Bitboard, made: u8) -> bool {
        if self.task.has_left_the_corner(after) {
            return false;
        }
        let is_met = self.task.is_met(after, made);
        if is_met || made >= self.last {
            return is_met;
        }
        if let Some(&is_sure) = self.known.get(&(after, made)) {
            return is_sure;
        }
        let has_an_answer =
            |board| Slider::shared().moves(board).any(|it| self.is_sure(it.1, made + 1));
        let is_sure = after.with_each_new_tile().all(has_an_answer);
        self.known.insert((after, made), is_sure);
        is_sure
    }
}
