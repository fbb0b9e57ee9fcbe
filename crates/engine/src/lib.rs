//! The rules of Dobbar 2048, with no I/O and no clock. Internal: only the command line, the
//! server's routes and the stored formats are promised to last.
//!
//! A game is its rules, its deal and its moves. Board and score follow from them:
//!
//! ```
//! use dobbar_engine::{Game, Rules, Swipe};
//!
//! let mut game = Game::new(Rules::CLASSIC, "daily/2026-12-25".parse()?);
//! game.play(Swipe::Left);
//! assert_eq!(game.record().to_string(), "dobbar1 classic daily/2026-12-25 L [1]");
//! # Ok::<(), dobbar_engine::Error>(())
//! ```

mod bikram;
mod board;
mod board_text;
pub mod change;
pub mod checksum;
pub mod compact;
pub mod day;
mod deal;
mod error;
pub mod fifths;
mod game;
mod given;
mod import;
mod json;
mod link;
mod message;
pub mod numberwang;
mod record;
mod rules;
mod shape;
pub mod text;
mod tiles;
mod times;

pub use bikram::Bikram;
pub use board::{Board, Path};
pub use deal::Deal;
pub use error::Error;
pub use game::{Checkpoint, Game, Move};
pub use given::{Given, NewTile};
pub use import::verse::{has_verse_board, write_verse};
pub use link::Sent;
pub use message::{
    BACKUP_TAG, Broken, Found, MAX_FOUND, PUZZLE_LINK, RACE_LINK, read_message, unwrapped,
};
pub use record::{MAX_MOVES, Record};
pub use rules::Rules;
pub use shape::{Shape, Swipe};
pub use strum::VariantArray;
pub use tiles::{Joins, TileSet};
pub use times::{FIRST_SPLIT, Split, Times};
