//! Everything that a pasted message or a file holds. Each thing is known by how it starts, and is
//! read only as far as the start of the next, so that two can never run together.

mod starts;
mod unwrapped;

use std::ops::Range;

use chrono::NaiveDate;
pub use starts::{BACKUP_TAG, PUZZLE_LINK, RACE_LINK};
use starts::{Kind, Start};
use unwrapped::Unwrapped;

use crate::{
    Board, Error, Game, Record, Sent, board_text, compact, day,
    import::{league, open_fun, verse},
    link, text,
};

/// The most things that one text may hold.
pub const MAX_FOUND: usize = 10_000;

#[derive(Debug, Clone)]
pub enum Found {
    /// Its moves have not been checked.
    Record(Record, Sent),
    /// Another program's game, which has been.
    Imported(Box<Game>),
    Board(Board),
    Puzzle(NaiveDate),
    /// Where it lies in the text. It has not been read.
    Backup(Range<usize>),
}

/// Something that starts like a game, and is not whole.
#[derive(Debug, Clone, PartialEq)]
pub struct Broken {
    pub why: Error,
    /// It is another program's, which has no count or check to tell a first try from a second.
    pub is_imported: bool,
}

/// In the order of the text, and at least one of them whole. With none, the error is the likeliest
/// cause.
pub fn read_message(message: &str) -> Result<Vec<Result<Found, Broken>>, Error> {
    let unwrapped = unwrap(message)?;
    let found = read_each(&unwrapped, starts::of_everything(&unwrapped)?);
    let flaw = match found {
        Ok(found) => return Ok(found),
        // A race's seed looks like a board's code.
        Err(Error::NoRecord) if unwrapped.text.contains(RACE_LINK) => Error::NoRecord,
        Err(Error::NoRecord) => match Board::find(message) {
            Some(board) => return Ok(vec![Ok(Found::Board(board?))]),
            None => Error::NoRecord,
        },
        Err(flaw) => flaw,
    };
    Err(match text::check_plain(message) {
        Err(Error::NotUnicode) if flaw != Error::NoRecord => flaw,
        cause => cause.err().unwrap_or(flaw),
    })
}

/// The first whole record or link.
pub(crate) fn first_record(message: &str) -> Result<(Record, Sent), Error> {
    let unwrapped = unwrap(message)?;
    let mut found = read_each(&unwrapped, starts::of_records(&unwrapped)?)?.into_iter();
    match found.find_map(Result::ok) {
        Some(Found::Record(record, sent)) => Ok((record, sent)),
        _ => Err(Error::NoRecord),
    }
}

/// A message without what travel has added, for finding a link that has no end mark or check.
pub fn unwrapped(message: &str) -> Result<String, Error> {
    unwrap(message).map(|unwrapped| unwrapped.text)
}

fn unwrap(message: &str) -> Result<Unwrapped<'_>, Error> {
    (message.len() <= text::MAX_BYTES).then(|| Unwrapped::new(message)).ok_or(Error::TooLarge)
}

fn read_each(message: &Unwrapped, starts: Vec<Start>) -> Result<Vec<Result<Found, Broken>>, Error> {
    let ends = starts.iter().skip(1).map(|next| next.at).chain([message.original.len()]);
    let (mut found, mut doubts) = (Vec::new(), Vec::new());
    for (start, end) in starts.iter().zip(ends) {
        let is_imported = matches!(start.kind, Kind::Verse(_) | Kind::League | Kind::OpenFun);
        match read(message, start, end) {
            Err(why) if !start.is_sure => doubts.push(why),
            read => found.push(read.map_err(|why| Broken { why, is_imported })),
        }
    }
    if found.iter().any(Result::is_ok) {
        return Ok(found);
    }
    compact::sort_by_key(&mut doubts, |why| matches!(why, Error::UnknownTag(_)));
    let flaws = found.into_iter().filter_map(Result::err).map(|broken| broken.why);
    Err(flaws.chain(doubts).next().unwrap_or(Error::NoRecord))
}

fn read(message: &Unwrapped, start: &Start, end: usize) -> Result<Found, Error> {
    let original = message.original;
    let body = message.place(start.body.min(end))..message.place(end);
    let squeezed = &message.text[body.clone()];
    let game = match start.kind {
        Kind::Record => {
            let record = Record::read_after_name(&squeezed.to_ascii_lowercase())?;
            return Ok(Found::Record(record, Sent::ToWatch));
        }
        Kind::Link { is_to_beat } => {
            return link::read(squeezed, is_to_beat).map(|(game, sent)| Found::Record(game, sent));
        }
        Kind::Board(lengths) => {
            let mut ends = lengths.iter().map(|length| body.start + length);
            let board = ends.find_map(|end| {
                let is_whole = end <= body.end
                    && message.is_one_word(body.start, end)
                    && message.is_word_end(end);
                is_whole.then(|| board_text::from_code(&message.text[body.start..end]))?
            });
            return board.map(Found::Board).ok_or(Error::NoBoard);
        }
        Kind::Puzzle => {
            return day::parse(squeezed.get(..10).ok_or(Error::LinkCutShort)?).map(Found::Puzzle);
        }
        Kind::Backup => return Ok(Found::Backup(start.at..end)),
        // Its escapes would be taken for steps.
        _ if text::is_rich(original) => return Err(Error::RichText),
        Kind::Verse(ref header) => verse::read(header, &original[start.body.min(end)..end]),
        Kind::League => league::read(&original[..start.at], &original[start.at..end]),
        Kind::OpenFun => open_fun::read(&original[start.at..end]),
    };
    Ok(match game? {
        game if game.moves().is_empty() => Found::Board(game.board().clone()),
        game => Found::Imported(game.into()),
    })
}
