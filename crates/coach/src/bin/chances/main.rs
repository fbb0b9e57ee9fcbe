//! Makes the network of chances. The same seed and number of rounds give the same file.

mod descent;
mod games;

use std::{fs, io, path::PathBuf};

use clap::Parser;
use descent::Descent;
use dobbar_coach::dice::Dice;
use games::Pool;

const MOVES_PER_ROUND: usize = 500_000;
const BATCH: usize = 512;
const FIRST_RATE: f32 = 0.0015;

/// Trains the network of chances on the games of stand-in players.
#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 2048)]
    seed: u64,
    /// Each round learns from half a million moves
    #[arg(long)]
    rounds: u32,
    #[arg(long)]
    output: PathBuf,
}

fn main() -> io::Result<()> {
    let Options { seed, rounds, output } = Options::parse();
    let mut dice = Dice(seed);
    let (mut pool, mut descent) = (Pool::new(&mut dice), Descent::new(&mut dice));
    for round in 0..rounds {
        let left = 1.0 - round as f32 / rounds as f32;
        // What really followed has no bias, and the network's own estimate has less noise.
        let lambda = 1.0 - 0.15 * (1.0 - left) * (1.0 - left);
        let mut lessons = pool.lessons(MOVES_PER_ROUND, &descent.network, lambda, &mut dice);
        dice.shuffle(&mut lessons);
        let rate = FIRST_RATE * left;
        let error: f32 = lessons.chunks(BATCH).map(|batch| descent.learn(batch, rate)).sum();
        eprint!(
            "\rRound {} of {rounds}: error {:.4} ",
            round + 1,
            (error / lessons.len() as f32).sqrt()
        );
    }
    eprintln!();
    descent.network.usual = pool.usual();
    fs::write(output, descent.network.pack())
}
