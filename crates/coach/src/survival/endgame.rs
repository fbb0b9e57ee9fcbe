//! How the late network and the block's two share a game.

use super::{
    Field, Survival,
    block::{self, Block},
    late::{self, Late},
};
use crate::{
    Error,
    bitboard::{Bitboard, EVERY_CELL, Slider},
    learned::Values,
    search::{Guide, Search},
    weights,
};

/// The late network is the less exact, so it may move the block only if it hopes for this much more.
const MARGIN: f32 = 0.05;

type Blocks = (&'static Survival<Block<8>>, &'static Survival<Block<9>>);

/// The late network, whose search ends wherever the block is full.
struct Endgame {
    late: &'static Survival<Late>,
    /// None where there are too few walls to fill it.
    blocks: Option<Blocks>,
}

impl Guide for Endgame {
    const CELLS: u64 = EVERY_CELL;

    #[inline]
    fn slides(&self, board: Bitboard) -> [Bitboard; 4] {
        self.late.slides(board)
    }

    fn turned(&self, after: Bitboard) -> Bitboard {
        Late::upright(after)
    }

    #[inline]
    fn is_settled(&self, after: Bitboard) -> bool {
        self.late.is_settled(after)
            || (self.blocks.is_some() && block::twin(Late::upright(after)).is_some())
    }

    #[inline]
    fn glance(&self, after: Bitboard) -> f32 {
        let after = Late::upright(after);
        match self.blocks.zip(block::twin(after)) {
            Some(((network, _), 8)) => block::worth(8, network.glance(block::walled(after))),
            Some(((_, network), twin)) => block::worth(twin, network.glance(block::walled(after))),
            None => self.late.glance_upright(after),
        }
    }

    #[inline]
    fn backed_up(&self, after: Bitboard, next: f32) -> f32 {
        self.late.backed_up(after, next)
    }

    #[inline]
    fn contending(&self, best: f32, is_root: bool) -> f32 {
        self.late.contending(best, is_root)
    }
}

/// A network that the solver taught. It has seen less of the boards that follow a bad swipe than
/// of that swipe itself, so a search goes only where the network itself would nearly go.
struct Taught<'a, const TILE: u8>(&'a Survival<Block<TILE>>);

impl<const TILE: u8> Guide for Taught<'_, TILE> {
    const CELLS: u64 = EVERY_CELL;
    const FIRST_DEPTH: u8 = 0;

    #[inline]
    fn slides(&self, board: Bitboard) -> [Bitboard; 4] {
        self.0.slides(board)
    }

    fn turned(&self, after: Bitboard) -> Bitboard {
        after
    }

    #[inline]
    fn is_settled(&self, after: Bitboard) -> bool {
        self.0.is_settled(after)
    }

    #[inline]
    fn glance(&self, after: Bitboard) -> f32 {
        self.0.glance(after)
    }

    #[inline]
    fn backed_up(&self, _: Bitboard, next: f32) -> f32 {
        next
    }

    #[inline]
    fn contending(&self, best: f32, _: bool) -> f32 {
        best - best * (1.0 - best) * 0.4
    }
}

impl Search {
    /// How safe each legal swipe is, on a board that the late network holds.
    pub(crate) fn endgame(&mut self, board: Bitboard, enough: u32) -> Result<Values, Error> {
        let blocks = match late::count_walls(board) {
            ..5 => None,
            _ => Some((weights::block_256()?, weights::block_512()?)),
        };
        let guide = Endgame { late: weights::late()?, blocks };
        let mut views = board.symmetries().into_iter().enumerate();
        let full = views.find_map(|(view, seen)| Some((view, block::twin(seen)?)));
        Ok(match blocks.zip(full) {
            Some(((network, _), (view, 8))) => self.in_block(network, &guide, board, view, enough),
            Some(((_, network), (view, _))) => self.in_block(network, &guide, board, view, enough),
            None => self.values(&guide, board, enough),
        })
    }

    fn in_block<const TILE: u8>(
        &mut self,
        network: &Survival<Block<TILE>>,
        guide: &Endgame,
        board: Bitboard,
        view: usize,
        enough: u32,
    ) -> Values {
        let walled = block::walled(board.symmetries()[view]);
        let after = |seen| Slider::shared().slides(walled)[seen as usize];
        let swipes = Vec::from_iter(board.swipes_in_view(view));
        let chances = self.values(&Taught(network), walled, enough / 2);
        let own = |seen| {
            let chance = chances.iter().find(|it| it.0 == seen).map_or(0.0, |it| it.1);
            Block::<TILE>::holds(after(seen)).then(|| chance / block::par(TILE))
        };
        let makes_twin = |seen| Block::<TILE>::beyond(after(seen)) == 0.0;
        let most = swipes.iter().filter_map(|it| own(it.1)).fold(0.0, f32::max);
        // A look at one new tile mostly shows that no swipe which leaves the block is worth a search.
        let mut values = self.values(guide, board, 1);
        let is_tempting = |(&(_, value), &(_, seen)): (&(_, f32), &(_, _))| {
            makes_twin(seen) || (own(seen).is_none() && value > most + MARGIN)
        };
        if values.iter().zip(&swipes).any(is_tempting) {
            values = self.values(guide, board, enough);
        }
        // The twin is taken at once, or the search would put off the joins that follow for ever.
        let twins = values.iter().zip(&swipes).filter(|(_, swipe)| makes_twin(swipe.1));
        let ceiling = twins.map(|(it, _)| it.1).reduce(f32::max).filter(|&it| it > 0.8 * most);
        for ((_, value), &(_, seen)) in values.iter_mut().zip(&swipes) {
            if !makes_twin(seen) {
                let leaving = if *value > most + MARGIN { *value } else { value.min(0.999 * most) };
                *value = own(seen).unwrap_or(leaving).min(0.999 * ceiling.unwrap_or(f32::INFINITY));
            }
        }
        values
    }
}
