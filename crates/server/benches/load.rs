//! Uploads and standings against the real server on loopback: `cargo bench -p dobbar-server`.
//! The load comes from this process, on the same cores.
#![allow(clippy::unwrap_used, reason = "a benchmark should stop at its first failure")]

#[path = "../tests/server/running.rs"]
mod running;

use std::time::Instant;

use chrono::Utc;
use dobbar_coach::{Coach, Effort, dice::Dice};
use dobbar_engine::{Deal, Game, Rules, day};
use dobbar_sync::RankedGame;
use rusqlite::{Connection, params};
use sha2::{Digest, Sha256};

const RESULTS: usize = 100_000;
const UPLOADS: usize = 10_000;
const UPLOADERS: usize = 32;

fn main() {
    let mut server = running::Running::start();
    let today = day::at(Utc::now());
    let mut game = Game::new(Rules::CLASSIC, Deal::Daily(today));
    Coach::default().play(&mut game, Effort::Quick, 1000).unwrap();
    let game =
        RankedGame { id: "0".repeat(16), started: Utc::now(), record: game.record().to_string() };

    // Signing up is slow on purpose, so the players go straight into the database.
    let (mut database, mut dice) =
        (Connection::open(server.file("dobbar.sqlite")).unwrap(), Dice(1));
    let seeding = database.transaction().unwrap();
    for id in 0..RESULTS {
        let token: [u8; 32] = Sha256::digest(id.to_string()).into();
        seeding
            .execute("INSERT INTO players VALUES (?1, ?1, ?1, '', zeroblob(32), 1, 0)", [id])
            .unwrap();
        seeding
            .execute("INSERT INTO tokens VALUES (?, ?, unixepoch() + 3600)", params![token, id])
            .unwrap();
        if id >= UPLOADS {
            let score = 500 + dice.below(200) * dice.below(200);
            seeding
                .execute("INSERT INTO standings VALUES (?, ?, ?, 1)", params![id, today, score])
                .unwrap();
        }
    }
    seeding.commit().unwrap();
    drop(database);
    server.kill_and_restart();

    let size = || std::fs::metadata(server.file("dobbar.sqlite")).unwrap().len();
    let (started, size_before) = (Instant::now(), size());
    std::thread::scope(|threads| {
        for first in 0..UPLOADERS {
            let (client, game) = (server.client(), &game);
            threads.spawn(move || {
                for id in (first..UPLOADS).step_by(UPLOADERS) {
                    client.clone().signed_in(&id.to_string()).upload(game).unwrap();
                }
            });
        }
    });
    let rate = UPLOADS as f64 / started.elapsed().as_secs_f64();
    let bytes = (size() - size_before) / UPLOADS as u64;
    println!(
        "Verified uploads of 1,000-move games: {rate:.0} a second, {bytes} bytes stored for each"
    );

    let client = server.client();
    let time = |id: usize| {
        let started = Instant::now();
        let standings = client.clone().signed_in(&id.to_string()).standings(today).unwrap();
        assert_eq!(standings.players, RESULTS as u64);
        started.elapsed()
    };
    let mut times: Vec<_> = (0..RESULTS).step_by(100).map(time).collect();
    times.sort();
    println!(
        "Standings among {RESULTS}: median {:.2?}, 99th percentile {:.2?}",
        times[500], times[990]
    );
}
