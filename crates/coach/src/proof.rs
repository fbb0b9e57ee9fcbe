//! What is certain about a position, found by trying every 2 and every 4 in every empty cell.

use std::collections::HashMap;

use crate::bitboard::{Bitboard, Slider};

/// Proves whether one more tile of some size can be forced.
pub struct Prover {
    goal: u8,
    /// The goal is met when the tiles of its size and over add up to more than this.
    before: u32,
    known: HashMap<(Bitboard, u8), bool>,
    most_known: usize,
}

fn sum_from(board: Bitboard, least: u8) -> u32 {
    board.powers().into_iter().filter(|&power| power >= least.max(1)).map(|power| 1 << power).sum()
}

impl Prover {
    pub fn new(board: Bitboard, goal: u8) -> Self {
        Self { goal, before: sum_from(board, goal), known: HashMap::new(), most_known: usize::MAX }
    }

    /// Once it has searched this many positions it gives up, and its "no" then proves nothing.
    pub fn within(self, positions: usize) -> Self {
        Self { most_known: positions, ..self }
    }

    pub fn has_given_up(&self) -> bool {
        self.known.len() >= self.most_known
    }

    pub fn is_met(&self, board: Bitboard) -> bool {
        sum_from(board, self.goal) > self.before
    }

    /// Whether some swipe from here makes sure of the goal within this many.
    pub fn can_force(&mut self, board: Bitboard, swipes: u8) -> bool {
        swipes > 0
            && Slider::shared().moves(board).any(|(_, after)| self.is_sure(after, swipes - 1))
    }

    /// The same, for a board that is waiting for its new tile.
    pub fn is_sure(&mut self, after: Bitboard, swipes: u8) -> bool {
        if self.is_met(after) {
            return true;
        }
        if swipes == 0 || self.has_given_up() || !self.has_enough(after, swipes) {
            return false;
        }
        if let Some(&is_sure) = self.known.get(&(after, swipes)) {
            return is_sure;
        }
        let is_sure = after.with_each_new_tile().all(|board| self.can_force(board, swipes));
        self.known.insert((after, swipes), is_sure);
        is_sure
    }

    /// A swipe doubles a tile at most once, so only those within reach of the goal can go into it.
    fn has_enough(&self, after: Bitboard, swipes: u8) -> bool {
        let least = self.goal.saturating_sub(swipes);
        // The new tiles may all be 2s.
        let new = if least <= 1 { 2 * u32::from(swipes) } else { 0 };
        sum_from(after, least) + new >= self.before + (1 << self.goal)
    }
}

/// A verdict looks this many swipes past the one that it judges.
pub const RISK_SWIPES: u8 = 4;

/// The chance that the game ends within this many more swipes, however well they are chosen.
pub fn risk(after: Bitboard, swipes: u8) -> f32 {
    risk_unless(after, swipes, &|_| false)
}

/// The same within [`RISK_SWIPES`], and before a tile of this power is made.
pub fn risk_before(after: Bitboard, goal: u8) -> f32 {
    let is_in_reach = after.total() + 4 * u32::from(RISK_SWIPES) >= 1 << goal;
    risk_unless(after, RISK_SWIPES, &|board| is_in_reach && board.top() >= goal)
}

fn risk_unless(after: Bitboard, swipes: u8, is_done: &impl Fn(Bitboard) -> bool) -> f32 {
    if after.empties().count_ones() > u32::from(swipes) + 1 || is_done(after) {
        return 0.0;
    }
    after.mean_over_new_tiles(|board, _| {
        // The roomiest is likeliest to have no risk, which spares looking at the others.
        let mut slides = Slider::shared().slides(board);
        slides.sort_unstable_by_key(|next| next.empties().count_zeros());
        let mut least = 1.0f32;
        for next in slides.into_iter().filter(|&next| next != board) {
            least =
                least.min(swipes.checked_sub(1).map_or(0.0, |it| risk_unless(next, it, is_done)));
            if least == 0.0 {
                break;
            }
        }
        least
    })
}
