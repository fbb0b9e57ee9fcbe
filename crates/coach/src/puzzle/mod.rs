//! Puzzles: make a tile in so many swipes, wherever the new tiles fall.

pub mod book;

use dobbar_engine::{Board, NewTile, Swipe};
use serde::{Deserialize, Serialize};

use crate::{
    bitboard::{Bitboard, LARGEST, Slider},
    proof::Prover,
};

pub const FEWEST_SWIPES: u8 = 2;
pub const MOST_SWIPES: u8 = 7;

/// Also a puzzle part of the way through, with the swipes that are left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    pub board: Bitboard,
    /// A power of two, above every tile on the board.
    pub goal: u8,
    pub swipes: u8,
}

/// What comes of a swipe.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    NothingMoves,
    Solved,
    /// The goal can still be forced, even after this tile, which hurts most.
    Right(u8, bool),
    /// After this tile it cannot.
    Spoiled(u8, bool),
    /// That was the last swipe.
    OutOfSwipes,
}

impl Outcome {
    pub fn tile(self) -> Option<NewTile> {
        match self {
            Self::Right(cell, is_four) | Self::Spoiled(cell, is_four) => {
                Some(NewTile { cell, is_four })
            }
            _ => None,
        }
    }
}

impl Puzzle {
    /// The puzzle that doubles this board's top tile, if there is one: the goal can be forced in
    /// so many swipes and no fewer, and by only one first swipe. None too if the proof would search
    /// more than `most_effort` positions.
    pub fn on(board: Bitboard, most_swipes: u8, most_effort: usize) -> Option<Self> {
        let goal = Some(board.top() + 1).filter(|&goal| goal < LARGEST)?;
        let mut prover = Prover::new(board, goal).within(most_effort);
        let swipes = (1..=most_swipes).find(|&swipes| prover.can_force(board, swipes))?;
        let ways = Slider::shared()
            .moves(board)
            .filter(|&(_, after)| prover.is_sure(after, swipes - 1))
            .count();
        (swipes >= FEWEST_SWIPES && ways == 1 && !prover.has_given_up()).then_some(Self {
            board,
            goal,
            swipes,
        })
    }

    /// As [`Self::on`], quickly enough to try on every board of a game.
    pub fn short_one_on(board: &Board) -> Option<Self> {
        Self::on(Bitboard::of(board)?, 5, 3000)
    }

    /// The puzzles that a game had and its player let slip, each for a different tile.
    pub fn missed_in(moves: &[(Board, Swipe)]) -> Vec<Self> {
        /// Smaller tiles come on roomy boards, where proofs are long and nothing is at stake.
        const LEAST_TOP: u64 = 64;
        let mut missed: Vec<Self> = Vec::new();
        for (at, (board, played)) in moves.iter().enumerate() {
            let is_new = board.top() >= missed.last().map_or(LEAST_TOP, |last| 1 << last.goal);
            let Some(puzzle) = is_new.then(|| Self::short_one_on(board)).flatten() else {
                continue;
            };
            let later = moves.get(at + usize::from(puzzle.swipes));
            let was_made = later.is_some_and(|(later, _)| later.top() > board.top());
            if !was_made && puzzle.answer() != Some(*played) {
                missed.push(puzzle);
            }
        }
        missed
    }

    /// A swipe that forces the goal soonest.
    pub fn answer(self) -> Option<Swipe> {
        let mut prover = Prover::new(self.board, self.goal);
        (0..self.swipes).find_map(|more| {
            Slider::shared()
                .moves(self.board)
                .find(|&(_, after)| prover.is_sure(after, more))
                .map(|(swipe, _)| swipe)
        })
    }

    pub fn swipe(self, swipe: Swipe) -> Outcome {
        let Some((_, after)) = Slider::shared().moves(self.board).find(|it| it.0 == swipe) else {
            return Outcome::NothingMoves;
        };
        let (mut prover, left) =
            (Prover::new(self.board, self.goal), self.swipes.saturating_sub(1));
        if prover.is_met(after) {
            return Outcome::Solved;
        }
        let tile = |board: Bitboard| {
            let bit = (board.0 ^ after.0).trailing_zeros() as u8;
            (bit / 4, bit % 4 == 1)
        };
        if let Some(spoiled) =
            after.with_each_new_tile().find(|&board| !prover.can_force(board, left))
        {
            let (cell, is_four) = tile(spoiled);
            return if left == 0 { Outcome::OutOfSwipes } else { Outcome::Spoiled(cell, is_four) };
        }
        // The tile that hurts most leaves the longest way to the goal, and then the fewest ways.
        let hurt = |&board: &Bitboard| {
            let needed = (1..=left).find(|&swipes| prover.can_force(board, swipes));
            let ways =
                Slider::shared().moves(board).filter(|&(_, next)| prover.is_sure(next, left - 1));
            (needed, std::cmp::Reverse(ways.count()))
        };
        let (cell, is_four) = tile(after.with_each_new_tile().max_by_key(hurt).unwrap_or(after));
        Outcome::Right(cell, is_four)
    }
}
