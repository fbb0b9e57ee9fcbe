//! Whatever game or board a pasted message or a file holds.

use crate::{Board, Error, Game, Record, Sent, import, text};

pub enum Found {
    /// Its moves have not been checked.
    Record(Record, Sent),
    /// Another program's game, which has been.
    Imported(Box<Game>),
    Board(Board),
}

impl Found {
    pub fn in_message(bytes: &[u8]) -> Result<Self, Error> {
        let flaw = match Record::find_as_sent(bytes) {
            Ok((record, sent)) => return Ok(Self::Record(record, sent)),
            Err(Error::TooLarge) => return Err(Error::TooLarge),
            Err(flaw) => flaw,
        };
        let text = text::decode(bytes);
        match import::find(&text) {
            Some(Ok(game)) if game.moves().is_empty() => Ok(Self::Board(game.board().clone())),
            Some(Ok(game)) => Ok(Self::Imported(game.into())),
            // The seed of a record that was cut short would pass for a board code.
            _ if flaw != Error::NoRecord => Err(flaw),
            Some(Err(error)) => Err(error),
            None => Board::find(&text).unwrap_or(Err(flaw)).map(Self::Board),
        }
    }
}
