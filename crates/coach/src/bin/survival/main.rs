//! Makes the networks of risk. The same seed and numbers of moves give the same files.

mod learner;
mod plan;
mod teacher;

use std::{fs, io, path::PathBuf, thread};

use clap::{Parser, ValueEnum};
use dobbar_coach::survival::{self, block::Block, small::Small};
use learner::Learner;
use plan::Plan;
use teacher::Teacher;

const FIRST_RATE: f32 = 0.002;
const MOVES_PER_CHECKPOINT: u64 = 10_000_000;

#[derive(Clone, Copy, ValueEnum)]
enum Boards {
    /// Classic, with three or more tiles of 512 and up. It takes 10 GB of memory
    Late,
    /// Classic, with the block full. It takes 10 GB too, and its output is a folder for two files
    Block,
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
    /// The network so far is written here as training goes
    #[arg(long)]
    output: PathBuf,
}

fn train<P: Plan>(plan: P, options: &Options) -> io::Result<()> {
    let mut learner = Learner::new(plan, options.seed);
    let total = f64::from(options.million_moves) * 1e6;
    while (learner.moves as f64) < total {
        let (before, done) = (learner.moves, (learner.moves as f64 / total) as f32);
        learner.horizon = P::FIRST_HORIZON + before as f32 / 1e6 * P::HORIZON_PER_MILLION;
        learner.round(FIRST_RATE * (1.0 - done));
        if learner.moves / MOVES_PER_CHECKPOINT > before / MOVES_PER_CHECKPOINT {
            fs::write(&options.output, survival::pack::<P::Field>(learner.layers.clone()))?;
            eprintln!("{:.0}%", 100.0 * done);
        }
    }
    fs::write(&options.output, survival::pack::<P::Field>(learner.layers))
}

fn distil(options: &Options) -> io::Result<()> {
    let (teacher, moves) = (Teacher::solved(), options.million_moves as usize * 1_000_000);
    let (first, second) = thread::scope(|scope| {
        let first = scope.spawn(|| teacher.distil::<8>(options.seed, moves));
        let second = teacher.distil::<9>(options.seed, moves);
        (first.join(), second)
    });
    let first = first.map_err(|_| io::Error::other("distilling failed"))?;
    fs::write(options.output.join("block-256.bin"), survival::pack::<Block<8>>(first))?;
    fs::write(options.output.join("block-512.bin"), survival::pack::<Block<9>>(second))
}

fn main() -> io::Result<()> {
    let options = Options::parse();
    match options.boards {
        Boards::Late => train(&Teacher::solved(), &options),
        Boards::Block => distil(&options),
        Boards::Small => train(Small, &options),
    }
}
