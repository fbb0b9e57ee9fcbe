//! Learns how many moves are still to come after a swipe, by temporal coherence from its own games.

use std::io::{self, Read, Write};

use dobbar_coach::{
    bitboard::{Bitboard, LARGEST, Slider},
    dice::Dice,
    downgrade::{LAST_LEARNED, to_familiar},
    tuples::{COARSE_WEIGHTS, FINE_WEIGHTS, LOOKS, coarse, looks},
};

/// How much of a move's target comes from what really followed, and not from the next estimate.
const LAMBDA: f32 = 0.5;

/// The most of an error that the fine weights, and the coarse ones, take up between them.
const FINE_RATE: f32 = 0.7;
const COARSE_RATE: f32 = 0.2;

/// A lost game is taken up again from shortly before the loss, so that most of the learning is
/// on the crowded boards where games are lost.
const LIVES: usize = 14;
const LEAST_SETBACK: usize = 100;
const SETBACK_RANGE: u32 = 1500;

/// From this many moves on, a game that has made 16384 and then a 512 goes on as the smaller game
/// that the coach will see, and so spends no more time on boards that it will never be asked about.
const LOOPING_FROM: u64 = 1_000_000_000;
const LOOP_AT: [u8; 2] = [LAST_LEARNED, 9];

/// A weight learns at the rate |drift| / churn: fast while its errors agree, slowly once they
/// cancel out.
#[derive(Clone, Copy, Default)]
struct Errors {
    drift: f32,
    churn: f32,
    count: u32,
}

pub struct Learner {
    pub moves: u64,
    dice: Dice,
    /// The fine weights, and then the coarse ones.
    weights: Vec<f32>,
    errors: Vec<Errors>,
}

impl Learner {
    pub fn new(seed: u64) -> Self {
        let count = FINE_WEIGHTS + COARSE_WEIGHTS;
        let (weights, errors) = (vec![0.0; count], vec![Errors::default(); count]);
        Self { moves: 0, dice: Dice(seed), weights, errors }
    }

    /// Each fine weight, with how often it was corrected.
    pub fn fine_weights(&self) -> impl Iterator<Item = (f32, u32)> + '_ {
        let weights = self.weights[..FINE_WEIGHTS].iter().zip(&self.errors);
        weights.map(|(&weight, errors)| (weight, errors.count))
    }

    pub fn coarse_weights(&self) -> &[f32] {
        &self.weights[FINE_WEIGHTS..]
    }

    /// Plays and learns from one game and its further lives. Returns the moves of its first life.
    pub fn train_on_a_game(&mut self) -> usize {
        let first_tile = Bitboard::default().with_new_tile(&mut self.dice);
        let looping = self.moves >= LOOPING_FROM;
        let mut path = self.play(first_tile, looping);
        let first_life = path.len();
        self.learn(&path);
        for _ in 0..LIVES {
            let setback = LEAST_SETBACK + self.dice.below(SETBACK_RANGE) as usize;
            path.truncate(path.len().saturating_sub(setback));
            // Four bits hold nothing past 32768.
            let last = path.last().filter(|board| !board.powers().contains(&LARGEST));
            let Some(&board) = last else { break };
            let boards = self.play(board, looping);
            self.learn(&boards);
            path.extend(boards);
        }
        first_life
    }

    #[inline]
    fn value(&self, looks: &[u32; LOOKS]) -> f32 {
        let mut sums = [0.0; 4];
        for four in looks.chunks_exact(4) {
            for (sum, &look) in sums.iter_mut().zip(four) {
                *sum += self.weights[look as usize] + self.weights[FINE_WEIGHTS + coarse(look)];
            }
        }
        sums.iter().sum()
    }

    /// The board after each swipe, until the game is lost.
    fn play(&mut self, mut after: Bitboard, looping: bool) -> Vec<Bitboard> {
        let (slider, mut boards) = (Slider::shared(), Vec::new());
        loop {
            let board = after.with_new_tile(&mut self.dice);
            let options = slider.slides(board).map(|next| {
                let looks = (next != board).then(|| looks(next))?;
                looks.iter().for_each(|&look| prefetch(&self.weights[look as usize]));
                Some((next, looks))
            });
            let valued = options.iter().flatten().map(|(next, looks)| (*next, self.value(looks)));
            let Some((best, _)) = valued.max_by(|a, b| a.1.total_cmp(&b.1)) else { return boards };
            boards.push(best);
            let powers = best.powers();
            let loops = looping && LOOP_AT.iter().all(|power| powers.contains(power));
            after = if loops { to_familiar(best) } else { best };
        }
    }

    fn learn(&mut self, boards: &[Bitboard]) {
        self.moves += boards.len() as u64;
        let mut target = 0.0;
        let mut backwards = boards.iter().rev().map(|&board| looks(board)).peekable();
        while let Some(looks) = backwards.next() {
            for &look in backwards.peek().into_iter().flatten() {
                prefetch(&self.weights[look as usize]);
                prefetch(&self.errors[look as usize]);
            }
            let mut value = self.value(&looks);
            let error = target - value;
            for look in looks {
                value += self.correct(look as usize, error, FINE_RATE);
                value += self.correct(FINE_WEIGHTS + coarse(look), error, COARSE_RATE);
            }
            target = 1.0 + LAMBDA * target + (1.0 - LAMBDA) * value;
        }
    }

    /// Returns how far the weight moved.
    #[inline]
    fn correct(&mut self, index: usize, error: f32, rate: f32) -> f32 {
        let errors = &mut self.errors[index];
        let coherence = if errors.churn > 0.0 { errors.drift.abs() / errors.churn } else { 1.0 };
        let change = coherence * (rate * error / LOOKS as f32);
        self.weights[index] += change;
        errors.drift += error;
        errors.churn += error.abs();
        errors.count = errors.count.saturating_add(1);
        change
    }

    pub fn write(&self, file: &mut impl Write) -> io::Result<()> {
        file.write_all([self.moves, self.dice.0].map(u64::to_le_bytes).as_flattened())?;
        for (weight, errors) in self.weights.iter().zip(&self.errors) {
            let words =
                [weight.to_bits(), errors.drift.to_bits(), errors.churn.to_bits(), errors.count];
            file.write_all(words.map(u32::to_le_bytes).as_flattened())?;
        }
        file.flush()
    }

    pub fn read(file: &mut impl Read) -> io::Result<Self> {
        let mut header = [[0; 8]; 2];
        file.read_exact(header.as_flattened_mut())?;
        let [moves, dice] = header.map(u64::from_le_bytes);
        let mut learner = Self { moves, ..Self::new(dice) };
        for (weight, errors) in learner.weights.iter_mut().zip(&mut learner.errors) {
            let mut words = [[0; 4]; 4];
            file.read_exact(words.as_flattened_mut())?;
            let [value, drift, churn, _] = words.map(f32::from_le_bytes);
            (*weight, *errors) =
                (value, Errors { drift, churn, count: u32::from_le_bytes(words[3]) });
        }
        Ok(learner)
    }
}

/// Training waits mostly on memory, and asking early makes it a third faster.
#[inline]
#[allow(unsafe_code, unused_variables)]
fn prefetch<T>(place: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(std::ptr::from_ref(place).cast(), _MM_HINT_T0);
    }
}
