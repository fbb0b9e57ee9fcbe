//! The coach's figures, other than its strength at classic: `cargo run --release --example measure`.

use std::{hint::black_box, time::Instant};

use dobbar_coach::{
    Coach, Effort, Error,
    bitboard::{Bitboard, Slider},
    dice::Dice,
};
use dobbar_engine::{Board, Deal, Game, Rules, Swipe};

const GAMES: u64 = 10;
const MOST_MOVES: usize = 20_000;

fn at_random(board: &Board, dice: &mut Dice) -> Option<Swipe> {
    let legal: Vec<Swipe> = board.legal_swipes().collect();
    legal.get(dice.below(legal.len() as u32) as usize).copied()
}

fn greedily(board: &Board, dice: &mut Dice) -> Option<Swipe> {
    board.legal_swipes().max_by_key(|&swipe| (board.clone().slide(swipe), dice.below(1000)))
}

fn hugging_a_corner(board: &Board) -> Option<Swipe> {
    let habit = [Swipe::Down, Swipe::Left, Swipe::Right, Swipe::Up];
    habit.into_iter().find(|&swipe| board.clone().slide(swipe).is_some())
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

fn calibration(coach: &mut Coach) -> Result<(), Error> {
    let mut dice = Dice(1);
    for player in ["random", "corner-hugging", "shallow search", "coach"] {
        let (mut accuracy, mut moves, mut seconds) = (0.0, 0, 0.0);
        for seed in 0..GAMES {
            let game =
                Game::new(Rules::CLASSIC, Deal::Seed(seed)).played_by(1000, |board| match player {
                    "random" => at_random(board, &mut dice),
                    "corner-hugging" => hugging_a_corner(board),
                    "shallow search" => dobbar_coach::general_hint(board, Effort::Quick).best(),
                    _ => coach.hint(board, Effort::Quick).ok()?.best(),
                });
            let started = Instant::now();
            accuracy += coach.review(game.record(), |_| {})?.accuracy() / GAMES as f64;
            (moves, seconds) =
                (moves + game.moves().len(), seconds + started.elapsed().as_secs_f64());
        }
        let pace = 1000.0 * seconds / moves as f64;
        println!("Review of {player}: accuracy {accuracy:.1}, {pace:.2} s for 1,000 moves");
    }
    Ok(())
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

fn main() -> Result<(), Error> {
    let mut coach = Coach::default();
    bitboard_speed();
    calibration(&mut coach)?;
    other_rules(&mut coach);
    Ok(())
}
