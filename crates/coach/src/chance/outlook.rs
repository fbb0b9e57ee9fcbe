//! The network's chances, checked by a short search that sees every way of losing at once.

use dobbar_engine::Swipe;

use super::{
    Level,
    network::{LEVELS, Network, OUTPUTS},
};
use crate::{
    bitboard::{Bitboard, LARGEST, Slider},
    neural::squash,
};

/// With this few empty cells the search goes one new tile further.
const CROWDED: u32 = 1;
/// With more empty cells than this, a 4 is taken to do no more harm than a 2.
const ROOMY: u32 = 4;
/// A player does not always find the swipes that the search does. Fitted to rollouts, this takes
/// most off chances near two thirds, and nothing off a certainty.
const CAUTION: f32 = 0.25;

/// Each level's chance of doubling the top tile of the board before the swipe, once and then twice.
#[derive(Debug, Clone, Copy)]
pub struct Outlook([f32; OUTPUTS]);

impl Outlook {
    const LOST: Self = Self([0.0; OUTPUTS]);

    /// How well things stand for players of every level together. Some level is always at full
    /// stretch, so this tells swipes apart at any stage of a game.
    pub fn ease(&self) -> f32 {
        self.0.iter().sum::<f32>() / OUTPUTS as f32
    }

    fn combine(self, other: Self, how: impl Fn(f32, f32) -> f32) -> Self {
        Self(std::array::from_fn(|at| how(self.0[at], other.0[at])))
    }
}

/// Every legal swipe on one board, with its outlook.
pub struct Outlooks {
    network: &'static Network,
    top: u8,
    swipes: Vec<(Swipe, Outlook)>,
}

impl Outlooks {
    fn at_a_glance(network: &'static Network, board: Bitboard) -> Self {
        let mut outlooks = Self { network, top: board.top(), swipes: Vec::new() };
        let moves = Slider::shared().moves(board);
        outlooks.swipes = moves.map(|(swipe, after)| (swipe, outlooks.glance(after))).collect();
        outlooks
    }

    pub fn searched(network: &'static Network, board: Bitboard) -> Self {
        let mut outlooks = Self::at_a_glance(network, board);
        let depth = if board.empties().count_ones() <= CROWDED { 2 } else { 1 };
        for (at, (_, after)) in Slider::shared().moves(board).enumerate() {
            // The search supposes that the next swipes are the best, so alone it is too hopeful.
            let searched = outlooks.search(after, depth);
            let (_, outlook) = &mut outlooks.swipes[at];
            *outlook = outlook
                .combine(searched, |glance, searched| searched.min(glance.midpoint(searched)));
        }
        outlooks
    }

    /// Of doubling the top tile, for a player who usually does.
    pub fn chance(&self, outlook: &Outlook) -> f32 {
        let hope = Level::making(self.top + 1).pick(&outlook.0);
        hope - CAUTION * hope * hope * (1.0 - hope)
    }

    pub fn of(&self, wanted: Swipe) -> Option<&Outlook> {
        self.swipes.iter().find(|(swipe, _)| *swipe == wanted).map(|(_, outlook)| outlook)
    }

    fn most(&self, measure: impl Fn(&Outlook) -> f32) -> f32 {
        self.swipes.iter().map(|(_, outlook)| measure(outlook)).fold(0.0, f32::max)
    }

    /// The ease that a swipe at random would give away.
    pub fn stakes(&self) -> f32 {
        let sum: f32 = self.swipes.iter().map(|(_, outlook)| outlook.ease()).sum();
        self.most(Outlook::ease) - sum / self.swipes.len().max(1) as f32
    }

    fn glance(&self, after: Bitboard) -> Outlook {
        let top = after.top();
        if top == LARGEST {
            return Outlook([1.0; OUTPUTS]);
        }
        let (chances, made) =
            (self.network.log_odds(after).map(squash), usize::from(top - self.top));
        Outlook(std::array::from_fn(|at| {
            at.checked_sub(made * LEVELS).map_or(1.0, |at| chances[at])
        }))
    }

    fn search(&self, after: Bitboard, depth: u8) -> Outlook {
        if depth == 0 {
            return self.glance(after);
        }
        let empty = after.empties().count_ones();
        let (mut sum, four) = (Outlook::LOST, if empty > ROOMY { 0.0 } else { 0.1 });
        let odds = [1.0 - four, four].into_iter().cycle();
        for (board, odds) in after.with_each_new_tile().zip(odds).filter(|&(_, odds)| odds > 0.0) {
            let depth = if odds > 0.5 && empty <= ROOMY { depth - 1 } else { 0 };
            // A tile that has been made stays made, even if no move is left.
            let made = usize::from(board.top() - self.top) * LEVELS;
            let floor = Outlook(std::array::from_fn(|at| f32::from(at < made)));
            let replies = Slider::shared().moves(board).map(|(_, next)| self.search(next, depth));
            let best = replies.fold(floor, |best, reply| best.combine(reply, f32::max));
            sum = sum.combine(best, |sum, best| sum + best * odds / empty as f32);
        }
        sum
    }
}
