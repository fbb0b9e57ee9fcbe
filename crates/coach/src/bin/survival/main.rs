//! Makes a network of risks. The same seed and number of moves give the same file.

mod learner;
mod plan;

use std::{fs, io, path::PathBuf};

use clap::{Parser, ValueEnum};
use dobbar_coach::survival::{self, late::Late, small::Small};
use learner::Learner;
use plan::Plan;

const FIRST_RATE: f32 = 0.002;

#[derive(Clone, Copy, ValueEnum)]
enum Boards {
    /// Classic, with four or more tiles of 512 and up
    Late,
    /// 3x3
    Small,
}

/// Trains a network of risks on its own games.
#[derive(Parser)]
struct Options {
    #[arg(value_enum)]
    boards: Boards,
    #[arg(long, default_value_t = 2048)]
    seed: u64,
    #[arg(long)]
    million_moves: u32,
    #[arg(long)]
    output: PathBuf,
}

fn train<F: Plan>(seed: u64, million_moves: u32) -> Vec<u8> {
    let (mut learner, total) = (Learner::<F>::new(seed), f64::from(million_moves) * 1e6);
    while (learner.moves as f64) < total {
        let done = (learner.moves as f64 / total) as f32;
        let reach = F::FIRST_HORIZON + learner.moves as f32 / 1e6 * F::HORIZON_PER_MILLION;
        learner.horizon = reach.min(F::HORIZON);
        let millions = learner.moves / 1_000_000;
        learner.round(FIRST_RATE * (1.0 - done));
        if learner.moves / 1_000_000 > millions {
            eprint!("\r{:.0}% ", 100.0 * done);
        }
    }
    eprintln!();
    survival::pack(learner.layers)
}

fn main() -> io::Result<()> {
    let Options { boards, seed, million_moves, output } = Options::parse();
    let file = match boards {
        Boards::Late => train::<Late>(seed, million_moves),
        Boards::Small => train::<Small>(seed, million_moves),
    };
    fs::write(output, file)
}
