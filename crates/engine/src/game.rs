//! A game in play: rules, deal and moves, with the board and score that follow from them.

use std::sync::Arc;

use crate::{
    Board, Deal, Error, Given, MAX_MOVES, Path, Record, Rules, Split, Swipe, TileSet, Times,
    deal::Luck,
    numberwang,
    times::{FIRST_SPLIT, MAX_TIMED_MOVES},
};

/// Going back replays from the nearest checkpoint, so it is as quick in a long game as a short.
const MOVES_PER_CHECKPOINT: usize = 256;

const OPENING_TILES: usize = 2;

#[derive(Debug, Clone)]
pub struct Game {
    record: Record,
    board: Board,
    score: u64,
    luck: Luck,
    /// In order of play. The first is the opening.
    checkpoints: Vec<Checkpoint>,
    given: Option<Arc<Given>>,
    /// They count only while there is one for every move.
    times: Times,
}

/// The board and the score after some number of moves.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Checkpoint {
    pub moves: usize,
    pub board: Board,
    pub score: u64,
}

/// What one move did.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Move {
    pub paths: Vec<Path>,
    pub gained: u64,
    /// The cell of the new tile.
    pub appeared: usize,
}

impl Game {
    pub fn new(rules: Rules, deal: Deal) -> Self {
        let (mut board, mut luck) = (Board::empty(rules), Luck::from_tile(deal, 0));
        for _ in 0..OPENING_TILES {
            deal_tile(&mut board, &mut luck);
        }
        Self::from_board(board, deal)
    }

    /// A game whose opening is given instead of dealt. Its record alone does not replay it.
    pub fn from_board(mut board: Board, deal: Deal) -> Self {
        let record = Record { rules: board.rules(), deal, moves: Vec::new() };
        board.numberwang = is_numberwang(&record);
        let checkpoints = vec![Checkpoint { moves: 0, board: board.clone(), score: 0 }];
        Self {
            record,
            board,
            score: 0,
            luck: Luck::from_tile(deal, OPENING_TILES),
            checkpoints,
            given: None,
            times: Times::default(),
        }
    }

    /// As [`Self::from_board`], and it keeps what it was given, which can be stored beside its record.
    pub fn from_given(given: Given, deal: Deal) -> Self {
        let game = Self::from_board(given.opening.clone(), deal);
        Self { given: Some(given.into()), ..game }
    }

    pub fn given(&self) -> Option<&Given> {
        self.given.as_deref()
    }

    /// Growing in one step leaves no outgrown copies of a long game behind in the allocator.
    pub fn reserve_moves(&mut self, more: usize) {
        self.record.moves.reserve(more);
    }

    /// The last checkpoint but one, so that a few hundred moves can be undone without passing it;
    /// or else the only one after the opening.
    pub fn recent_checkpoint(&self) -> Option<&Checkpoint> {
        self.checkpoints.get(self.recent_checkpoint_index())
    }

    /// Saves memory in a long game. Going back past the recent checkpoint then replays it all.
    pub fn drop_old_checkpoints(&mut self) {
        self.checkpoints.drain(1..self.recent_checkpoint_index());
    }

    fn recent_checkpoint_index(&self) -> usize {
        self.checkpoints.len().saturating_sub(2).max(1)
    }

    /// As [`Self::after`] for a game with no moves yet, but takes the checkpoint on trust and
    /// replays only the moves that follow it.
    pub fn resume(mut self, checkpoint: Checkpoint, moves: &[Swipe]) -> Result<Self, Error> {
        if moves.len() > MAX_MOVES {
            return Err(Error::TooLarge);
        }
        let Some((skipped, rest)) = moves.split_at_checked(checkpoint.moves) else {
            return self.after(moves);
        };
        self.reserve_moves(moves.len());
        self.record.moves.extend(skipped);
        self.checkpoints.push(checkpoint);
        self.return_to_last_checkpoint();
        self.after(rest)
    }

    fn return_to_last_checkpoint(&mut self) {
        if let Some(Checkpoint { moves, board, score }) = self.checkpoints.last().cloned() {
            self.record.moves.truncate(moves);
            (self.board, self.score) = (board, score);
            self.board.numberwang = is_numberwang(&self.record);
            self.luck = Luck::from_tile(self.record.deal, OPENING_TILES + moves);
        }
    }

    /// Makes each of the moves. Refuses one that moves nothing.
    pub fn after(mut self, moves: &[Swipe]) -> Result<Self, Error> {
        for &swipe in moves {
            self.step(swipe, |_| {}).ok_or(Error::MovesNothing(self.moves().len() + 1))?;
        }
        Ok(self)
    }

    /// Plays what `choose` picks, until it picks no move or the game has `most_moves`.
    pub fn played_by(
        mut self,
        most_moves: usize,
        mut choose: impl FnMut(&Board) -> Option<Swipe>,
    ) -> Self {
        while self.moves().len() < most_moves {
            if choose(&self.board).and_then(|swipe| self.step(swipe, |_| {})).is_none() {
                break;
            }
        }
        self
    }

