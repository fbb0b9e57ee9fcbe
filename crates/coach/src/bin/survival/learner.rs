//! Learns the risk of each board from the network's own games.

use dobbar_coach::{
    bitboard::{Bitboard, Slider},
    descent::Descent,
    dice::Dice,
    neural::{Layers, Rounded, squash},
    survival::{self, Field, WIDE},
};

use crate::plan::Plan;

const REMEMBERED: usize = 1 << 19;
const BATCH: usize = 1024;
const MOVES_PER_ROUND: usize = 65_536;
const LESSONS_PER_MOVE: usize = 2;
const LONGEST_GAME: usize = 500;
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
    is_taught: bool,
}

pub struct Learner<P> {
    pub layers: Layers<WIDE, 1>,
    pub horizon: f32,
    pub moves: u64,
    descent: Descent<WIDE, 1>,
    dice: Dice,
    lessons: Vec<Judged>,
    /// Boards from shortly before a loss.
    close_calls: Vec<Bitboard>,
    /// The network as it stood when the round began. It plays the round's games.
    player: Rounded<WIDE, 1>,
    plan: P,
}

fn keep<T>(list: &mut Vec<T>, most: usize, item: T, dice: &mut Dice) {
    match list.len() < most {
        true => list.push(item),
        false => list[dice.below(most as u32) as usize] = item,
    }
}

impl<F: Field, P: Plan<Field = F>> Learner<P> {
    pub fn new(plan: P, seed: u64) -> Self {
        let mut dice = Dice(seed);
        let (descent, mut layers) = Descent::new(F::FEATURES, 0.01, &mut dice);
        // A line that is seldom met then adds nothing to what its cells say.
        layers.first[F::FIRST_LINE..].fill([0.0; WIDE]);
        let (lessons, close_calls, horizon) = (Vec::new(), Vec::new(), P::FIRST_HORIZON);
        let player = survival::rounded::<F>(&layers);
        Self { layers, horizon, moves: 0, descent, dice, lessons, close_calls, player, plan }
    }

    fn judge(&self, board: Bitboard) -> Judged {
        let taught = self.plan.taught(board);
        let own = || survival::risk::<F>(board, |features| self.player.run(features)[0]);
        Judged { board, risk: taught.unwrap_or_else(own), is_taught: taught.is_some() }
    }

    pub fn round(&mut self, rate: f32) {
        self.player = survival::rounded::<F>(&self.layers);
        let mut played = 0;
        while played < MOVES_PER_ROUND {
            played += self.play();
        }
        self.moves += played as u64;
        for _ in 0..played * LESSONS_PER_MOVE / BATCH {
            self.learn(rate);
        }
    }

    fn swipes(board: Bitboard) -> impl Iterator<Item = Bitboard> {
        let slides = F::slides(Slider::shared(), board);
        slides.into_iter().filter(move |&after| after != board).map(F::upright)
    }

    /// The best swipe and the next best.
    fn best(&self, board: Bitboard) -> [Option<Judged>; 2] {
        Self::swipes(board).map(|after| self.judge(after)).fold(
            [None; 2],
            |best, judged| match best.map(|other| other.is_none_or(|it| judged.risk < it.risk)) {
                [true, _] => [Some(judged), best[0]],
                [_, true] => [best[0], Some(judged)],
                _ => best,
            },
        )
    }

    /// The teacher plays on until it has made its tile, or has little hope left.
    fn hand_over(&mut self, mut board: Bitboard) -> Option<Judged> {
        loop {
            let dealt = board.with_new_tile_in(F::CELLS, &mut self.dice);
            match self.plan.teachers_swipe(Self::swipes(dealt)) {
                Some(after) => board = after,
                None => {
                    let own =
                        Self::swipes(dealt).map(|it| self.judge(it)).filter(|it| !it.is_taught);
                    return own.min_by(|a, b| a.risk.total_cmp(&b.risk));
                }
            }
        }
    }

    /// The mean risk one move later, and the two best swipes after one of the new tiles.
    fn look(&mut self, board: Bitboard) -> (f32, [Option<Judged>; 2]) {
        let dealt = board.with_new_tile_in(F::CELLS, &mut self.dice);
        let next = self.best(dealt);
        let risk = |[best, _]: [Option<Judged>; 2]| best.map_or(1.0, |it| it.risk);
        let after_each = |board, _| risk(if board == dealt { next } else { self.best(board) });
        match (board.empties() & F::CELLS).count_ones() > ROOMY {
            true => (risk(next), next),
            false => (board.mean_over_new_tiles_in(F::CELLS, after_each), next),
        }
    }

    /// Plays one game and keeps its lessons. Returns how many there are.
    fn play(&mut self) -> usize {
        let again = !self.close_calls.is_empty() && self.dice.below(100) < P::CLOSE_CALLS_PERCENT;
        let board = match again {
            true => self.close_calls[self.dice.below(self.close_calls.len() as u32) as usize],
            false => F::upright(P::start(&mut self.dice)),
        };
        let longest = if again { LONGEST_CLOSE_CALL } else { LONGEST_GAME };
        // Each board, its risk as one look past every new tile finds it, and its share in later errors.
        let (mut path, mut now) = (Vec::new(), Some(self.judge(board)));
        while let Some(here) = now.filter(|it| path.len() < longest && F::holds(it.board)) {
            if here.is_taught {
                now = self.hand_over(here.board);
                continue;
            }
            let (later, next) = self.look(here.board);
            // A swipe that is wrongly feared would otherwise never be tried.
            let strays = next[1].is_some() && self.dice.below(100) == 0;
            now = next[usize::from(strays)];
            let horizon = self.horizon.min(F::horizon(here.board));
            let is_followed = !strays && now.is_some_and(|it| !it.is_taught);
            let share = if is_followed { LAMBDA * (1.0 - 1.0 / horizon) } else { 0.0 };
            path.push((here, survival::earlier::<F>(here.board, horizon, later), share));
        }
        if now.is_none() && (!again || self.dice.below(2) == 0) {
            let setback = 10 + self.dice.below(100) as usize;
            if let Some((earlier, ..)) = path.get(path.len().saturating_sub(setback)) {
                keep(&mut self.close_calls, CLOSE_CALLS, earlier.board, &mut self.dice);
            }
        }
        // Later errors are passed back, but not the luck of the tiles, which is only noise.
        let mut error = 0.0;
        for &(judged, looked, share) in path.iter().rev() {
            let target = looked + share * error;
            error = target - judged.risk;
            keep(&mut self.lessons, REMEMBERED, Judged { risk: target, ..judged }, &mut self.dice);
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
            let error = (risk - lesson.risk) / (risk + P::SMALL_RISK).sqrt();
            self.descent.blame(&self.layers, &features, &activity, &[error]);
            features.iter().for_each(|feature| met[feature] = true);
        }
        self.descent.step(&mut self.layers, rate, (0..F::FEATURES).filter(|&at| met[at]));
    }
}
