//! The server's public routes, through the real binary.
#![cfg(test)]

mod accounts;
mod games;
mod operating;
mod running;

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use chrono::{Days, NaiveDate, Utc};
use dobbar_engine::{Deal, Game, Rules, day};
use dobbar_sync::{Client, Failure, RankedGame, Reason};
use running::Running;

const PASSWORD: &str = "a long password";

fn refusal<T>(result: Result<T, Failure>) -> Reason {
    match result {
        Err(Failure::Refused(reason)) => reason,
        _ => panic!("it was not refused"),
    }
}

fn days_ago(days: u64) -> NaiveDate {
    day::at(Utc::now()) - Days::new(days)
}

/// A legal game, and its score. A higher id starts later.
fn game(id: i64, deal: Deal, moves: usize) -> (RankedGame, u64) {
    let game =
        Game::new(Rules::CLASSIC, deal).played_by(moves, |board| board.legal_swipes().next());
    let started = chrono::DateTime::from_timestamp(1_790_000_000 + id, 0).unwrap();
    (
        RankedGame { id: format!("{id:016x}"), started, record: game.record().to_string() },
        game.score(),
    )
}

impl Running {
    fn player(&self, name: &str) -> Client {
        self.client().signed_in(&self.client().sign_up(name, PASSWORD).unwrap().token)
    }

    /// The status of a request that the client would not make.
    fn status(&self, line: &str, header: &str, body: &str) -> u16 {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let length = body.len();
        let head = format!(
            "{line} HTTP/1.1\r\n{header}\r\ncontent-type: application/json\r\ncontent-length: {length}"
        );
        let _ = stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes());
        let mut start = [0; 12];
        stream.read_exact(&mut start).unwrap();
        str::from_utf8(&start[9..]).unwrap().parse().unwrap()
    }

    fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.file("dobbar.sqlite")).unwrap()
    }
}
