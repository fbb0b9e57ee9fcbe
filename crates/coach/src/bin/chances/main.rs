//! Makes the network of chances. The same seed and number of rounds give the same file.

mod games;

use std::{fs, io, path::PathBuf};

use clap::Parser;
use dobbar_coach::{
    chance::{
        features::{FEATURES, features},
        network::{LEVELS, Network, OUTPUTS, WIDE},
    },
    descent::Descent,
    dice::Dice,
    neural::squash,
};
use games::{Lesson, Pool};

const MOVES_PER_ROUND: usize = 500_000;
const BATCH: usize = 512;
const FIRST_RATE: f32 = 0.0015;

/// Trains the network of chances on the games of imitator players.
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

/// Notes the slopes of the cross-entropy, and returns the squared error.
fn blame(descent: &mut Descent<WIDE, OUTPUTS>, network: &Network, lesson: &Lesson) -> f32 {
    let features = features(lesson.board);
    let activity = network.layers.run(&features);
    let (mut errors, mut squared) = ([0.0; OUTPUTS], 0.0);
    for (first, chance) in [0, LEVELS].into_iter().zip(lesson.chances) {
        let error = squash(lesson.level.pick(&activity.log_odds[first..])) - chance;
        squared += error * error / 2.0;
        for (level, share) in lesson.level.shares() {
            errors[first + level] = share * error;
        }
    }
    descent.blame(&network.layers, &features, &activity, &errors);
    squared
}

fn main() -> io::Result<()> {
    let Options { seed, rounds, output } = Options::parse();
    let mut dice = Dice(seed);
    let pool = Pool::new(&mut dice);
    let (mut descent, layers) = Descent::new(FEATURES, 1.0, &mut dice);
    let mut network = Network { layers };
    for round in 0..rounds {
        let left = 1.0 - round as f32 / rounds as f32;
        // What really followed has no bias, and the network's own estimate has less noise.
        let lambda = 1.0 - 0.15 * (1.0 - left) * (1.0 - left);
        let mut lessons = pool.lessons(MOVES_PER_ROUND, &network, lambda, &mut dice);
        dice.shuffle(&mut lessons);
        let rate = FIRST_RATE * left;
        let mut error = 0.0;
        for batch in lessons.chunks(BATCH) {
            error += batch.iter().map(|lesson| blame(&mut descent, &network, lesson)).sum::<f32>();
            descent.step(&mut network.layers, rate, 0..FEATURES);
        }
        eprint!(
            "\rRound {} of {rounds}: error {:.4} ",
            round + 1,
            (error / lessons.len() as f32).sqrt()
        );
    }
    eprintln!();
    fs::write(output, network.pack())
}
