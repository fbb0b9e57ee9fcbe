//! Other programs' games. Each lists its new tiles, so it has no deal of ours. Every step is
//! checked, and the score is worked out afresh. docs/formats.md describes the formats.

mod league;
mod open_fun;
mod verse;

use crate::{Board, Deal, Error, Game, Given, NewTile, Swipe};

/// None if the text holds nothing that begins like such a game.
pub fn find(text: &str) -> Option<Result<Game, Error>> {
    // The oldest format comes last, because it begins with an ordinary word.
    let builder =
        open_fun::find(text).or_else(|| verse::find(text)).or_else(|| league::find(text))?;
    Some(builder.and_then(Builder::finish))
}

/// A game so far.
#[derive(Clone)]
struct Builder {
    given: Given,
    board: Board,
    moves: Vec<Swipe>,
    /// As the other program counts them, with those that only place a tile.
    steps: usize,
}

impl Builder {
    fn new(board: Board) -> Self {
        Self {
            given: Given { opening: board.clone(), tiles: Vec::new() },
            board,
            moves: Vec::new(),
            steps: 0,
        }
    }

    fn illegal(&self) -> Error {
        Error::IllegalStep(self.steps + 1)
    }

    /// With no swipe, the tile is part of the opening. An illegal step changes nothing.
    fn step(
        &mut self,
        swipe: Option<Swipe>,
        [x, y]: [usize; 2],
        is_four: bool,
    ) -> Result<(), Error> {
        let (side, mut board) = (self.board.cells().len().isqrt(), self.board.clone());
        let has_moved = swipe.map_or(self.moves.is_empty(), |swipe| board.slide(swipe).is_some());
        let tile = (x < side && y < side).then(|| NewTile { cell: (side * y + x) as u8, is_four });
        let tile =
            tile.filter(|&tile| has_moved && board.put(tile).is_some()).ok_or(self.illegal())?;
        match swipe {
            None => self.given.opening = board.clone(),
            Some(swipe) => {
                self.moves.push(swipe);
                self.given.tiles.push(tile);
            }
        }
        (self.board, self.steps) = (board, self.steps + 1);
        Ok(())
    }

    /// In 2048verse's formats, the first two steps on an empty board only place tiles.
    fn step_or_open(
        &mut self,
        swipe: Swipe,
        place: [usize; 2],
        is_four: bool,
    ) -> Result<(), Error> {
        let placed = self.board.cells().iter().filter(|&&tile| tile > 0).count();
        let is_opening = self.steps < 2 && self.moves.is_empty() && placed == self.steps;
        self.step((!is_opening).then_some(swipe), place, is_four)
    }

    fn is_over(&self) -> bool {
        self.steps > 0 && self.board.is_over()
    }

    /// Its deal is made from its contents, so that the same game is known when it comes again.
    fn finish(self) -> Result<Game, Error> {
        if self.board.top() == 0 {
            return Err(Error::ImportCutShort);
        }
        let [tiles, moves] = [self.given.to_string(), Swipe::letters(&self.moves)]
            .map(|text| crc32fast::hash(text.as_bytes()));
        Game::from_given(self.given, Deal::Seed(u64::from(tiles) << 32 | u64::from(moves)))
            .after(&self.moves)
    }
}

/// The size that a text begins with, such as `4x4`.
fn size_at(text: &str) -> Option<&str> {
    text.get(..3).filter(|size| matches!(size.as_bytes(), [b'2'..=b'9', b'x', b'2'..=b'9']))
}

/// What is left of a line, and the later lines.
fn lines(text: &str) -> (&str, impl Iterator<Item = &str>) {
    let mut lines = text.lines();
    (lines.next().unwrap_or_default(), lines)
}
