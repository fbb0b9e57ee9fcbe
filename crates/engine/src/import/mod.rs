//! Other programs' games. Each lists its new tiles, so it has no deal of ours. Every step is
//! checked, and the score is worked out afresh. docs/formats.md describes the formats.
//!
//! A replay has no count and no end mark, and ordinary words can pass for a few steps. So each reader
//! looks for every place where the game might end, and refuses unless there is just one.

pub mod league;
pub mod open_fun;
pub mod verse;

use crate::{
    Board, Deal, Error, Game, Given, MAX_MOVES, NewTile, Swipe, Times, checksum,
    times::MAX_TIMED_MOVES,
};

/// No word is this long, so a run of so many of a replay's characters is a part of one.
const LONGER_THAN_A_WORD: usize = 24;

#[derive(Clone, Copy, PartialEq, Hash)]
struct Step {
    /// With none, the tile is part of the opening.
    swipe: Option<Swipe>,
    x: usize,
    y: usize,
    is_four: bool,
    millis: Option<u64>,
}

/// Where some steps have led.
#[derive(Clone)]
struct Position {
    board: Board,
    /// As the other program counts them, with those that only place a tile.
    steps: usize,
    /// In a replay, the first two steps on an empty board only place tiles, whatever their swipes.
    opening_steps: usize,
}

impl Position {
    fn new(board: Board) -> Self {
        Self { opening_steps: if board.top() == 0 { 2 } else { 0 }, board, steps: 0 }
    }

    fn illegal(&self) -> Error {
        Error::IllegalStep(self.steps + 1)
    }

    /// Gives the swipe that was made, and the tile. An illegal step changes nothing.
    fn step(&mut self, step: Step) -> Result<(Option<Swipe>, NewTile), Error> {
        let swipe = step.swipe.filter(|_| self.steps >= self.opening_steps);
        let mut board = self.board.clone();
        let columns = board.rules().shape().sides().last().map_or(0, |&side| usize::from(side));
        let is_inside = step.x < columns && step.y < board.cells().len() / columns;
        let tile = is_inside
            .then(|| NewTile { cell: (columns * step.y + step.x) as u8, is_four: step.is_four });
        let has_moved = swipe.is_none_or(|swipe| board.slide(swipe).is_some());
        let tile = tile.filter(|&it| has_moved && board.put(it).is_some()).ok_or(self.illegal())?;
        (self.board, self.steps) = (board, self.steps + 1);
        Ok((swipe, tile))
    }

    fn has_begun(&self) -> bool {
        self.steps >= self.opening_steps
    }

    fn is_over(&self) -> bool {
        self.has_begun() && self.board.is_over()
    }

    /// The game that these steps make from here. Its deal is made from its contents, so that the
    /// same game is known when it comes again.
    fn play(mut self, steps: impl IntoIterator<Item = Step>) -> Result<Game, Error> {
        let mut given = Given { opening: self.board.clone(), tiles: Vec::new() };
        let (mut moves, mut times) = (Vec::new(), Times::default());
        for step in steps {
            let illegal = self.illegal();
            match self.step(step)? {
                (None, _) if moves.is_empty() => given.opening = self.board.clone(),
                (None, _) => return Err(illegal),
                (Some(_), _) if moves.len() == MAX_MOVES => return Err(Error::TooLarge),
                (Some(swipe), tile) => {
                    moves.push(swipe);
                    times.push(step.millis);
                    given.tiles.push(tile);
                }
            }
        }
        if self.board.top() == 0 {
            return Err(Error::ImportCutShort);
        }
        let [tiles, letters] = [given.to_string(), Swipe::letters(&moves)]
            .map(|text| u64::from(checksum::of(text.as_bytes())));
        let game = Game::from_given(given, Deal::Seed(tiles << 32 | letters)).after(&moves)?;
        let is_timed = times.millis() > 0 && times.moves() <= MAX_TIMED_MOVES;
        Ok(if is_timed { game.with_times(times) } else { game })
    }
}

/// The size that a text begins with, such as `4x4`.
fn size_at(text: &str) -> Option<&str> {
    text.get(..3).filter(|size| matches!(size.as_bytes(), [b'2'..=b'9', b'x', b'2'..=b'9']))
}

/// Written as people write a word or a number: in small letters, in capitals, or in digits.
fn is_plain_word(word: &str) -> bool {
    let is_mostly_ascii = 2 * word.chars().filter(char::is_ascii).count() > word.chars().count();
    let is_small =
        word.starts_with(char::is_alphabetic) && word.chars().skip(1).all(char::is_lowercase);
    (is_small && is_mostly_ascii)
        || word.chars().all(|c| c.is_ascii_uppercase())
        || word.chars().all(|c| c.is_ascii_digit())
}

/// What a chat app leaves where it has cut a long message.
const ELLIPSES: [&str; 2] = ["…", "..."];

/// The cause, if this character is what is left of one that was read in the wrong encoding.
fn garbled(c: char) -> Option<Error> {
    matches!(c, char::REPLACEMENT_CHARACTER | '\u{80}'..='\u{9f}' | '\u{300}'..='\u{36f}')
        .then_some(Error::NotUnicode)
}
