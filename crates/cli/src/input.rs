//! The games in a file, or in standard input.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use dobbar_engine::{Broken, Deal, Error, Found, Game, read_message, text};

use crate::{Answer, Outcome};

/// What a text holds beside the game that was read.
pub struct Rest {
    others: usize,
    broken: usize,
}

impl Rest {
    pub fn add_to(self, mut answer: Answer) -> Answer {
        answer.json["others"] = self.others.into();
        answer.json["broken"] = self.broken.into();
        if self.others > 0 {
            let others = self.others;
            answer.text +=
                &format!("\nOther games in the text: {others}. `replay --all` shows them.");
        }
        if self.broken > 0 {
            let broken = self.broken;
            answer.text +=
                &format!("\nGames that are not whole: {broken}. `replay --all` says why.");
        }
        answer
    }
}

/// In the order of the text, and at least one of them whole.
pub fn games(file: Option<&Path>) -> Outcome<Vec<Result<Found, Broken>>> {
    let read = |source: &mut dyn Read| {
        let mut bytes = Vec::new();
        source.take(text::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes = match file.filter(|path| *path != Path::new("-")) {
        None => read(&mut io::stdin())?,
        Some(path) => File::open(path)
            .and_then(|mut file| read(&mut file))
            .map_err(|error| format!("cannot read {}: {error}", path.display()))?,
    };
    if bytes.len() > text::MAX_BYTES {
        return Err(Error::TooLarge.into());
    }
    let name = file.map(Path::to_string_lossy).unwrap_or_default();
    let mut found = read_message(&text::decode(&name, &bytes))?;
    found.retain(|it| !matches!(it, Ok(Found::Puzzle(_) | Found::Backup(_))));
    match found.first() {
        _ if found.iter().any(Result::is_ok) => Ok(found),
        Some(Err(broken)) => Err(broken.why.clone().into()),
        _ => Err(Error::NoRecord.into()),
    }
}

pub fn play(found: Result<Found, Broken>) -> Result<Game, Error> {
    match found.map_err(|broken| broken.why)? {
        Found::Record(record, _) => record.replay(),
        Found::Imported(game) => Ok(*game),
        Found::Board(board) => Ok(Game::from_board(board, Deal::Seed(0))),
        Found::Puzzle(_) | Found::Backup(_) => Err(Error::NoRecord),
    }
}

/// A record or a link that was cut short is passed over, since it is often sent again.
pub fn first_game(file: Option<&Path>) -> Outcome<(Game, Rest)> {
    let found = games(file)?;
    let whole = found.iter().filter(|it| it.is_ok()).count();
    let rest = Rest { others: whole - 1, broken: found.len() - whole };
    let first = found.into_iter().find(|it| it.as_ref().err().is_none_or(|it| it.is_imported));
    Ok((play(first.ok_or(Error::NoRecord)?)?, rest))
}
