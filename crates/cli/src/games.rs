//! `today`, `slide` and `replay`.

use std::path::Path;

use chrono::{DateTime, SecondsFormat, Utc};
use dobbar_engine::{Bikram, Board, Deal, Error, Game, Rules, Swipe, day, write_verse};
use serde_json::json;

use crate::{Answer, GivenBoard, Outcome, input};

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
        .filter(|swipe| board.rules().shape().swipes().contains(swipe))
        .ok_or_else(|| Error::UnknownSwipe(swipe.into()))?;
    let gained = board.slide(swipe);
    let outcome = gained.map_or("Nothing moves.".into(), |points| format!("Gained {points}."));
    Ok(Answer {
        text: format!("{}{outcome}", drawn(&board)),
        json: json!({"cells": board.cells(), "gained": gained.unwrap_or(0), "moved": gained.is_some()}),
    })
}

pub fn replay(file: Option<&Path>) -> Outcome {
    let (game, rest) = input::first_game(file)?;
    let Answer { text, json } = ending(&game);
    Ok(rest.add_to(Answer { text: drawn(game.board()) + &text, json }))
}

/// Goes on past a game that cannot be read, and fails at the end.
pub fn replay_all(file: Option<&Path>, print: impl Fn(Answer) -> Outcome<()>) -> Outcome<()> {
    let mut flaws = Vec::new();
    for (number, found) in (1..).zip(input::games(file)?) {
        match input::play(found) {
            Ok(game) => {
                let Answer { text, json } = ending(&game);
                print(Answer { text: format!("Game {number}, {}: {text}", game.rules()), json })?;
            }
            Err(why) => flaws.push(format!("game {number}: {why}")),
        }
    }
    if flaws.is_empty() { Ok(()) } else { Err(flaws.join("; ").into()) }
}

fn ending(game: &Game) -> Answer {
    let (score, moves, over) = (game.score(), game.moves().len(), game.is_over());
    let ending = if over { "No moves are left" } else { "The game goes on" };
    let mut text = format!("Score {score}, moves {moves}. {ending}.");
    let mut json =
        json!({"cells": game.board().cells(), "score": score, "moves": moves, "over": over});
    if let Some(times) = game.times() {
        let seconds = |millis: u64| format!("{:.3} s", millis as f64 / 1000.0);
        text += &format!(" It took {}.", seconds(times.millis()));
        text.extend(
            times.splits.iter().map(|it| format!(" {} at {}.", it.tile, seconds(it.millis))),
        );
        json["millis"] = json!(times.millis());
        json["splits"] = times.splits.iter().map(|it| (it.tile.to_string(), it.millis)).collect();
    }
    Answer { text, json }
}

pub fn as_verse(file: Option<&Path>) -> Outcome {
    let (game, rest) = input::first_game(file)?;
    let text =
        write_verse(&game).ok_or("2048verse has only powers of two, on 4x4, 3x4, 3x3 and 2x4")?;
    // The replay stands alone, so that it can be pasted.
    Ok(Answer {
        json: rest.add_to(Answer { text: String::new(), json: json!({"text": text}) }).json,
        text,
    })
}

pub fn read_board(given: &GivenBoard) -> Outcome<Board> {
    let board = Board::in_text(&given.cells, given.rules.unwrap_or(Rules::CLASSIC))?;
    Ok(Board::new(given.rules.unwrap_or(board.rules()), board.cells().into())?)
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
