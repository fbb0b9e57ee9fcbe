//! A game that can be stepped through: forward by moves, back by undo, forward again by redo.

use dobbar_engine::{Game, Move, Swipe};

use crate::{Kept, Label};

#[derive(Debug, Clone)]
pub(crate) struct Play {
    pub label: Label,
    pub game: Game,
    /// Moves that were taken back, the next to redo last.
    pub undone: Vec<Swipe>,
    pub celebrated: bool,
    /// Counts every change, so that a stamp is never current twice.
    pub turn: usize,
}

impl Play {
    pub fn new(label: Label, game: Game) -> Self {
        let (celebrated, turn) = (game.is_won(), game.moves().len());
        Self { label, game, undone: Vec::new(), celebrated, turn }
    }

    pub fn kept(&self) -> Kept {
        Kept::new(self.label, &self.game)
    }

    pub fn kept_with_redo(&self) -> Kept {
        let mut whole = self.clone();
        whole.seek(usize::MAX);
        whole.kept()
    }

    pub fn is_untouched(&self) -> bool {
        self.game.moves().is_empty() && self.undone.is_empty()
    }

    pub fn is_under_way(&self) -> bool {
        !self.is_untouched() && !self.game.is_over()
    }

    pub fn swipe(&mut self, swipe: Swipe) -> Option<Move> {
        let made = self.game.play(swipe)?;
        if self.undone.pop() != Some(swipe) {
            self.undone.clear();
        }
        self.turn += 1;
        Some(made)
    }

    /// Goes to the position after this many moves. Returns the move if it is one step forward.
    pub fn seek(&mut self, moves: usize) -> Option<Move> {
        let from = self.game.moves().len();
        if moves < from {
            self.undone.extend(self.game.rewind(moves).into_iter().rev());
            self.turn += 1;
        }
        let mut made = None;
        while let Some(&next) = self.undone.last().filter(|_| self.game.moves().len() < moves) {
            made = Some(self.swipe(next)?);
        }
        made.filter(|_| moves == from + 1)
    }
}
