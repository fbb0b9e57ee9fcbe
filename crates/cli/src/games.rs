//! `today`, `slide` and `replay`.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use chrono::{DateTime, SecondsFormat, Utc};
use dobbar_engine::{Bikram, Board, Deal, Error, Found, Game, Swipe, day, text};
use serde_json::json;

use crate::{Answer, GivenBoard, Outcome};

pub fn today(at: Option<&str>) -> Outcome {
    let instant = match at {
        None => Utc::now(),
        Some(typed) => DateTime::parse_from_rfc3339(typed)
            .map_err(|_| format!("{typed:?} is not an RFC 3339 instant like 2026-12-25T09:00:00Z"))?
            .to_utc(),
    };
    // Only a date with a four-digit year names a deal.
    let date = day::parse(&day::at(instant).to_string())?;
    let deal = Deal::Daily(date).to_string();
    let next = day::end_of(date).to_rfc3339_opts(SecondsFormat::Secs, true);
    let bikram = Bikram::of(date).map(|bikram| bikram.to_string());
    let also = bikram.as_ref().map(|bikram| format!(" ({bikram} BS)")).unwrap_or_default();
    Ok(Answer {
        text: format!("It is {date}{also} in Kathmandu. Today's game is {deal}, until {next}."),
        json: json!({"date": date.to_string(), "deal": deal, "next": next, "bikram": bikram}),
    })
}

pub fn slide(given: &GivenBoard, swipe: &str) -> Outcome {
    let mut board = read_board(given)?;
    let swipe = (swipe.parse().ok().and_then(Swipe::from_letter))
        .filter(|swipe| given.rules.shape().swipes().contains(swipe))
        .ok_or_else(|| Error::UnknownSwipe(swipe.into()))?;
    let gained = board.slide(swipe);
    let outcome = gained.map_or("Nothing moves.".into(), |points| format!("Gained {points}."));
    Ok(Answer {
        text: format!("{}{outcome}", drawn(&board)),
        json: json!({"cells": board.cells(), "gained": gained.unwrap_or(0), "moved": gained.is_some()}),
    })
}

pub fn replay(file: Option<&Path>) -> Outcome {
    let game = read_game(file)?;
    let (score, moves, over) = (game.score(), game.moves().len(), game.is_over());
    let ending = if over { "No moves are left" } else { "The game goes on" };
    Ok(Answer {
        text: format!("{}Score {score}, moves {moves}. {ending}.", drawn(game.board())),
        json: json!({"cells": game.board().cells(), "score": score, "moves": moves, "over": over}),
    })
}

pub fn read_board(given: &GivenBoard) -> Outcome<Board> {
    Ok(Board::read(given.rules, &given.cells)?)
}

pub fn read_game(file: Option<&Path>) -> Outcome<Game> {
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
    Ok(match Found::in_message(&bytes)? {
        Found::Record(record, _) => record.replay()?,
        Found::Imported(game) => *game,
        Found::Board(board) => Game::from_board(board, Deal::Seed(0)),
    })
}

/// Rows of tiles, with a blank line after each box of a board that has several.
pub fn drawn(board: &Board) -> String {
    let shape = board.rules().shape();
    let [.., rows, columns] = *shape.sides() else { return String::new() };
    let width = board.top().to_string().len();
    let cell = |&tile: &u64| match tile {
        0 => format!("{:>width$}", "."),
        _ => format!("{tile:>width$}"),
    };
    let row = |tiles: &[u64]| tiles.iter().map(cell).collect::<Vec<_>>().join(" ") + "\n";
    let boxes = board.cells().chunks(usize::from(rows * columns));
    let boxes = boxes.map(|cells| cells.chunks(columns.into()).map(row).collect::<String>());
    boxes.collect::<Vec<_>>().join("\n")
}
