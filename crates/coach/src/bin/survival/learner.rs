//! Learns the risk of each board from the network's own games.

use std::marker::PhantomData;

use dobbar_coach::{
    bitboard::{Bitboard, Slider},
    descent::Descent,
    dice::Dice,
    neural::{Layers, squash},
    survival::{self, WIDE, fading},
};

use crate::plan::Plan;

const REMEMBERED: usize = 1 << 19;
const BATCH: usize = 512;
const MOVES_PER_ROUND: usize = 4096;
const LESSONS_PER_MOVE: usize = 2;
const LONGEST_GAME: usize = 700;
const LONGEST_CLOSE_CALL: usize = 150;
const CLOSE_CALLS: usize = 4096;
/// With more empty cells than this, one new tile stands for them all.
const ROOMY: u32 = 5;
/// How much of a board's error is passed back to the board before it.
const LAMBDA: f32 = 0.85;

/// A board that is waiting for its new tile, with its risk.
#[derive(Clone, Copy)]
struct Judged {
    board: Bitboard,
    risk: f32,
}

pub struct Learner<F> {
    pub layers: Layers<WIDE, 1>,
    pub horizon: f32,
    pub moves: u64,
    descent: Descent<WIDE, 1>,
    dice: Dice,
    lessons: Vec<Judged>,
    /// Boards from shortly before a loss.
    close_calls: Vec<Bitboard>,
    field: PhantomData<F>,
}

fn keep<T>(list: &mut Vec<T>, most: usize, item: T, dice: &mut Dice) {
    match list.len() < most {
        true => list.push(item),
        false => list[dice.below(most as u32) as usize] = item,
    }
}

impl<F: Plan> Learner<F> {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice(seed);
        let (descent, mut layers) = Descent::new(F::FEATURES, 0.01, &mut dice);
        // A line that is seldom met then adds nothing to what its cells say.
        layers.first[F::FIRST_LINE..].fill([0.0; WIDE]);
        let (lessons, close_calls, horizon) = (Vec::new(), Vec::new(), F::FIRST_HORIZON);
        Self { layers, horizon, moves: 0, descent, dice, lessons, close_calls, field: PhantomData }
    }

    fn judge(&self, board: Bitboard) -> Judged {
        let risk = survival::risk::<F>(board, |features| self.layers.run(features).log_odds[0]);
        Judged { board, risk }
    }

    pub fn round(&mut self, rate: f32) {
        let mut played = 0;
        while played < MOVES_PER_ROUND {
            played += self.play();
        }
        self.moves += played as u64;
        for _ in 0..played * LESSONS_PER_MOVE / BATCH {
            self.learn(rate);
        }
    }

    fn best(&self, board: Bitboard) -> Option<Judged> {
        let legal = F::slides(Slider::shared(), board).into_iter().filter(|&after| after != board);
        let judged = legal.map(F::upright).map(|board| self.judge(board));
        judged.min_by(|a, b| a.risk.total_cmp(&b.risk))
    }

    /// Plays one game and keeps its lessons. Returns its length.
    fn play(&mut self) -> usize {
        let again = !self.close_calls.is_empty() && self.dice.below(100) < F::CLOSE_CALLS_PERCENT;
        let board = match again {
            true => self.close_calls[self.dice.below(self.close_calls.len() as u32) as usize],
            false => F::upright(F::start(&mut self.dice)),
        };
        let longest = if again { LONGEST_CLOSE_CALL } else { LONGEST_GAME };
        // Each board, with its risk as one look past every new tile finds it.
        let (mut path, mut now) = (Vec::new(), Some(self.judge(board)));
        while let Some(here) = now.filter(|it| path.len() < longest && F::holds(it.board)) {
            let dealt = here.board.with_new_tile_in(F::CELLS, &mut self.dice);
            let mean = match (here.board.empties() & F::CELLS).count_ones() > ROOMY {
                true => {
                    now = self.best(dealt);
                    now.map_or(1.0, |best| best.risk)
                }
                false => here.board.mean_over_new_tiles_in(F::CELLS, |board, _| {
                    let best = self.best(board);
                    if board == dealt {
                        now = best;
                    }
                    best.map_or(1.0, |best| best.risk)
                }),
            };
            path.push((here, F::penalty(here.board) + mean * fading(self.horizon)));
        }
        if now.is_none() && (!again || self.dice.below(2) == 0) {
            let setback = 10 + self.dice.below(100) as usize;
            let (earlier, _) = path[path.len().saturating_sub(setback)];
            keep(&mut self.close_calls, CLOSE_CALLS, earlier.board, &mut self.dice);
        }
        // Later errors are passed back, but not the luck of the tiles, which is only noise.
        let mut error = 0.0;
        for &(Judged { board, risk }, looked) in path.iter().rev() {
            let target = looked + LAMBDA * fading(self.horizon) * error;
            error = target - risk;
            keep(&mut self.lessons, REMEMBERED, Judged { board, risk: target }, &mut self.dice);
        }
        path.len()
    }

    fn learn(&mut self, rate: f32) {
        let mut met = vec![false; F::FEATURES];
        for _ in 0..BATCH {
            let lesson = self.lessons[self.dice.below(self.lessons.len() as u32) as usize];
            let features = F::features(lesson.board);
            let activity = self.layers.run(&features);
            let risk = squash(activity.log_odds[0]);
            // Small risks are run for thousands of moves, so they must be told apart too.
            let error = (risk - lesson.risk) / (risk + 0.01).sqrt();
            self.descent.blame(&self.layers, &features, &activity, &[error]);
            features.iter().for_each(|feature| met[feature] = true);
        }
        self.descent.step(&mut self.layers, rate, (0..F::FEATURES).filter(|&at| met[at]));
    }
}
