//! A file of 2048 Open Fun Game: JSON objects one after another, the first of which describes the game.

use serde::Deserialize;
use serde_json::Deserializer;

use super::Builder;
use crate::{Board, Error, Swipe, board_text};

const TYPE: &str = "org.andstatus.game2048:GameRecord:";
const MOST_TRIED: usize = 20;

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
        let side = self.pieces.len().isqrt();
        let flaw = || {
            if matches!(side, 3 | 4) {
                Error::NoBoard
            } else {
                Error::OtherSize(format!("{side}x{side}"))
            }
        };
        board_text::from_powers(&self.pieces).ok_or_else(flaw)
    }
}

pub(super) fn find(text: &str) -> Option<Result<Builder, Error>> {
    let (before, version) = text.split_once(TYPE)?;
    let version = String::from_iter(version.chars().take_while(char::is_ascii_digit).take(4));
    if version != "2" {
        return Some(Err(Error::OtherVersion(version)));
    }
    let header = before.match_indices('{').take(MOST_TRIED).find_map(|(start, _)| {
        let mut objects = Deserializer::from_str(&text[start..]).into_iter::<Header>();
        Some((objects.next()?.ok()?, &text[start + objects.byte_offset()..]))
    });
    Some(
        header
            .ok_or(Error::ImportCutShort)
            .and_then(|(header, plies)| read(&header.last.board()?, plies)),
    )
}

fn read(last: &Board, plies: &str) -> Result<Builder, Error> {
    let (mut game, mut swipe) = (Builder::new(Board::empty(last.rules())), None);
    // Whatever is no ply ends it. If that is too soon, the last board will not match.
    for Ply { ply, moves } in Deserializer::from_str(plies).into_iter().map_while(Result::ok) {
        let swipes = [
            ("left", Swipe::Left),
            ("right", Swipe::Right),
            ("up", Swipe::Up),
            ("down", Swipe::Down),
        ];
        if let Some((_, way)) = swipes.into_iter().find(|(name, _)| *name == ply)
            && swipe.replace(way).is_some()
        {
            return Err(game.illegal());
        }
        for change in moves {
            match change {
                Change { kind, first: Some(Piece { piece, square }), .. } if kind == "place" => {
                    if !matches!(piece, 1 | 2) {
                        return Err(game.illegal());
                    }
                    game.step(swipe.take(), [square.x, square.y], piece == 2)?;
                }
                // What was played before another board was loaded does not lead to it.
                Change { kind, board: Some(board), .. }
                    if kind == "load" && board.board()? != game.board =>
                {
                    (game, swipe) =
                        (Builder { steps: game.steps, ..Builder::new(board.board()?) }, None);
                }
                _ => {}
            }
        }
    }
    (game.board == *last && swipe.is_none()).then_some(game).ok_or(Error::ImportCutShort)
}
