//! Neural networks that judge the risk of losing within the next few hundred moves.
//!
//! Their files begin `DOBS`. The body is deflated, and has every weight in order, as a whole
//! number of steps.

pub mod block;
pub(crate) mod endgame;
pub mod late;
pub mod small;

use std::marker::PhantomData;

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};

use crate::{
    bitboard::{Bitboard, Slider},
    neural::{Features, Layers, Rounded, squash},
    search::Guide,
    weights::{read_numbers, seal, unseal, write_numbers},
};

pub const WIDE: usize = 128;

const HEAD: &[u8] = b"DOBS\x01";
const STEPS_IN_UPPER_LAYERS: f32 = 4096.0;

/// The boards that one network is for.
pub trait Field {
    const FEATURES: usize;
    /// The facts before this one are not about lines of cells.
    const FIRST_LINE: usize;
    /// The lowest bit of each cell that is on the board.
    const CELLS: u64;
    /// For the first layer. It is nearly all of the file, and its errors of rounding cancel out.
    const STEPS_IN_ONE: f32 = 64.0;

    /// Whether the board is one of these. A game that goes on to another is out of danger.
    fn holds(board: Bitboard) -> bool;
    fn slides(slider: &Slider, board: Bitboard) -> [Bitboard; 4];
    /// The same board, turned the way that the network knows it.
    fn upright(board: Bitboard) -> Bitboard;
    /// Of an upright board.
    fn features(board: Bitboard) -> Features;
    /// A loss that is this many moves away counts about a third as much as one now. A network
    /// that always looks far cannot tell one swipe from the next.
    fn horizon(board: Bitboard) -> f32;
    /// The risk that an upright board is charged for trouble beyond the horizon.
    fn beyond(board: Bitboard) -> f32;
}

/// The risk of an upright board that is waiting for its new tile, by this network.
#[inline]
pub fn risk<F: Field>(after: Bitboard, log_odds: impl FnOnce(&Features) -> f32) -> f32 {
    match F::holds(after) {
        true => squash(log_odds(&F::features(after))),
        false => F::beyond(after),
    }
}

/// The risk of an upright board, from the mean risk one move later.
#[inline]
pub fn earlier<F: Field>(after: Bitboard, horizon: f32, later: f32) -> f32 {
    later + (F::beyond(after) - later) / horizon
}

/// The network as its file will hold it.
pub fn rounded<F: Field>(layers: &Layers<WIDE, 1>) -> Rounded<WIDE, 1> {
    Rounded::new(layers, F::STEPS_IN_ONE)
}

fn steps<F: Field>() -> [f32; 3] {
    [F::STEPS_IN_ONE, STEPS_IN_UPPER_LAYERS, STEPS_IN_UPPER_LAYERS]
}

pub fn pack<F: Field>(mut layers: Layers<WIDE, 1>) -> Vec<u8> {
    let mut body = Vec::new();
    for (part, steps) in layers.parts().into_iter().zip(steps::<F>()) {
        write_numbers(&mut body, part.iter().map(|weight| (weight * steps).round() as i16));
    }
    seal(HEAD, &compress_to_vec(&body, 9))
}

pub struct Survival<F> {
    network: Rounded<WIDE, 1>,
    slider: &'static Slider,
    field: PhantomData<F>,
}

impl<F: Field> Survival<F> {
    pub fn unpack(file: &[u8]) -> Option<Self> {
        let body =
            decompress_to_vec_with_limit(unseal(HEAD, file)?, 3 * WIDE * F::FEATURES).ok()?;
        let (mut layers, mut numbers) = (Layers::blank(F::FEATURES), read_numbers(&body));
        for (part, steps) in layers.parts().into_iter().zip(steps::<F>()) {
            for weight in part {
                *weight = f32::from(numbers.next()?) / steps;
            }
        }
        let network = rounded::<F>(&layers);
        let survival = Self { network, slider: Slider::shared(), field: PhantomData };
        numbers.next().is_none().then_some(survival)
    }

    #[inline]
    fn glance_upright(&self, after: Bitboard) -> f32 {
        1.0 - risk::<F>(after, |features| self.network.run(features)[0])
    }
}

/// A value is one less the risk.
impl<F: Field> Guide for Survival<F> {
    const CELLS: u64 = F::CELLS;

    #[inline]
    fn slides(&self, board: Bitboard) -> [Bitboard; 4] {
        F::slides(self.slider, board)
    }

    fn turned(&self, after: Bitboard) -> Bitboard {
        F::upright(after)
    }

    #[inline]
    fn is_settled(&self, after: Bitboard) -> bool {
        !F::holds(after)
    }

    #[inline]
    fn glance(&self, after: Bitboard) -> f32 {
        self.glance_upright(F::upright(after))
    }

    #[inline]
    fn backed_up(&self, after: Bitboard, next: f32) -> f32 {
        1.0 - earlier::<F>(F::upright(after), F::horizon(after), 1.0 - next)
    }

    /// The network errs least where it is nearly sure, either way.
    #[inline]
    fn contending(&self, best: f32, is_root: bool) -> f32 {
        best - best * (1.0 - best + 0.01) * if is_root { 0.5 } else { 0.15 }
    }
}
