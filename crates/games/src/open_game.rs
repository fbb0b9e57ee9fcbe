//! A game that can be stepped through: forward by moves, back by undo, forward again by redo.

use std::cell::OnceCell;

use dobbar_engine::{Board, Checkpoint, Game, Move, Swipe, Times};
use serde::{Deserialize, Serialize};

use crate::{GameMeta, SavedGame, race};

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
    /// When its first move was made, in milliseconds of the clock that times the moves.
    clock_start: Option<i64>,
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock_start: Option<i64>,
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
        Self {
            game: saved,
            redo: String::new(),
            celebrated: game.is_won(),
            checkpoint,
            from: 0,
            clock_start: None,
        }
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
        let times = self.game.times().cloned().unwrap_or_default();
        let mut open = OpenGame::new(meta, game.ok()?.with_stored_times(times));
        open.undone = Swipe::from_letters(&self.redo)?.into_iter().rev().collect();
        (open.celebrated, open.from, open.clock_start) =
            (self.celebrated, self.from, self.clock_start);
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
            clock_start: None,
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
            clock_start: self.clock_start,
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

    /// Times the move that was just made. `since_start` is by the calendar, for a game that was begun on
    /// another device. If the clock has gone back, the game has no times from here on.
    pub(crate) fn time_last_move(
        &mut self,
        at: i64,
        since_start: i64,
        top_before: u64,
        timed_before: u64,
    ) {
        /// More than rounding can add to the times.
        const TOLERANCE_MILLIS: u64 = 250;
        let start = match self.game.moves().len() {
            1 => at,
            _ => self.clock_start.unwrap_or(at.saturating_sub(since_start)),
        };
        self.clock_start = Some(start);
        let millis = u64::try_from(at.saturating_sub(start)).ok();
        if let Some(millis) = millis.filter(|it| it + TOLERANCE_MILLIS >= timed_before) {
            self.game.time_last_move(millis, top_before);
            self.saved.take();
        }
    }

    pub fn clock_start(&self) -> Option<i64> {
        self.clock_start
    }

    pub(crate) fn set_times(&mut self, times: Times) {
        self.game = self.game.clone().with_times(times);
        self.saved.take();
    }

    /// It is a race whose tile has not been made.
    pub fn is_unfinished_race(&self) -> bool {
        race::target(self.game.rules(), self.game.deal())
            .is_some_and(|tile| self.game.board().top() < tile)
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