    /// Makes a move. A swipe that changes nothing is no move, and uses up no luck.
    pub fn play(&mut self, swipe: Swipe) -> Option<Move> {
        let mut paths = Vec::new();
        let (gained, appeared) = self.step(swipe, |path| paths.push(path))?;
        Some(Move { paths, gained, appeared })
    }

    fn step(&mut self, swipe: Swipe, trace: impl FnMut(Path)) -> Option<(u64, usize)> {
        if self.moves().len() >= MAX_MOVES {
            return None;
        }
        let gained = self.board.slide_tracing(swipe, trace)?;
        let appeared = match self.given().and_then(|given| given.tiles.get(self.moves().len())) {
            Some(&listed) => self.board.put(listed)?,
            None => deal_tile(&mut self.board, &mut self.luck)?,
        };
        self.score = self.score.saturating_add(gained);
        self.record.moves.push(swipe);
        self.board.numberwang = is_numberwang(&self.record);
        let moves = self.moves().len();
        if moves.is_multiple_of(MOVES_PER_CHECKPOINT) {
            self.checkpoints.push(Checkpoint {
                moves,
                board: self.board.clone(),
                score: self.score,
            });
        }
        Some((gained, appeared))
    }

    /// Goes back until only `kept` moves remain, and returns those taken back, in order of play.
    pub fn rewind(&mut self, kept: usize) -> Vec<Swipe> {
        let taken_back = self.record.moves.split_off(kept.min(self.moves().len()));
        if !taken_back.is_empty() {
            self.times = Times::default();
        }
        let reached = self.checkpoints.partition_point(|checkpoint| checkpoint.moves <= kept);
        self.checkpoints.truncate(reached);
        let from = self.checkpoints.last().map_or(0, |checkpoint| checkpoint.moves);
        let since = self.record.moves.split_off(from);
        self.return_to_last_checkpoint();
        for swipe in since {
            self.step(swipe, |_| {});
        }
        taken_back
    }

    /// Each move, with the board that it was made on.
    pub fn positions(&self) -> Vec<(Board, Swipe)> {
        let mut game = self.clone();
        game.rewind(0);
        let position = |swipe| {
            let board = game.board.clone();
            game.step(swipe, |_| {});
            (board, swipe)
        };
        Vec::from_iter(self.moves().iter().copied().map(position))
    }

    pub fn times(&self) -> Option<&Times> {
        Some(&self.times).filter(|times| times.moves() == self.moves().len() && times.moves() > 0)
    }

    /// Times the move that was just made on a board with this top tile, `millis` after the first move.
    /// Each step makes up for the rounding of those before it, so errors never add up.
    pub fn time_last_move(&mut self, millis: u64, top_before: u64) {
        let moves = self.moves().len();
        if self.times.moves() + 1 == moves && moves <= MAX_TIMED_MOVES {
            self.times.push((moves > 1).then(|| millis.saturating_sub(self.times.millis())));
            let split = self.split_since(top_before, self.times.millis());
            self.times.splits.extend(split);
        }
    }

    fn split_since(&self, top_before: u64, millis: u64) -> Option<Split> {
        let (tile, doubles) =
            (self.board.top(), matches!(self.rules(), Rules::Sums(_, TileSet::PowersOfTwo)));
        (doubles && tile > top_before && tile >= FIRST_SPLIT).then(|| Split {
            tile,
            moves: self.moves().len(),
            millis,
        })
    }

    /// Works out their splits. Times for another number of moves are ignored.
    pub fn with_times(self, mut times: Times) -> Self {
        if times.moves() != self.moves().len() {
            return self;
        }
        let (mut game, mut millis, mut splits) = (self.clone(), 0, Vec::new());
        for (at, (swipe, step)) in game.rewind(0).into_iter().zip(times.steps()).enumerate() {
            let top_before = game.board.top();
            game.step(swipe, |_| {});
            millis += step.filter(|_| at > 0).unwrap_or(0);
            splits.extend(game.split_since(top_before, millis));
        }
        times.splits = splits;
        self.with_stored_times(times)
    }

    /// Takes their splits on trust.
    pub fn with_stored_times(self, times: Times) -> Self {
        Self { times, ..self }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn rules(&self) -> Rules {
        self.record.rules
    }

    pub fn deal(&self) -> Deal {
        self.record.deal
    }

    pub fn moves(&self) -> &[Swipe] {
        &self.record.moves
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn score(&self) -> u64 {
        self.score
    }

    /// A game also ends when its record can hold no more moves.
    pub fn is_over(&self) -> bool {
        self.moves().len() >= MAX_MOVES || self.board.is_over()
    }

    pub fn is_won(&self) -> bool {
        self.rules().goal().is_some_and(|goal| self.board.top() >= goal)
    }

    /// Whether unlike tiles join on the next move.
    pub fn is_numberwang(&self) -> bool {
        self.board.numberwang
    }
}

fn is_numberwang(record: &Record) -> bool {
    record.rules == Rules::Numberwang && numberwang::strikes(record.deal, record.moves.len())
}

fn deal_tile(board: &mut Board, luck: &mut Luck) -> Option<usize> {
    let (rare, nth) = luck.next_tile(board.empty_cells().count());
    board.place(nth, rare)
}
