//! Finds the boards that drills start from. Each is where perfect play has just brought an ending's
//! last wall to its place. The same seed gives the same file.

use std::{collections::BTreeSet, fs, io, path::PathBuf};

use clap::Parser;
use dobbar_coach::{
    Coach,
    bitboard::{Bitboard, Slider},
    dice::Dice,
    ending::{
        Ending,
        solver::{Solver, Task},
    },
};

const STARTS_FOR_EACH: usize = 40;
/// A drill that is nearly lost before it begins teaches little.
const LEAST_CHANCE: f32 = 0.6;

#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 2048)]
    seed: u64,
    #[arg(long)]
    output: PathBuf,
}

/// None if the last wall was not made.
fn arrive(ending: Ending, solver: &mut Solver, dice: &mut Dice) -> Option<Bitboard> {
    let mut powers = [0; 16];
    for (&cell, power) in ending.walls().iter().zip((ending.twin() + 1..ending.goal).rev()) {
        powers[cell] = power;
    }
    let mut board = Bitboard::from_powers(powers).with_new_tile(dice).with_new_tile(dice);
    while board.powers()[ending.last_wall()] != ending.twin() {
        let swipes = solver.swipes(board).into_iter().zip(Slider::shared().slides(board));
        let known = swipes.filter_map(|(chance, after)| Some((chance?, after)));
        board = known.max_by(|a, b| a.0.total_cmp(&b.0))?.1.with_new_tile(dice);
    }
    Some(board)
}

fn main() -> io::Result<()> {
    let Options { seed, output } = Options::parse();
    let (mut dice, mut coach, mut lines) = (Dice(seed), Coach::default(), String::new());
    for ending in Ending::all() {
        let earlier = &ending.walls()[..ending.walls().len() - 1];
        let mut solver = Solver::new(Task::new(earlier, ending.twin(), &[ending.last_wall()]));
        let mut found = BTreeSet::new();
        while found.len() < STARTS_FOR_EACH {
            let Some(board) = arrive(ending, &mut solver, &mut dice) else { continue };
            let is_fair = coach.solve(&board.board()).is_some_and(|it| it.most() >= LEAST_CHANCE);
            if is_fair && found.insert(board) {
                lines += &format!("{}\n", board.board().code());
            }
        }
    }
    fs::write(output, lines)
}
