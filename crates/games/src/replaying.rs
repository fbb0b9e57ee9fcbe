//! Replays a game from elsewhere, so that nothing about its result is taken on trust. A record
//! may have ten million moves, so it can be done a step at a time.

use dobbar_engine::{Error, Game, Given, Record, Swipe, Times};

use crate::{GameMeta, Origin, SavedGame};

/// A whole game that has been replayed.
#[derive(Debug, Clone)]
pub struct Watched {
    pub meta: GameMeta,
    pub game: Game,
}

impl Watched {
    pub fn is_own(&self) -> bool {
        self.meta.id != GameMeta::pasted().id
    }

    pub fn saved(&self) -> SavedGame {
        SavedGame::new(self.meta, &self.game)
    }

    /// None unless it was dealt.
    pub fn record(&self) -> Option<&Record> {
        (self.meta.origin(&self.game) == Origin::Dealt).then(|| self.game.record())
    }
}

#[derive(Debug)]
pub struct Replaying {
    meta: GameMeta,
    game: Game,
    moves: Vec<Swipe>,
    times: Option<Times>,
}

impl Replaying {
    /// About ten milliseconds of work on the largest board.
    pub const MOVES_PER_STEP: usize = 20_000;

    pub fn new(meta: GameMeta, record: Record) -> Self {
        Self::given(meta, record, None)
    }

    pub fn of(game: &SavedGame) -> Result<Self, Error> {
        Ok(Self::given(game.meta, game.record()?, game.given()?).timed(game.times().cloned()))
    }

    pub fn timed(self, times: Option<Times>) -> Self {
        Self { times, ..self }
    }

    /// A game that could not have been ranked becomes practice.
    pub fn given(mut meta: GameMeta, record: Record, given: Option<Given>) -> Self {
        if !record.can_be_ranked() || given.is_some() {
            meta.kind = meta.kind.for_practice();
        }
        let mut game = meta.opening(record.rules, record.deal, given);
        game.reserve_moves(record.moves.len());
        Self { meta, game, moves: record.moves, times: None }
    }

    pub fn moves_left(&self) -> usize {
        self.moves.len() - self.game.moves().len()
    }

    /// Makes up to [`Self::MOVES_PER_STEP`] moves. Refuses one that moves nothing.
    pub fn step(mut self) -> Result<Self, Error> {
        let next = &self.moves[self.game.moves().len()..];
        self.game = self.game.after(&next[..next.len().min(Self::MOVES_PER_STEP)])?;
        Ok(self)
    }

    /// For a game that will be stored, not watched.
    pub fn drop_old_checkpoints(&mut self) {
        self.game.drop_old_checkpoints();
    }

    /// Makes all the moves that are left.
    pub fn finish(self) -> Result<Watched, Error> {
        let rest = &self.moves[self.game.moves().len()..];
        let game = self.times.into_iter().fold(self.game.after(rest)?, Game::with_times);
        Ok(Watched { meta: self.meta, game })
    }
}
