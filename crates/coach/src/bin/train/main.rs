//! Makes the coach's weights. The same seed and number of moves give the same file.

mod learner;

use std::{
    fs::{self, File},
    io::{self, BufReader, BufWriter},
    path::{Path, PathBuf},
    time::Instant,
};

use clap::Parser;
use dobbar_coach::network::Network;
use learner::Learner;

const MOVES_PER_REPORT: u64 = 25_000_000;
const REPORTS_PER_CHECKPOINT: u64 = 10;

/// Trains the coach's network. Needs 1.1 GB of memory, and as much disk for the checkpoint.
#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 2048)]
    seed: u64,
    /// How many moves to learn from, in millions, counting those in the checkpoint
    #[arg(long)]
    million_moves: u32,
    /// Training carries on from this file if it exists, and is saved to it every few minutes
    #[arg(long)]
    checkpoint: PathBuf,
    /// Where to write the packed weights
    #[arg(long)]
    output: PathBuf,
    /// How many fine weights to keep, in thousands
    #[arg(long, default_value_t = 5500)]
    thousand_kept: usize,
}

fn main() -> io::Result<()> {
    let options = Options::parse();
    let mut learner = match File::open(&options.checkpoint) {
        Ok(file) => Learner::read(&mut BufReader::new(file))?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => Learner::new(options.seed),
        Err(error) => return Err(error),
    };
    let goal = u64::from(options.million_moves) * 1_000_000;
    while learner.moves < goal {
        let report = learner.moves / MOVES_PER_REPORT + 1;
        train_until(&mut learner, goal.min(report * MOVES_PER_REPORT), goal);
        if report.is_multiple_of(REPORTS_PER_CHECKPOINT) || learner.moves >= goal {
            save(&learner, &options.checkpoint)?;
        }
    }
    eprintln!();
    fs::write(&options.output, pack(&learner, options.thousand_kept.saturating_mul(1000)))
}

/// Most fine weights are slight, or belong to boards that good play never meets, and are left out.
fn pack(learner: &Learner, kept: usize) -> Vec<u8> {
    let worth = |(weight, count): (f32, u32)| weight * weight * count as f32;
    let mut worths: Vec<f32> = learner.fine_weights().map(worth).collect();
    let dropped = worths.len() - kept.clamp(1, worths.len());
    let least = *worths.select_nth_unstable_by(dropped, f32::total_cmp).1;
    let fine = learner.fine_weights().map(|fine| if worth(fine) > least { fine.0 } else { 0.0 });
    Network::pack(learner.coarse_weights(), fine)
}

fn train_until(learner: &mut Learner, moves: u64, goal: u64) {
    let (started, moves_before) = (Instant::now(), learner.moves);
    let (mut games, mut lasted) = (0, 0);
    while learner.moves < moves {
        lasted += learner.train_on_a_game();
        games += 1;
    }
    let speed = (learner.moves - moves_before) as f64 / started.elapsed().as_secs_f64();
    let bar = "#".repeat((30 * moves / goal) as usize);
    eprint!(
        "\r[{bar:30}] {} million moves, {:.2} million a second, games of {} moves ",
        moves / 1_000_000,
        speed / 1e6,
        lasted / games.max(1),
    );
}

fn save(learner: &Learner, path: &Path) -> io::Result<()> {
    let scratch = path.with_extension("part");
    learner.write(&mut BufWriter::new(File::create(&scratch)?))?;
    fs::rename(scratch, path)
}
