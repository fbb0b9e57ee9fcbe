//! How much memory restoring a backup takes: `cargo bench -p dobbar-player`. Linux only.
//! Each backup is restored by a process of its own, which reports how far its peak rose.
#![allow(clippy::unwrap_used, reason = "a benchmark should stop at its first failure")]

use std::{env, fs, process::Command};

use chrono::DateTime;
use dobbar_engine::{Deal, Game, MAX_MOVES, Swipe, VariantArray, text};
use dobbar_games::{History, Moment};
use dobbar_player::{
    Player,
    backup::{BackupReader, Progress},
};

/// Fifty a day for ten years.
const MANY_GAMES: usize = 200_000;
const MOST_TIMES_THE_FILE: f64 = 4.0;

fn main() {
    if let Ok(path) = env::var("DOBBAR_RESTORE") {
        return restore(&path);
    }
    let path = format!("{}/backup.txt", env!("CARGO_TARGET_TMPDIR"));
    let mut has_missed = false;
    for (state, rules, games, moves) in [
        ("closed", "classic", MANY_GAMES, 1),
        ("closed", "classic", 150_000, 90),
        ("closed", "8x8:powers-of-two", 1, MAX_MOVES),
        ("open", "8x8:powers-of-two", 1, MAX_MOVES - 1),
        ("closed", "5x5:powers-of-two", MANY_GAMES, 1200),
    ] {
        fs::write(&path, backup(state, rules, games, moves)).unwrap();
        print!("{games} {state} games of {moves} moves: ");
        std::io::Write::flush(&mut std::io::stdout()).unwrap();
        let child = Command::new(env::current_exe().unwrap()).env("DOBBAR_RESTORE", &path).status();
        has_missed |= !child.unwrap().success();
    }
    fs::remove_file(path).unwrap();
    assert!(!has_missed);
}

/// As the app writes it. The games differ only in their ids.
fn backup(state: &str, rules: &str, games: usize, moves: usize) -> String {
    let played = |seed| {
        let mut turns = [0, 2, 1, 3].map(|index| Swipe::VARIANTS[index]).into_iter().cycle();
        Game::new(rules.parse().unwrap(), Deal::Seed(seed)).played_by(moves, |board| {
            turns.by_ref().take(4).find(|&swipe| board.clone().slide(swipe).is_some())
        })
    };
    let game = (0..).map(played).find(|game| game.moves().len() == moves).unwrap();
    let (deal, letters) = (game.deal(), Swipe::letters(game.moves()));
    let entry =
        |id| format!(";\n{state}, {id:016x}, 1790000000000, ranked, {rules}, {deal}, {letters}");
    let body: String = ["dobbar-backup1".into()].into_iter().chain((0..games).map(entry)).collect();
    let sum = crc32fast::hash(text::squeeze(&body).as_bytes());
    body + &format!(";\nend, {sum:08x};\n")
}

/// Takes the app's steps: the file is let go once the reader has it, and each batch is stored.
fn restore(path: &str) {
    let mut moment = Moment::new(DateTime::from_timestamp(1_800_000_000, 0).unwrap(), [0; 32]);
    let mut player = Player::new(&mut moment);
    let before = megabytes("VmRSS:");
    let mut reader = BackupReader::new(&fs::read_to_string(path).unwrap()).unwrap();
    let mut backup = loop {
        match reader.step().unwrap() {
            Progress::Reading(further) => reader = further,
            Progress::Done(backup) => break *backup,
        }
    };
    let games = backup.count_games();
    while backup.restore_batch(&mut player.games, &mut moment).is_some() {
        std::hint::black_box(History::entries(player.games.pending_archive()).unwrap());
        player.games.mark_archived(usize::MAX);
    }
    assert_eq!(player.games.count_games(), games);
    let (file, used) =
        (fs::metadata(path).unwrap().len() as f64 / 1e6, megabytes("VmHWM:") - before);
    println!("a file of {file:.0} MB takes {used:.0} MB, or {:.1} times its size", used / file);
    assert!(used <= MOST_TIMES_THE_FILE * file);
}

fn megabytes(field: &str) -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    line.trim_end_matches("kB").trim().parse::<f64>().unwrap() * 1024.0 / 1e6
}
