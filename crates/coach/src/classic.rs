//! Expectimax over the network's values, deepened until the effort is spent.

use dobbar_engine::Swipe;

use crate::{
    Effort, Error,
    bitboard::{Bitboard, Slider},
    downgrade::to_familiar,
    endgame::Endgame,
    network::Network,
};

const TABLE_BITS: u32 = 17;
const DEEPEST: u8 = 12;

/// A search stops deepening once it has judged this many positions. One more depth costs several
/// times all those before it, so the mean is well above these.
const QUICK_POSITIONS: u32 = 500;
const DEEP_POSITIONS: u32 = 8_000;

/// A swipe is searched further only while it is worth this share of the best: at the root, where
/// every value is shown, and below it.
const CONTENDER_AT_ROOT: f32 = 0.95;
const CONTENDER_BELOW: f32 = 0.98;

#[derive(Clone, Copy, Default)]
struct Entry {
    board: Bitboard,
    value: f32,
    /// Entries of earlier searches are ignored, so an answer never depends on what came before.
    search: u16,
    depth: u8,
}

pub struct Search {
    network: &'static Network,
    slider: &'static Slider,
    table: Vec<Entry>,
    search: u16,
    positions: u32,
    endgame: Endgame,
}

impl Search {
    pub fn new() -> Result<Self, Error> {
        let (network, table) = (Network::shared()?, vec![Entry::default(); 1 << TABLE_BITS]);
        Ok(Self {
            network,
            endgame: Endgame::new(network),
            slider: Slider::shared(),
            table,
            search: 0,
            positions: 0,
        })
    }

    /// The moves expected after each legal swipe.
    pub fn values(&mut self, board: Bitboard, effort: Effort) -> Vec<(Swipe, f32)> {
        self.endgame.values(board).unwrap_or_else(|| self.deepen(to_familiar(board), effort))
    }

    fn deepen(&mut self, board: Bitboard, effort: Effort) -> Vec<(Swipe, f32)> {
        let enough = if effort == Effort::Quick { QUICK_POSITIONS } else { DEEP_POSITIONS };
        self.search = self.search.checked_add(1).unwrap_or_else(|| {
            self.table.fill(Entry::default());
            1
        });
        self.positions = 0;
        let unjudged = |(swipe, after)| (swipe, after, f32::INFINITY);
        let mut options: Vec<_> = self.slider.moves(board).map(unjudged).collect();
        let mut cutoff = 0.0;
        for depth in 1..=DEEPEST {
            for (_, after, value) in options.iter_mut().filter(|option| option.2 >= cutoff) {
                *value = self.after_swipe(*after, depth);
            }
            cutoff = options.iter().map(|option| option.2).fold(0.0, f32::max) * CONTENDER_AT_ROOT;
            let contenders = options.iter().filter(|option| option.2 >= cutoff).count();
            if self.positions >= enough || (contenders <= 1 && depth >= 2) {
                break;
            }
        }
        options.into_iter().map(|(swipe, _, value)| (swipe, value)).collect()
    }

    /// The mean over every new tile. The rare 4 is followed one move less far.
    fn after_swipe(&mut self, board: Bitboard, depth: u8) -> f32 {
        let slot = (board.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - TABLE_BITS)) as usize;
        let known = self.table[slot];
        if known.search == self.search && known.board == board && known.depth >= depth {
            return known.value;
        }
        let value = if depth == 0 {
            self.positions += 1;
            self.network.value(board)
        } else {
            board.mean_over_new_tiles(|next, is_rare| {
                self.before_swipe(next, depth.saturating_sub(1 + u8::from(is_rare)))
            })
        };
        self.table[slot] = Entry { board, value, search: self.search, depth };
        value
    }

    /// The best swipe's value, or 0 if the game is over. Only swipes that look nearly as good as
    /// the best at a glance are searched further.
    fn before_swipe(&mut self, board: Bitboard, depth: u8) -> f32 {
        let slides = self.slider.slides(board);
        let glances = slides.map(|after| match after == board {
            true => -1.0,
            false => 1.0 + self.after_swipe(after, 0),
        });
        let best = glances.into_iter().fold(0.0, f32::max);
        if depth == 0 {
            return best;
        }
        let cutoff = best * CONTENDER_BELOW;
        let contenders = slides.into_iter().zip(glances).filter(|&(_, glance)| glance >= cutoff);
        contenders.map(|(after, _)| 1.0 + self.after_swipe(after, depth)).fold(0.0, f32::max)
    }
}
