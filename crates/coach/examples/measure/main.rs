//! The coach's figures, other than its strength at classic. Name parts to run only those:
//! `cargo run --release --example measure -- review puzzles others`.

#[path = "../../tests/plain/mod.rs"]
mod plain;
mod review;

use std::{hint::black_box, time::Instant};

use dobbar_coach::{
    Coach, Effort, Error,
    bitboard::{Bitboard, Slider},
    dice::Dice,
    puzzle::book,
};
use dobbar_engine::{Board, Deal, Game, Rules, Swipe};

const GAMES: u64 = 10;
const MOST_MOVES: usize = 20_000;

fn greedily(board: &Board, dice: &mut Dice) -> Option<Swipe> {
    board.legal_swipes().max_by_key(|&swipe| (board.clone().slide(swipe), dice.below(1000)))
}

fn bitboard_speed() {
    const MOVES: u32 = 100_000_000;
    let (slider, mut dice, started) = (Slider::shared(), Dice(1), Instant::now());
    let mut board = Bitboard::default().with_new_tile(&mut dice);
    let mut moves = 0;
    while moves < MOVES {
        board = board.with_new_tile(&mut dice);
        let (mut legal, mut count) = ([board; 4], 0);
        for after in slider.slides(board) {
            legal[count % 4] = after;
            count += usize::from(after != board);
        }
        moves += u32::from(count > 0);
        board = if count > 0 { legal[dice.below(count as u32) as usize] } else { Bitboard(1) };
    }
    black_box(board);
    let speed = f64::from(MOVES) / started.elapsed().as_secs_f64() / 1e6;
    println!("Bitboard: {speed:.1} million random moves a second");
}

fn other_rules(coach: &mut Coach) {
    let mut dice = Dice(1);
    for rules in Rules::presets().into_iter().filter(|&rules| rules != Rules::Numberwang) {
        let mean = |games: u64, choose: &mut dyn FnMut(&Board) -> Option<Swipe>| {
            let played: Vec<Game> = (0..games)
                .map(|seed| Game::new(rules, Deal::Seed(seed)).played_by(MOST_MOVES, &mut *choose))
                .collect();
            let capped = played.iter().filter(|game| !game.is_over()).count();
            (
                played.iter().map(Game::score).sum::<u64>() / games,
                format!("{capped}/{games} capped"),
            )
        };
        let greedy = mean(100, &mut |board| greedily(board, &mut dice));
        let games = if rules.shape().cells() > 16 { 2 } else { GAMES };
        let coached = mean(games, &mut |board| coach.hint(board, Effort::Quick).ok()?.best());
        let times = coached.0 as f64 / greedy.0 as f64;
        println!(
            "{rules}: {times:.1} times greedy; coach {} ({}), greedy {} ({})",
            coached.0, coached.1, greedy.0, greedy.1
        );
    }
}

fn puzzles() {
    let proved = book::all().filter(|&puzzle| plain::holds(puzzle)).count();
    // The first swipe has the most to search.
    let time = |puzzle: dobbar_coach::puzzle::Puzzle| {
        let time = |swipe| {
            let started = Instant::now();
            black_box(puzzle.swipe(swipe));
            started.elapsed()
        };
        puzzle.board.board().legal_swipes().map(time).max()
    };
    let slowest = book::all().filter_map(time).max().unwrap_or_default();
    println!(
        "Puzzles: {proved} of {} proved; the slowest answer to a swipe took {slowest:.1?}",
        book::all().count()
    );
}

fn main() -> Result<(), Error> {
    let mut coach = Coach::default();
    let named = Vec::from_iter(std::env::args().skip(1));
    let is_wanted = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
    if is_wanted("review") {
        review::measure(&mut coach)?;
    }
    if is_wanted("puzzles") {
        puzzles();
    }
    if is_wanted("others") {
        bitboard_speed();
        other_rules(&mut coach);
    }
    Ok(())
}
