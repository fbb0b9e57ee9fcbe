//! The start of a game that was not dealt, and the new tiles of one that another program dealt.
//! Its text is a stored format: see docs/formats.md.

use std::{fmt, str::FromStr};

use crate::{Board, Error, board_text};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct NewTile {
    pub cell: u8,
    pub is_four: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Given {
    /// Of powers of two, on 4x4, 3x3, 3x4 or 2x4.
    pub opening: Board,
    /// One for each move. Where there is none, the deal's luck is used.
    pub tiles: Vec<NewTile>,
}

impl Given {
    /// Whether the text of one lists any new tile, found without reading it all.
    pub fn text_has_tiles(text: &str) -> bool {
        !text.ends_with('/')
    }
}

/// A start that was set up, with all its new tiles still to be dealt.
impl From<Board> for Given {
    fn from(opening: Board) -> Self {
        Self { opening, tiles: Vec::new() }
    }
}

impl fmt::Display for Given {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digit = |tile: &NewTile| {
            char::from_digit(u32::from(tile.cell) + 16 * u32::from(tile.is_four), 32)
        };
        write!(
            f,
            "{}/{}",
            self.opening.code(),
            String::from_iter(self.tiles.iter().filter_map(digit))
        )
    }
}

impl FromStr for Given {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (code, tiles) = text.split_once('/').ok_or(Error::NoBoard)?;
        let tile = |digit: char| {
            digit.to_digit(32).map(|it| NewTile { cell: it as u8 % 16, is_four: it >= 16 })
        };
        let tiles = tiles.chars().map(tile).collect::<Option<_>>().ok_or(Error::NoBoard)?;
        Ok(Self { opening: board_text::from_code(code).ok_or(Error::NoBoard)?, tiles })
    }
}
