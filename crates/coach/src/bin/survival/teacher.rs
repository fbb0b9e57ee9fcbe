//! The solver's tables for the block, and the networks that are distilled from them.

use std::thread;

use dobbar_coach::{
    bitboard::{Bitboard, Slider},
    descent::Descent,
    dice::Dice,
    ending::solver::Solver,
    neural::{Layers, squash},
    survival::{
        Field, WIDE,
        block::{self, Block},
    },
};

const FIRST_RATE: f32 = 0.006;
const GAMES_AT_ONCE: usize = 8192;
const BATCH: usize = 1024;

/// For a second 256, and a second 512. They fill 9 GB.
pub struct Teacher([Solver; 2]);

fn start(dice: &mut Dice) -> Bitboard {
    let mut board = block::walled(Bitboard(0));
    for _ in 0..1 + dice.below(6) {
        board = board.with_new_tile(dice);
    }
    board
}

impl Teacher {
    pub fn solved() -> Self {
        let mut solvers = [Block::<8>::task(), Block::<9>::task()].map(Solver::new);
        thread::scope(|scope| {
            for solver in &mut solvers {
                // Nearly every board follows from those with one tile.
                let firsts = block::walled(Bitboard(0)).with_each_new_tile();
                scope.spawn(move || firsts.for_each(|board| _ = solver.swipes(board)));
            }
        });
        Self(solvers)
    }

    fn chance(&self, twin: u8, after: Bitboard) -> Option<f32> {
        self.0[usize::from(twin - 8)].recall(after)
    }

    /// The risk of an upright board, as the late network counts it.
    pub fn risk(&self, after: Bitboard) -> Option<f32> {
        let twin = block::twin(after)?;
        Some(1.0 - block::worth(twin, self.chance(twin, after)?))
    }

    pub fn exact_risk(&self, after: Bitboard) -> Option<f32> {
        Some(1.0 - self.chance(block::twin(after)?, after)?)
    }

    /// Whether the last tile of the block has its twin.
    pub fn is_done(after: Bitboard) -> bool {
        let powers = after.powers();
        let last = powers[block::BLOCK[5]];
        last >= 8 && block::HOMES.iter().any(|&cell| powers[cell] == last)
    }

    /// Each swipe that leaves the block still, with its risk. None once the game is won or lost.
    fn swipes<const TILE: u8>(&self, board: Bitboard) -> Option<Vec<(Bitboard, f32)>> {
        let mut swipes = Vec::with_capacity(4);
        for (_, after) in Slider::shared().moves(board) {
            if Block::<TILE>::holds(after) {
                swipes.extend(self.chance(TILE, after).map(|chance| (after, 1.0 - chance)));
            } else if Block::<TILE>::beyond(after) == 0.0 {
                return None;
            }
        }
        swipes.iter().any(|it| it.1 < 1.0).then_some(swipes)
    }

    /// Teaches every swipe of each move in many games, which the solver and its pupil play by turns. The
    /// pupil must meet the boards that its own mistakes lead to.
    pub fn distil<const TILE: u8>(&self, seed: u64, moves: usize) -> Layers<WIDE, 1> {
        let (mut dice, features) = (Dice(seed), Block::<TILE>::FEATURES);
        let (mut descent, mut layers) = Descent::new(features, 1e-5, &mut dice);
        layers.first[Block::<TILE>::FIRST_LINE..].fill([0.0; WIDE]);
        let mut games = Vec::from_iter((0..GAMES_AT_ONCE).map(|_| start(&mut dice)));
        let mut is_met = vec![false; features];
        for batch in 0..moves / BATCH {
            let boards = &mut games[batch * BATCH % GAMES_AT_ONCE..][..BATCH];
            // All the lookups first, so that their cache misses overlap.
            let lessons = Vec::from_iter(boards.iter().map(|&board| self.swipes::<TILE>(board)));
            for (board, swipes) in boards.iter_mut().zip(lessons) {
                // Early restarts spread the games over the whole way.
                let goes_on = batch > 2000 || dice.below(200) > 0;
                *board = match swipes.filter(|_| goes_on) {
                    Some(swipes) => {
                        let choices = teach::<TILE>(&swipes, &layers, &mut descent, &mut is_met);
                        choices[dice.below(2) as usize].with_new_tile(&mut dice)
                    }
                    None => start(&mut dice),
                };
            }
            let rate = FIRST_RATE * (1.0 - (batch * BATCH) as f32 / moves as f32);
            let met = (0..features).filter(|&at| std::mem::take(&mut is_met[at]));
            descent.step(&mut layers, rate, met);
        }
        layers
    }
}

/// Returns the board after the best swipe, and after the pupil's.
fn teach<const TILE: u8>(
    swipes: &[(Bitboard, f32)],
    layers: &Layers<WIDE, 1>,
    descent: &mut Descent<WIDE, 1>,
    is_met: &mut [bool],
) -> [Bitboard; 2] {
    let (best, least) = swipes.iter().fold(swipes[0], |a, &b| if b.1 < a.1 { b } else { a });
    // A rare disaster would otherwise drown the small differences that decide most swipes.
    let largest_error = 0.15 * least + 0.033;
    let mut own = (best, f32::INFINITY);
    for &(after, risk) in swipes {
        let features = Block::<TILE>::features(after);
        let activity = layers.run(&features);
        let guess = squash(activity.log_odds[0]);
        if guess < own.1 {
            own = (after, guess);
        }
        let error = (guess - risk).clamp(-largest_error, largest_error);
        descent.blame(layers, &features, &activity, &[error / (guess + 0.002).sqrt()]);
        features.iter().for_each(|feature| is_met[feature] = true);
    }
    [best, own.0]
}
