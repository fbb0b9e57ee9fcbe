//! Finds puzzles in the games of imitator players. The same seed gives the same file.

use std::{collections::BTreeSet, fs, io, path::PathBuf};

use clap::Parser;
use dobbar_coach::{
    bitboard::{Bitboard, Slider},
    dice::Dice,
    imitator::{Imitator, Style},
    puzzle::{FEWEST_SWIPES, MOST_SWIPES, Puzzle, book},
};

/// Of each length, beside the daily ones.
const MORE: usize = 250;
/// Proofs that are no longer than this let a slow phone answer a swipe at once.
const MOST_EFFORT: usize = 6000;
/// 128.
const LEAST_GOAL: u8 = 7;
/// Of ten puzzles of one length, at most this many have the same goal, or an obvious answer.
const SAME_GOAL: usize = 3;
const OBVIOUS: usize = 1;

/// Mines the puzzles that ship.
#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 2048)]
    seed: u64,
    #[arg(long)]
    output: PathBuf,
}

/// The answer is obvious if no other swipe joins as much.
fn is_obvious(puzzle: Puzzle) -> bool {
    let gain = |swipe| puzzle.board.board().slide(swipe);
    let mut others =
        Slider::shared().moves(puzzle.board).filter(|it| Some(it.0) != puzzle.answer());
    let answer = puzzle.answer().and_then(gain);
    others.all(|(swipe, _)| gain(swipe) < answer)
}

#[derive(Default)]
struct Shelf {
    puzzles: Vec<Puzzle>,
    obvious: usize,
}

impl Shelf {
    fn size(swipes: u8) -> usize {
        book::daily_count(swipes) + MORE
    }

    fn add(&mut self, puzzle: Puzzle) -> bool {
        let size = Self::size(puzzle.swipes);
        let same_goal = self.puzzles.iter().filter(|other| other.goal == puzzle.goal).count();
        if self.puzzles.len() == size || 10 * same_goal >= SAME_GOAL * size {
            return false;
        }
        let is_obvious = is_obvious(puzzle);
        let is_taken = !is_obvious || 10 * self.obvious < OBVIOUS * size;
        self.puzzles.extend(is_taken.then_some(puzzle));
        self.obvious += usize::from(is_taken && is_obvious);
        is_taken
    }
}

fn main() -> io::Result<()> {
    let Options { seed, output } = Options::parse();
    let (dice, mut seen) = (&mut Dice(seed), BTreeSet::new());
    let mut shelves: [Shelf; MOST_SWIPES as usize + 1] = Default::default();
    let is_short = |shelves: &[Shelf], swipes: u8| {
        shelves[usize::from(swipes)].puzzles.len() < Shelf::size(swipes)
    };
    while let Some(longest) =
        (FEWEST_SWIPES..=MOST_SWIPES).rfind(|&swipes| is_short(&shelves, swipes))
    {
        let style = [Style::Snake, Style::Free][dice.below(2) as usize];
        let player = Imitator { sight: 1, ..Imitator::draw(style, dice) };
        let (mut board, mut last_goal) = (Bitboard(1).with_new_tile(dice), LEAST_GOAL - 1);
        while let Some((_, after)) = player.choose(board, dice) {
            board = after.with_new_tile(dice);
            // One for each tile of a game, since the next few boards are the same puzzle again.
            let is_wanted = board.top() >= last_goal && Slider::shared().moves(board).count() >= 3;
            let turned = board.symmetries()[dice.below(8) as usize];
            let Some(puzzle) =
                is_wanted.then(|| Puzzle::on(turned, longest, MOST_EFFORT)).flatten()
            else {
                continue;
            };
            if seen.insert(board.symmetries().into_iter().min())
                && shelves[usize::from(puzzle.swipes)].add(puzzle)
            {
                last_goal = puzzle.goal;
            }
        }
        eprint!("\r{:?} ", shelves.each_ref().map(|shelf| shelf.puzzles.len()));
    }
    eprintln!();
    shelves.iter_mut().for_each(|shelf| dice.shuffle(&mut shelf.puzzles));
    fs::write(
        output,
        book::pack(&Vec::from_iter(shelves.into_iter().flat_map(|shelf| shelf.puzzles))),
    )
}
