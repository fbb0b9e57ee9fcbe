//! Expectimax over a network's values, deepened until the effort is spent.

use dobbar_engine::{Swipe, VariantArray};

use crate::bitboard::Bitboard;

const TABLE_BITS: u32 = 17;
/// A short search uses only the start of the table, which then stays in the processor's cache.
const SLOTS_PER_POSITION: u32 = 8;
const DEEPEST: u8 = 12;

/// What a search needs to know. A value is that of a swipe and the board after it, and a lost
/// game's is 0.
pub trait Guide {
    /// The lowest bit of each cell that is on the board.
    const CELLS: u64;
    /// At 0, a swipe that looks bad at a glance is not searched at all.
    const FIRST_DEPTH: u8 = 1;

    fn slides(&self, board: Bitboard) -> [Bitboard; 4];
    /// The board, turned the way that is quickest to judge.
    fn turned(&self, after: Bitboard) -> Bitboard;
    /// Whether it is no use to look past this board.
    fn is_settled(&self, after: Bitboard) -> bool;
    /// The network's own value.
    fn glance(&self, after: Bitboard) -> f32;
    /// The value, from the mean value of the next swipe.
    fn backed_up(&self, after: Bitboard, next: f32) -> f32;
    /// A swipe is searched further only while it is worth this much, beside the best.
    fn contending(&self, best: f32, is_root: bool) -> f32;
}

#[derive(Clone, Copy, Default)]
struct Entry {
    board: Bitboard,
    value: f32,
    /// Entries of earlier searches are ignored, so an answer never depends on what came before.
    search: u16,
    depth: u8,
}

#[derive(Default)]
pub struct Search {
    table: Vec<Entry>,
    search: u16,
    positions: u32,
    bits_in_use: u32,
}

impl Search {
    /// The value of each legal swipe. It stops deepening once it has judged `enough` positions.
    pub fn values<G: Guide>(
        &mut self,
        guide: &G,
        board: Bitboard,
        enough: u32,
    ) -> Vec<(Swipe, f32)> {
        self.search = self.search.wrapping_add(1);
        if self.search <= 1 {
            (self.table, self.search) = (vec![Entry::default(); 1 << TABLE_BITS], 1);
        }
        self.positions = 0;
        self.bits_in_use = (enough * SLOTS_PER_POSITION).ilog2().min(TABLE_BITS - 1) + 1;
        let swipes = Swipe::VARIANTS.iter().zip(guide.slides(board)).filter(|it| it.1 != board);
        let mut options = Vec::from_iter(
            swipes.map(|(&swipe, after)| (swipe, guide.turned(after), f32::INFINITY)),
        );
        let mut cutoff = 0.0;
        for depth in G::FIRST_DEPTH..=DEEPEST {
            for (_, after, value) in options.iter_mut().filter(|option| option.2 >= cutoff) {
                *value = self.after_swipe(guide, *after, depth);
            }
            cutoff =
                guide.contending(options.iter().map(|option| option.2).fold(0.0, f32::max), true);
            let contenders = options.iter().filter(|option| option.2 >= cutoff).count();
            if self.positions >= enough || (contenders <= 1 && depth >= 2 * G::FIRST_DEPTH) {
                break;
            }
        }
        options.into_iter().map(|(swipe, _, value)| (swipe, value)).collect()
    }

    /// The mean over every new tile. The rare 4 is followed one move less far.
    fn after_swipe<G: Guide>(&mut self, guide: &G, board: Bitboard, depth: u8) -> f32 {
        let slot =
            (board.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.bits_in_use)) as usize;
        let known = self.table[slot];
        if known.search == self.search && known.board == board && known.depth >= depth {
            return known.value;
        }
        let value = if depth == 0 || guide.is_settled(board) {
            self.positions += 1;
            guide.glance(board)
        } else {
            let next = board.mean_over_new_tiles_in(G::CELLS, |next, is_rare| {
                self.before_swipe(guide, next, depth.saturating_sub(1 + u8::from(is_rare)))
            });
            guide.backed_up(board, next)
        };
        self.table[slot] = Entry { board, value, search: self.search, depth };
        value
    }

    /// The best swipe's value. Only swipes that look nearly as good as the best at a glance are
    /// searched further.
    fn before_swipe(&mut self, guide: &impl Guide, board: Bitboard, depth: u8) -> f32 {
        let slides = guide.slides(board);
        let glances = slides.map(|after| match after == board {
            true => f32::NEG_INFINITY,
            false => self.after_swipe(guide, after, 0),
        });
        let best = glances.into_iter().fold(0.0, f32::max);
        if depth == 0 {
            return best;
        }
        let cutoff = guide.contending(best, false);
        let contenders = slides.into_iter().zip(glances).filter(|&(_, glance)| glance >= cutoff);
        contenders.map(|(after, _)| self.after_swipe(guide, after, depth)).fold(0.0, f32::max)
    }
}
