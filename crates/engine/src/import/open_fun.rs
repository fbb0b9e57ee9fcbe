//! A file of 2048 Open Fun Game: JSON objects one after another, the first of which describes the game.

use serde::Deserialize;
use serde_json::Deserializer;

use super::{Position, Step};
use crate::{Board, Error, Game, Swipe, board_text};

const TYPE: &str = "org.andstatus.game2048:GameRecord:";
/// A header has fewer objects than this before its type.
const MOST_TRIED: usize = 100;

#[derive(Deserialize)]
struct Header {
    #[serde(rename = "finalBoard")]
    last: Pieces,
}

#[derive(Deserialize)]
struct Pieces {
    pieces: Vec<u32>,
}

#[derive(Deserialize)]
struct Ply {
    #[serde(default)]
    ply: String,
    #[serde(default)]
    moves: Vec<Change>,
}

#[derive(Deserialize)]
struct Change {
    #[serde(rename = "move")]
    kind: String,
    first: Option<Piece>,
    board: Option<Pieces>,
}

#[derive(Deserialize)]
struct Piece {
    piece: u32,
    square: Square,
}

#[derive(Deserialize)]
struct Square {
    x: usize,
    y: usize,
}

impl Pieces {
    fn board(&self) -> Result<Board, Error> {
        match self.pieces.len() {
            9 | 16 => board_text::from_powers(&self.pieces).ok_or(Error::NoBoard),
            cells => Err(Error::OtherSize(format!("{0}x{0}", cells.isqrt()))),
        }
    }
}

/// The header at the start of a text, and its length.
fn header(text: &str) -> Option<(Header, usize)> {
    let mut objects = Deserializer::from_str(text).into_iter::<Header>();
    Some((objects.next()?.ok()?, objects.byte_offset()))
}

/// Where each file in a text starts: at its header, or at its type if the header is not whole.
pub fn starts(text: &str) -> impl Iterator<Item = usize> {
    let mut earlier = 0;
    text.match_indices(TYPE).map(move |(at, _)| {
        let from = std::mem::replace(&mut earlier, at + TYPE.len());
        let until = text[earlier..].find(TYPE).map_or(text.len(), |next| earlier + next);
        let braces = text[from..at].rmatch_indices('{').take(MOST_TRIED);
        let holds_the_type =
            |&start: &usize| header(&text[start..until]).is_some_and(|it| start + it.1 > at);
        braces.map(|(brace, _)| from + brace).find(holds_the_type).unwrap_or(at)
    })
}

pub fn read(text: &str) -> Result<Game, Error> {
    let (_, version) = text.split_once(TYPE).ok_or(Error::ImportCutShort)?;
    let version = String::from_iter(version.chars().take_while(char::is_ascii_digit).take(4));
    if version != "2" {
        return Err(Error::OtherVersion(version));
    }
    let (Header { last }, length) = header(text).ok_or(Error::ImportCutShort)?;
    let last = last.board()?;
    // Unlike a replay, it says which tiles open the game.
    let at = |board, steps| Position { board, steps, opening_steps: 0 };
    let mut start = at(Board::empty(last.rules()), 0);
    let (mut position, mut steps, mut swipe) = (start.clone(), Vec::new(), None);
    // Whatever is no ply ends it. If that is too soon, the last board will not match.
    let plies = Deserializer::from_str(&text[length..]).into_iter().map_while(Result::ok);
    for Ply { ply, moves } in plies {
        let swipes = [
            ("left", Swipe::Left),
            ("right", Swipe::Right),
            ("up", Swipe::Up),
            ("down", Swipe::Down),
        ];
        if let Some((_, way)) = swipes.into_iter().find(|(name, _)| *name == ply)
            && swipe.replace(way).is_some()
        {
            return Err(position.illegal());
        }
        for change in moves {
            match change {
                Change { kind, first: Some(Piece { piece, square }), .. } if kind == "place" => {
                    if !matches!(piece, 1 | 2) {
                        return Err(position.illegal());
                    }
                    let Square { x, y } = square;
                    let step =
                        Step { swipe: swipe.take(), x, y, is_four: piece == 2, millis: None };
                    position.step(step)?;
                    steps.push(step);
                }
                // What was played before another board was loaded does not lead to it.
                Change { kind, board: Some(board), .. }
                    if kind == "load" && board.board()? != position.board =>
                {
                    start = at(board.board()?, position.steps);
                    (position, steps, swipe) = (start.clone(), Vec::new(), None);
                }
                _ => {}
            }
        }
    }
    if position.board != last || swipe.is_some() {
        return Err(Error::ImportCutShort);
    }
    start.play(steps)
}
