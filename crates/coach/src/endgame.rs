//! The last steps to 32768, solved exactly. With one each of 128 to 16384 held in place, eight
//! cells are left in which to make another 128. The network has never had so little room.

use dobbar_engine::Swipe;

use crate::{
    bitboard::{Bitboard, Slider},
    downgrade::{LAST_LEARNED, to_familiar},
    network::Network,
};

/// 128. A free cell holds one of the powers below it.
const GOAL: u8 = 7;
const FREE_CELLS: usize = 8;

/// Below this many moves expected, the big tiles are better moved than held.
const WORTH_HOLDING: f32 = 500.0;

/// Values are remembered in quarters of a move, plus one so that 0 is "not yet known".
const PARTS: f32 = 4.0;

pub struct Endgame {
    network: &'static Network,
    slider: &'static Slider,
    /// The big tiles, and all the bits of their cells.
    held: u64,
    mask: u64,
    /// Each free cell's place in the word.
    shifts: Vec<usize>,
    /// They are exact, so keeping them from one move to the next changes no answer.
    known: Vec<u16>,
}

impl Endgame {
    pub fn new(network: &'static Network) -> Self {
        let slider = Slider::shared();
        Self { network, slider, held: 0, mask: 0, shifts: Vec::new(), known: Vec::new() }
    }

    /// The moves expected after each legal swipe. `None` if this is no such endgame.
    pub fn values(&mut self, board: Bitboard) -> Option<Vec<(Swipe, f32)>> {
        self.hold(board)?;
        let legal = self.slider.moves(board);
        let values: Vec<_> = legal.map(|(swipe, after)| (swipe, self.after_swipe(after))).collect();
        values.iter().any(|&(_, moves)| moves >= WORTH_HOLDING).then_some(values)
    }

    fn hold(&mut self, board: Bitboard) -> Option<()> {
        let powers = board.powers();
        if !(GOAL..=LAST_LEARNED).all(|power| powers.contains(&power)) {
            return None;
        }
        let free = (0..16).filter(|&cell| powers[cell] < GOAL).map(|cell| 4 * cell);
        let shifts = Some(Vec::from_iter(free)).filter(|shifts| shifts.len() == FREE_CELLS)?;
        let mask = !shifts.iter().map(|shift| 15 << shift).sum::<u64>();
        if self.held != board.0 & mask {
            (self.held, self.mask, self.shifts) = (board.0 & mask, mask, shifts);
            self.known = vec![0; usize::from(GOAL).pow(FREE_CELLS as u32)];
        }
        Some(())
    }

    fn after_swipe(&mut self, board: Bitboard) -> f32 {
        if board.0 & self.mask != self.held {
            return 0.0;
        }
        let mut index = 0;
        for shift in &self.shifts {
            let power = (board.0 >> shift & 15) as u8;
            if power == GOAL {
                return self.network.value(to_familiar(board));
            }
            index = index * usize::from(GOAL) + usize::from(power);
        }
        if self.known[index] == 0 {
            let mean = board.mean_over_new_tiles(|next, _| self.before_swipe(next));
            self.known[index] = (mean * PARTS + 1.5) as u16;
        }
        f32::from(self.known[index] - 1) / PARTS
    }

    fn before_swipe(&mut self, board: Bitboard) -> f32 {
        let legal = self.slider.slides(board).into_iter().filter(|&after| after != board);
        legal.map(|after| 1.0 + self.after_swipe(after)).fold(0.0, f32::max)
    }
}
