//! The real server under load on loopback: `cargo bench -p dobbar-server`.
//! The load comes from this process, on the same cores.
#![allow(clippy::unwrap_used, reason = "a benchmark should stop at its first failure")]

#[path = "../tests/server/running.rs"]
mod running;

use std::{fs, time::Instant};

use chrono::{Days, NaiveDate, Utc};
use dobbar_coach::{Coach, Effort, dice::Dice};
use dobbar_engine::{Deal, Game, Rules, Swipe, day};
use dobbar_games::{GameId, GameMeta, Kind, SavedGame};
use dobbar_sync::{Compare, SyncedGame};
use running::{DATABASE, Running};
use rusqlite::{ToSql, params};
use sha2::{Digest, Sha256};

const RESULTS: usize = 100_000;
const UPLOADS: usize = 10_000;
const UPLOADERS: usize = 32;
const DAYS: u64 = 3650;
const SIGN_INS: usize = 40;

fn main() {
    let today = day::at(Utc::now());
    let game = long_game(today);
    let server = crowded_server(today);
    uploads(&server, &game);
    standings(&server, today);
    first_sync(today);
    if cfg!(target_os = "linux") {
        memory_after_sign_ins(1);
        memory_after_sign_ins(4);
    }
}

/// Of 1,000 moves, unless the coach loses sooner.
fn long_game(date: NaiveDate) -> SyncedGame {
    let mut game = Game::new(Rules::CLASSIC, Deal::Daily(date));
    Coach::default().play(&mut game, Effort::Quick, 1000).unwrap();
    ranked(&game, 0)
}

/// Swiped round and round to its end, since the coach would take half an hour over ten years.
fn casual_game(date: NaiveDate, id: u64) -> SyncedGame {
    let mut turns = Swipe::from_letters("LURD").unwrap().into_iter().cycle();
    let game = Game::new(Rules::CLASSIC, Deal::Daily(date)).played_by(1000, |board| {
        turns.by_ref().take(4).find(|&swipe| board.clone().slide(swipe).is_some())
    });
    ranked(&game, id)
}

fn ranked(game: &Game, id: u64) -> SyncedGame {
    SyncedGame::new(
        &SavedGame::new(GameMeta::new(GameId(id), Utc::now(), Kind::Ranked), game),
        false,
    )
}

/// Each player's token is their number, and the first `UPLOADS` have yet to play today.
fn crowded_server(today: NaiveDate) -> Running {
    let mut server = Running::start();
    // Signing up is slow on purpose, so the players go straight into the database.
    let (mut database, mut dice) = (server.database(), Dice(1));
    let seeding = database.transaction().unwrap();
    let insert =
        |sql, row: &[&dyn ToSql]| seeding.prepare_cached(sql).unwrap().execute(row).unwrap();
    for id in 0..RESULTS {
        let token: [u8; 32] = Sha256::digest(id.to_string()).into();
        let score = 500 + dice.below(200) * dice.below(200);
        insert(
            "INSERT INTO players (id, name, name_key, account_id, password, recovery, listed)
             VALUES (?1, ?1, ?1, ?1, '', zeroblob(32), 1)",
            params![id],
        );
        insert("INSERT INTO tokens VALUES (?, ?, unixepoch() + 3600)", params![token, id]);
        if id >= UPLOADS {
            insert("INSERT INTO standings VALUES (?, ?, ?, 1)", params![id, today, score]);
        }
    }
    seeding.commit().unwrap();
    drop(database);
    server.kill();
    server.restart(&[]);
    server
}

fn uploads(server: &Running, game: &SyncedGame) {
    let size = || fs::metadata(server.file(DATABASE)).unwrap().len();
    let (started, size_before) = (Instant::now(), size());
    std::thread::scope(|threads| {
        for first in 0..UPLOADERS {
            let (caller, games) = (server.caller(), std::slice::from_ref(game));
            let players = (first..UPLOADS).step_by(UPLOADERS);
            threads.spawn(move || {
                players.for_each(|id| caller.with_token(&id.to_string()).send_all(games))
            });
        }
    });
    let rate = UPLOADS as f64 / started.elapsed().as_secs_f64();
    let bytes = (size() - size_before) / UPLOADS as u64;
    println!(
        "Verified uploads of 1,000-move games: {rate:.0} a second, \
         {bytes} bytes stored for each"
    );
}

fn standings(server: &Running, today: NaiveDate) {
    let caller = server.caller();
    let time = |id: usize| {
        let (player, started) = (caller.with_token(&id.to_string()), Instant::now());
        assert_eq!(player.call(|api| api.standings(today)).unwrap().players, RESULTS as u64);
        started.elapsed()
    };
    let mut times: Vec<_> = (0..RESULTS).step_by(100).map(time).collect();
    times.sort();
    let (median, slow) = (times[times.len() / 2], times[times.len() * 99 / 100]);
    println!("Standings among {RESULTS}: median {median:.2?}, 99th percentile {slow:.2?}");
}

fn first_sync(today: NaiveDate) {
    let games = Vec::from_iter((0..DAYS).map(|ago| casual_game(today - Days::new(ago), ago)));
    let server = Running::start();
    let (phone, laptop) = (server.caller().sign_up("one"), server.caller().sign_in("one"));
    let started = Instant::now();
    phone.send_all(&games);
    let (up, started) = (started.elapsed(), Instant::now());
    let fetched = laptop.fetch_all();
    let down = started.elapsed();
    assert!(fetched == games);
    let (same, started) = (Compare::of(laptop.fingerprints()), Instant::now());
    assert!(laptop.call(|api| api.compare(&same)).unwrap().buckets.is_empty());
    println!(
        "First sync of {DAYS} games: {up:.2?} up, {down:.2?} down, \
         then {:.2?} to find that nothing differs",
        started.elapsed()
    );
}

fn memory_after_sign_ins(clients: usize) {
    let server = Running::start();
    server.caller().sign_up("one");
    std::thread::scope(|threads| {
        for _ in 0..clients {
            let caller = server.caller();
            threads.spawn(move || (0..SIGN_INS / clients).for_each(|_| _ = caller.sign_in("one")));
        }
    });
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let megabytes = peak.trim_end_matches("kB").trim().parse::<u64>().unwrap() / 1024;
    println!("Peak resident memory over {SIGN_INS} sign-ins, {clients} at a time: {megabytes} MB");
}
