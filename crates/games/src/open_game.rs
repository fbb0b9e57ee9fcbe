//! A game that can be stepped through: forward by moves, back by undo, forward again by redo.

use std::cell::OnceCell;

use dobbar_engine::{Board, Checkpoint, Game, Move, Swipe};
use serde::{Deserialize, Serialize};

use crate::{GameMeta, SavedGame};

#[derive(Debug, Clone)]
pub struct OpenGame {
    meta: GameMeta,
    game: Game,
    /// Moves that were taken back, the next to redo last.
    undone: Vec<Swipe>,
    pub(crate) celebrated: bool,
    /// Counts every change, so that a stamp is never current twice.
    pub turn: usize,
    /// All its moves were copied from a watched game, so replacing it loses nothing.
    pub(crate) is_only_a_copy: bool,
    /// So many of its moves led to the position that the player chose to play on from.
    from: usize,
    /// Kept between changes, so that a long game costs nothing while another is played.
    saved: OnceCell<SavedGame>,
}

/// An open game as it is stored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Resumable {
    pub game: SavedGame,
    /// Moves that were taken back, in order of play.
    redo: String,
    celebrated: bool,
    /// Spares replaying a long game from its start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checkpoint: Option<SavedCheckpoint>,
    #[serde(default, skip_serializing_if = "is_zero")]
    from: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct SavedCheckpoint {
    moves: usize,
    cells: Vec<u64>,
    score: u64,
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

impl Resumable {
    pub fn new(meta: GameMeta, game: &Game) -> Self {
        Self::with_saved(SavedGame::new(meta, game), game)
    }

    fn with_saved(saved: SavedGame, game: &Game) -> Self {
        let checkpoint = game.recent_checkpoint().map(|Checkpoint { moves, board, score }| {
            SavedCheckpoint { moves: *moves, cells: board.cells().into(), score: *score }
        });
        Self { game: saved, redo: String::new(), celebrated: game.is_won(), checkpoint, from: 0 }
    }

    /// None if the game does not replay.
    pub(crate) fn open(self) -> Option<OpenGame> {
        let (meta, record) = (self.game.meta, self.game.record().ok()?);
        let opening = meta.opening(record.rules, record.deal, self.game.given().ok()?);
        let game = match self.checkpoint {
            None => opening.after(&record.moves),
            Some(SavedCheckpoint { moves, cells, score }) => {
                let board = Board::new(record.rules, cells).ok()?;
                opening.resume(Checkpoint { moves, board, score }, &record.moves)
            }
        };
        let mut open = OpenGame::new(meta, game.ok()?);
        open.undone = Swipe::from_letters(&self.redo)?.into_iter().rev().collect();
        (open.celebrated, open.from) = (self.celebrated, self.from);
        Some(open)
    }
}

impl OpenGame {
    pub fn new(meta: GameMeta, game: Game) -> Self {
        let (celebrated, turn, saved) = (game.is_won(), game.moves().len(), OnceCell::new());
        Self {
            meta,
            game,
            undone: Vec::new(),
            celebrated,
            turn,
            is_only_a_copy: false,
            from: 0,
            saved,
        }
    }

    /// For playing on from a position of a watched game.
    pub(crate) fn copy(meta: GameMeta, game: Game) -> Self {
        Self { is_only_a_copy: true, from: game.moves().len(), ..Self::new(meta, game) }
    }

    /// Another try, from where this one began.
    pub(crate) fn again(&self, meta: GameMeta) -> Self {
        let mut first = self.clone();
        while first.game.moves().len() < self.from && first.redo().is_some() {}
        first.game.rewind(self.from);
        Self::copy(meta, first.game)
    }

    pub fn meta(&self) -> GameMeta {
        self.meta
    }

    pub(crate) fn set_meta(&mut self, meta: GameMeta) {
        self.meta = meta;
        self.saved.take();
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn saved(&self) -> &SavedGame {
        self.saved.get_or_init(|| SavedGame::new(self.meta, &self.game))
    }

    pub fn resumable(&self) -> Resumable {
        let redo: Vec<Swipe> = self.undone.iter().rev().copied().collect();
        Resumable {
            redo: Swipe::letters(&redo),
            celebrated: self.celebrated,
            from: self.from,
            ..Resumable::with_saved(self.saved().clone(), &self.game)
        }
    }

    /// With the moves that were taken back made again.
    pub(crate) fn saved_with_redo(&self) -> SavedGame {
        if self.undone.is_empty() {
            return self.saved().clone();
        }
        let mut whole = self.clone();
        while whole.redo().is_some() {}
        whole.saved().clone()
    }

    /// What the history or a backup gets. A game that was undone to its start keeps its moves.
    pub fn to_archive(&self) -> SavedGame {
        if self.game.moves().is_empty() { self.saved_with_redo() } else { self.saved().clone() }
    }

    pub fn is_untouched(&self) -> bool {
        self.game.moves().is_empty() && self.undone.is_empty()
    }

    pub fn is_under_way(&self) -> bool {
        !self.is_untouched() && !self.game.is_over()
    }

    /// Seeing this game's luck, or taking help in it, would close it.
    pub(crate) fn is_at_stake(&self) -> bool {
        self.meta.is_ranked() && !self.game.is_over()
    }

    pub fn next_redo(&self) -> Option<Swipe> {
        self.undone.last().copied()
    }

    pub(crate) fn swipe(&mut self, swipe: Swipe) -> Option<Move> {
        let made = self.game.play(swipe)?;
        if self.undone.pop() != Some(swipe) {
            self.undone.clear();
            self.from = self.from.min(self.game.moves().len() - 1);
        }
        self.changed();
        Some(made)
    }

    fn redo(&mut self) -> Option<Move> {
        self.swipe(self.next_redo()?)
    }

    pub(crate) fn undo(&mut self) {
        self.undone.extend(self.game.rewind(self.game.moves().len().saturating_sub(1)));
        self.changed();
    }

    fn changed(&mut self) {
        self.turn += 1;
        self.is_only_a_copy = false;
        self.saved.take();
    }
}
