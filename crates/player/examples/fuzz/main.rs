//! Fuzzes one of the four readers with changed copies of real files, whose checksums are then
//! repaired. The same seed gives the same inputs.
//!
//!     cargo run -p dobbar-player --example fuzz -- record|backup|save|history SECONDS [SEED]
#![allow(clippy::unwrap_used, reason = "a panic is how a check reports a find")]

mod backup;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/player/device.rs"]
mod device;
mod exercise;
mod history;
mod mutate;
mod record;
mod samples;
mod save;

use std::{
    panic::catch_unwind,
    process::ExitCode,
    time::{Duration, Instant},
};

use mutate::Mutator;

/// Inputs that were accepted are changed further, so that changes add up. This many are kept.
const KEPT_INPUTS: usize = 200;
const LONGEST_KEPT_INPUT: usize = 20_000;

struct Reader {
    name: &'static str,
    samples: fn() -> Vec<Vec<u8>>,
    /// Changes an input, and repairs its checksum or count.
    mutate: fn(&mut Mutator, &[u8]) -> Vec<u8>,
    /// Panics if the reader does, or if what it gave does not hold together.
    check: fn(&[u8]) -> Outcome,
}

const READERS: [Reader; 4] = [record::READER, backup::READER, save::READER, history::READER];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Outcome {
    /// Refused for its tag, version, checksum or count.
    BadHeader,
    BadContent,
    Accepted,
}

#[derive(Debug, Default)]
struct Tally {
    tried: usize,
    past_header: usize,
    accepted: usize,
}

/// The error is the first input that failed its check.
fn fuzz(reader: &Reader, seed: u64, is_done: impl Fn(&Tally) -> bool) -> Result<Tally, Vec<u8>> {
    let samples = (reader.samples)();
    for sample in &samples {
        assert_eq!((reader.check)(sample), Outcome::Accepted);
    }
    let (mut mutator, mut kept) = (Mutator::new(seed, &samples), samples.clone());
    let mut tally = Tally::default();
    while !is_done(&tally) {
        let parents = if mutator.one_in(3) { &samples } else { &kept };
        let parent = mutator.pick(parents);
        let mut input = (reader.mutate)(&mut mutator, parent);
        // Some damage is left unrepaired, to try the header's own checks.
        if mutator.one_in(16) {
            input = mutator.bytes(&input);
        }
        let Ok(outcome) = catch_unwind(|| (reader.check)(&input)) else { return Err(input) };
        tally.tried += 1;
        tally.past_header += usize::from(outcome != Outcome::BadHeader);
        tally.accepted += usize::from(outcome == Outcome::Accepted);
        if outcome == Outcome::Accepted && input.len() <= LONGEST_KEPT_INPUT {
            if kept.len() == KEPT_INPUTS {
                kept.swap_remove(mutator.below(KEPT_INPUTS));
            }
            kept.push(input);
        }
    }
    Ok(tally)
}

fn read_arguments(arguments: &[String]) -> Option<(&'static Reader, Duration, u64)> {
    let (name, seconds, seed) = match arguments {
        [name, seconds] => (name, seconds, 0),
        [name, seconds, seed] => (name, seconds, seed.parse().ok()?),
        _ => return None,
    };
    let reader = READERS.iter().find(|reader| reader.name == name)?;
    Some((reader, Duration::from_secs(seconds.parse().ok()?), seed))
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some((reader, time, seed)) = read_arguments(&arguments) else {
        eprintln!("usage: fuzz record|backup|save|history SECONDS [SEED]");
        return ExitCode::FAILURE;
    };
    let (name, started) = (reader.name, Instant::now());
    match fuzz(reader, seed, |_| started.elapsed() >= time) {
        Ok(Tally { tried, past_header, accepted }) => {
            let [past_header, accepted] = [past_header, accepted].map(|n| 100 * n / tried.max(1));
            println!(
                "{name}: {tried} inputs, {past_header}% past the header, {accepted}% accepted"
            );
            ExitCode::SUCCESS
        }
        Err(input) => {
            eprintln!("{name}: failed with seed {seed} on this input:\n{}", input.escape_ascii());
            ExitCode::FAILURE
        }
    }
}

#[test]
fn each_reader_survives_inputs_that_get_past_its_header() {
    for reader in &READERS {
        let tally = fuzz(reader, 0, |tally| tally.tried == 300)
            .unwrap_or_else(|input| panic!("{}: {}", reader.name, input.escape_ascii()));
        let is_thorough = tally.past_header > tally.tried / 2
            && (20..tally.past_header).contains(&tally.accepted);
        assert!(is_thorough, "{}: {tally:?}", reader.name);
    }
}
