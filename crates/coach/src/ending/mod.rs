//! The last steps to 4096, 8192, 16384 and 32768, which are small enough to solve on the device.
//!
//! Every tile from the largest down to a 32, 64 or 128 stands in a formation. A twin beside the
//! smallest would join them all. The solver gives the chance of that twin, with the others held still.

pub mod drill;
pub mod solver;

use dobbar_engine::{Board, Swipe};
use serde::{Deserialize, Serialize};
use solver::{Solver, Task};

use crate::{Coach, bitboard::Bitboard, shape::corner_of};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Formation {
    /// Along one edge, and back along the next row.
    Snake,
    /// Two rows of three in a corner, and then the row below.
    Block,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub formation: Formation,
    /// The power of the tile that the joins end in.
    pub goal: u8,
}

impl Ending {
    pub fn all() -> impl Iterator<Item = Self> {
        let both =
            |goal| [Formation::Snake, Formation::Block].map(|formation| Self { formation, goal });
        (12..=15).flat_map(both)
    }

    /// The cells of its walls, largest first. As few as leave under six million boards to solve.
    pub fn walls(self) -> &'static [usize] {
        let path: &[usize; 8] = match self.formation {
            Formation::Snake => &[0, 1, 2, 3, 7, 6, 5, 4],
            Formation::Block => &[0, 1, 2, 4, 5, 6, 8, 9],
        };
        &path[..if self.goal == 12 { 7 } else { 8 }]
    }

    /// The cell of the smallest wall.
    pub fn last_wall(self) -> usize {
        self.walls()[self.walls().len() - 1]
    }

    /// The power of the smallest wall, and so of the tile to make.
    pub fn twin(self) -> u8 {
        self.goal - self.walls().len() as u8
    }

    pub fn task(self) -> Task {
        let last = self.last_wall();
        let is_beside =
            |cell: &usize| (cell / 4).abs_diff(last / 4) + (cell % 4).abs_diff(last % 4) == 1;
        let homes = (0..16).filter(is_beside).filter(|cell| !self.walls().contains(cell));
        Task::new(self.walls(), self.twin(), &Vec::from_iter(homes))
    }

    /// The walls may be in any order, so long as the smallest is last.
    fn fits(self, board: Bitboard) -> bool {
        let powers = board.powers();
        let sizes = self.walls().iter().fold(0_u32, |sizes, &cell| sizes | 1 << powers[cell]);
        sizes == (1 << self.goal) - (1 << self.twin())
            && powers[self.last_wall()] == self.twin()
            && self.task().fits(board)
    }

    /// With which of the board's symmetries shows it.
    fn on(board: Bitboard) -> Option<(Self, usize)> {
        let goal = board.top() + 1;
        let mut endings = Self::all().filter(|it| it.goal == goal && corner_of(board).is_some());
        endings
            .find_map(|it| Some((it, board.symmetries().iter().position(|&view| it.fits(view))?)))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Solution {
    pub ending: Ending,
    /// For each swipe that keeps to the ending.
    pub chances: Vec<(Swipe, f32)>,
}

impl Solution {
    pub fn chance(&self, swipe: Swipe) -> Option<f32> {
        self.chances.iter().find(|it| it.0 == swipe).map(|it| it.1)
    }

    pub fn most(&self) -> f32 {
        self.chances.iter().map(|it| it.1).fold(0.0, f32::max)
    }

    pub(crate) fn has_better_than(&self, swipe: Swipe) -> bool {
        self.chance(swipe).is_some_and(|it| it < self.most())
    }
}

impl Coach {
    /// None for a board that is no ending, and where the twin can no longer be made.
    pub fn solve(&mut self, board: &Board) -> Option<Solution> {
        let board = Bitboard::of(board)?;
        let (ending, view) = Ending::on(board)?;
        self.solver.take_if(|solver| solver.task() != ending.task());
        let solver = self.solver.get_or_insert_with(|| Solver::new(ending.task()));
        let seen = solver.swipes(board.symmetries()[view]);
        let chance = |(swipe, same)| Some((swipe, seen[same as usize]?));
        let chances = board.swipes_in_view(view).filter_map(chance).collect();
        Some(Solution { ending, chances }).filter(|it| it.most() > 0.0)
    }
}
