//! Why the engine refuses something. Quoted input is cut short and escaped.

use crate::{
    MAX_FOUND,
    change::{MAX_CELLS, MAX_COINS, MAX_HANDFUL, SEARCHED_UP_TO},
};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("unknown rules {0:?}: try classic, 3d, 4d, 5d, fifths, numberwang or 4x4:fibonacci")]
    UnknownRules(String),
    #[error("bad shape {0:?}: a shape has 2 to 5 sides, each from 2 to 8, and at most 64 cells")]
    BadShape(String),
    #[error(
        "unknown tile set {0:?}: try powers-of-two, fibonacci, 3-smooth, threes, practical, \
         a126684, mersenne or primes"
    )]
    UnknownTiles(String),
    #[error("unknown deal {0:?}: a deal is daily/YYYY-MM-DD, or seed/ and 16 hex digits")]
    UnknownDeal(String),
    #[error("unknown date {0:?}: write a real date as YYYY-MM-DD")]
    UnknownDate(String),
    #[error("{0:?} is not a swipe on this board")]
    UnknownSwipe(String),
    #[error("this board has {expected} cells, but {given} were given")]
    CellCount { expected: usize, given: usize },
    #[error("{0} is not a tile of these rules")]
    NotATile(u64),
    #[error("the board's total must be below 2^56")]
    TotalTooLarge,

    #[error(
        "no record found: a record starts with the tag dobbar1, a link has #game1, and no other program's game is here"
    )]
    NoRecord,
    #[error("unknown tag {0:?}: this version reads dobbar1")]
    UnknownTag(String),
    #[error("the record was cut short: the count of moves in brackets is missing")]
    MissingCount,
    #[error("the record was cut short or altered: its count is {said}, but it has {found} moves")]
    WrongCount { said: u64, found: usize },
    #[error("the link was cut short")]
    LinkCutShort,
    #[error("the link was altered or cut short: its check does not match")]
    LinkAltered,
    #[error("the link is from a newer version: this one reads #game1, #beat1 and #beat2")]
    NewerLink,
    #[error("move {0} moves nothing")]
    MovesNothing(usize),
    #[error("the input is too large: the limits are 16 MB and 10 million moves")]
    TooLarge,
    #[error("the input holds too many games: the limit is {MAX_FOUND}")]
    TooManyGames,
    #[error(
        "that is not Unicode text, or its letters were garbled: save it as UTF-8, or give a \
         2048verse replay as the .vrs file that the site made"
    )]
    NotUnicode,
    #[error(
        "the replay's accented letters are garbled, because UTF-8 was read as Latin-1: copy it \
         afresh or, if it is a .vrs file, rename it to .txt"
    )]
    NotLatin1,
    #[error("that was saved as rich text (RTF): save it as plain text")]
    RichText,

    #[error(
        "that is no whole board code: it has 16 characters, or 9 for 3x3, from 0 to 9 and a to h"
    )]
    NoBoard,
    #[error("no game can come to this board: it has no 2 or 4, and every move brings one")]
    NoNewTile,
    #[error("no game can come to this board: there was no room to build the {0}")]
    NoRoomFor(u64),
    #[error(
        "step {0} is illegal: it cannot be read, moves nothing, or puts its tile on a full cell"
    )]
    IllegalStep(usize),
    #[error("the game was cut short or altered: it does not end where it should")]
    ImportCutShort,
    #[error(
        "it is unclear where the replay ends, since what is around it could be steps too: put it \
         on one line, with no words or spaces after it"
    )]
    UnclearEnd,
    #[error("that game is on {0}: other programs' games are read only on 4x4, 3x3, 3x4 and 2x4")]
    OtherSize(String),
    #[error("that is version {0} of 2048 Open Fun Game's file: only version 2 is read")]
    OtherVersion(String),

    #[error("{0:?} is not a whole number")]
    NotANumber(String),
    #[error("{0:?} is negative: use a number from 0 up")]
    Negative(String),
    #[error("that number is too large: the limit is 10^18")]
    NumberTooLarge,
    #[error("a list of coins must include 1, or some amounts could not be paid")]
    NoOne,
    #[error("a list holds at most {MAX_COINS} coins")]
    LongList,
    #[error("{0:?} is not a coin: a coin is a whole number from 1 up")]
    NotACoin(String),
    #[error(
        "{0:?} could be one coin or several: put a space between coins, and no comma inside one"
    )]
    UnclearCommas(String),
    #[error("limits go up to {MAX_CELLS} cells")]
    TooManyCells,
    #[error(
        "that change takes more than {MAX_HANDFUL} coins: use a smaller amount or larger coins"
    )]
    TooManyCoins,
    #[error(
        "the answer is beyond a quick search: tiles up to {SEARCHED_UP_TO} settle only {answered} \
         cells"
    )]
    BeyondSearch { answered: usize },
    #[error("this list has no coin as large as the largest tile that appears")]
    NoCoinThatLarge,
}

/// Enough of some input to recognise it in a message.
pub(crate) fn excerpt(input: &str) -> String {
    input.chars().take(40).collect()
}
