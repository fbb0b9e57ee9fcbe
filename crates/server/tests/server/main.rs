//! The server's routes and commands, through the real binary.
#![cfg(test)]

mod accounts;
mod backups;
#[cfg(target_os = "linux")]
mod certificates;
mod commands;
mod entries;
mod exchange;
mod formats;
#[cfg(feature = "offline")]
mod merging;
#[cfg(target_os = "linux")]
mod nginx;
mod operating;
mod running;
mod site;
mod standings;

use std::{
    io::{Read, Write},
    net::TcpStream,
    process::Command,
};

use chrono::{DateTime, Days, NaiveDate, Utc};
use dobbar_engine::{Deal, Game, Record, Rules, Swipe, day};
use dobbar_games::{GameId, GameMeta, Kind, SavedGame};
use dobbar_sync::{Reason, SyncError, SyncedGame};
use running::{BINARY, Caller, PASSWORD, Running};

fn refusal<T>(result: Result<T, SyncError>) -> Reason {
    match result.err() {
        Some(SyncError::Refused(reason)) => reason,
        other => panic!("it was not refused: {other:?}"),
    }
}

fn days_ago(days: u64) -> NaiveDate {
    day::at(Utc::now()) - Days::new(days)
}

/// A higher id starts later.
fn meta(id: u64) -> GameMeta {
    GameMeta::new(
        GameId(id),
        DateTime::from_timestamp(1_790_000_000 + id as i64, 0).unwrap(),
        Kind::Ranked,
    )
}

fn played(id: u64, deal: Deal, moves: usize) -> SavedGame {
    let game =
        Game::new(Rules::CLASSIC, deal).played_by(moves, |board| board.legal_swipes().next());
    SavedGame::new(meta(id), &game)
}

fn closed(id: u64, deal: Deal, moves: usize) -> SyncedGame {
    SyncedGame::new(&played(id, deal, moves), false)
}

fn open(id: u64, deal: Deal, moves: usize) -> SyncedGame {
    SyncedGame::new(&played(id, deal, moves), true)
}

/// On a board so large that swiping round and round lasts for any number of moves.
fn long_game(id: u64, moves: usize) -> SyncedGame {
    let mut game = Game::new("8x8:powers-of-two".parse().unwrap(), Deal::Seed(id));
    let mut swipes = [Swipe::Left, Swipe::Up, Swipe::Right, Swipe::Down].into_iter().cycle();
    while game.moves().len() < moves {
        assert!(swipes.by_ref().take(4).any(|swipe| game.play(swipe).is_some()));
    }
    SyncedGame::new(&SavedGame::new(meta(id), &game), false)
}

fn score(game: &SyncedGame) -> u64 {
    game.record.parse::<Record>().unwrap().replay().unwrap().score()
}

/// Writes a certificate for loopback, and its key, under the names that docs/server.md uses.
#[cfg(target_os = "linux")]
fn make_certificate(folder: &std::path::Path) -> Vec<u8> {
    let arguments = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 \
        -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1 \
        -addext basicConstraints=critical,CA:FALSE -keyout privkey.pem -out fullchain.pem";
    let made = Command::new("openssl").args(arguments.split(' ')).current_dir(folder).output();
    let made = made.expect("this test needs openssl");
    assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
    std::fs::read(folder.join("fullchain.pem")).unwrap()
}

#[cfg(target_os = "linux")]
fn free_address() -> std::net::SocketAddr {
    std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap()
}

fn request(line: &str, header: &str, body: &str) -> String {
    let kind = format!("content-type: application/json\r\ncontent-length: {}", body.len());
    format!("{line} HTTP/1.1\r\nhost: localhost\r\n{header}\r\n{kind}\r\n\r\n{body}")
}

impl Running {
    fn player(&self, name: &str) -> Caller {
        self.caller().sign_up(name)
    }

    /// The status of a request that the client would not make.
    fn status(&self, line: &str, header: &str, body: &str) -> u16 {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(request(line, header, body).as_bytes()).unwrap();
        let mut start = [0; 12];
        stream.read_exact(&mut start).unwrap();
        str::from_utf8(&start[9..]).unwrap().parse().unwrap()
    }

    /// Runs the binary again, in this server's folder. Gives what it printed, or its complaint.
    fn command(&self, arguments: &[&str]) -> Result<String, String> {
        let output = Command::new(BINARY).current_dir(&self.folder).args(arguments).output();
        let output = output.unwrap();
        match output.status.success() {
            true => Ok(String::from_utf8(output.stdout).unwrap()),
            false => Err(String::from_utf8(output.stderr).unwrap()),
        }
    }

    fn count(&self, rows: &str) -> usize {
        let sql = format!("SELECT count(*) FROM {rows}");
        self.database().query_row(&sql, [], |row| row.get(0)).unwrap()
    }

    /// Apart from the log.
    fn files(&self) -> Vec<String> {
        let names = std::fs::read_dir(&self.folder).unwrap().map(|file| file.unwrap().file_name());
        let mut names = Vec::from_iter(names.map(|name| name.into_string().unwrap()));
        names.retain(|name| name != "log");
        names.sort();
        names
    }

    fn file_starting(&self, start: &str) -> String {
        self.files().into_iter().find(|name| name.starts_with(start)).expect(start)
    }

    fn log(&self) -> String {
        std::fs::read_to_string(self.file("log")).unwrap()
    }

    #[cfg(unix)]
    fn ask_to_stop(&self) {
        let kill = format!("kill {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
}

impl Caller {
    /// The header that carries this caller's token.
    fn authorization(&self) -> String {
        format!("authorization: Bearer {}", self.api.sign_out().request.token.unwrap())
    }

    fn standings(&self, date: NaiveDate) -> dobbar_sync::Standings {
        self.call(|api| api.standings(date)).unwrap()
    }

    fn be_listed(&self) {
        self.call(|api| api.be_listed(true)).unwrap();
    }
}
