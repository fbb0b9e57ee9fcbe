//! A puzzle's three claims, proved with the plain engine. The benchmark uses this too.

use std::collections::HashMap;

use dobbar_coach::puzzle::Puzzle;
use dobbar_engine::{Board, Swipe};

pub struct Proof {
    goal: u64,
    known: HashMap<(Board, u8), bool>,
}

impl Proof {
    pub fn of(puzzle: Puzzle) -> Self {
        Self { goal: 1 << puzzle.goal, known: HashMap::new() }
    }

    /// The swipes that force the goal within this many.
    pub fn ways(&mut self, board: &Board, swipes: u8) -> Vec<Swipe> {
        board.legal_swipes().filter(|&swipe| self.forces(board, swipe, swipes)).collect()
    }

    fn forces(&mut self, board: &Board, swipe: Swipe, swipes: u8) -> bool {
        let mut after = board.clone();
        if swipes == 0 || after.slide(swipe).is_none() {
            return false;
        }
        // A tile that cannot be doubled up to the goal in the swipes that are left is no use for it.
        let useful: u64 =
            after.cells().iter().filter(|&&tile| tile << (swipes - 1) >= self.goal).sum();
        if after.top() >= self.goal || useful + 4 * u64::from(swipes - 1) < self.goal {
            return after.top() >= self.goal;
        }
        if let Some(&known) = self.known.get(&(after.clone(), swipes)) {
            return known;
        }
        let is_forced = (0..2 * after.empty_cells().count()).all(|tile| {
            let mut next = after.clone();
            next.place(tile / 2, tile % 2 == 1);
            board
                .rules()
                .shape()
                .swipes()
                .iter()
                .any(|&swipe| self.forces(&next, swipe, swipes - 1))
        });
        self.known.insert((after, swipes), is_forced);
        is_forced
    }
}

pub fn holds(puzzle: Puzzle) -> bool {
    let (board, mut proof) = (puzzle.board.board(), Proof::of(puzzle));
    board.top() < proof.goal
        && proof.ways(&board, puzzle.swipes - 1).is_empty()
        && matches!(proof.ways(&board, puzzle.swipes)[..], [only] if Some(only) == puzzle.answer())
}
