//! How the training of each network goes.

use dobbar_coach::{
    bitboard::Bitboard,
    dice::Dice,
    survival::{
        Field,
        late::{Late, WALL},
        small::{self, Small},
    },
};

use crate::teacher::Teacher;

pub trait Plan {
    type Field: Field;

    /// The horizon starts near, where learning is easy, and moves out to the field's own.
    const FIRST_HORIZON: f32;
    const HORIZON_PER_MILLION: f32;
    /// How many games in a hundred start from shortly before an earlier loss.
    const CLOSE_CALLS_PERCENT: u32;

    /// Risks below this are told apart less finely.
    const SMALL_RISK: f32;

    /// The risk of an upright board that a teacher plays, and that the network need not learn.
    fn taught(&self, _: Bitboard) -> Option<f32> {
        None
    }

    /// Of the upright boards after each swipe. None where the network must take over.
    fn teachers_swipe(&self, _: impl Iterator<Item = Bitboard>) -> Option<Bitboard> {
        None
    }

    /// A board for the other games to start from, waiting for its new tile.
    fn start(dice: &mut Dice) -> Bitboard;
}

impl Plan for Small {
    type Field = Self;

    const FIRST_HORIZON: f32 = 100.0;
    const HORIZON_PER_MILLION: f32 = 50.0;
    const CLOSE_CALLS_PERCENT: u32 = 20;
    const SMALL_RISK: f32 = 0.01;

    fn start(dice: &mut Dice) -> Bitboard {
        Bitboard(1 << (4 * small::CELLS[dice.below(9) as usize]))
    }
}

impl Plan for &Teacher {
    type Field = Late;

    const FIRST_HORIZON: f32 = 60.0;
    const HORIZON_PER_MILLION: f32 = 30.0;
    const CLOSE_CALLS_PERCENT: u32 = 40;
    const SMALL_RISK: f32 = 0.003;

    fn taught(&self, board: Bitboard) -> Option<f32> {
        self.risk(board)
    }

    fn teachers_swipe(&self, boards: impl Iterator<Item = Bitboard>) -> Option<Bitboard> {
        let (mut best, mut least) = (None, 0.5);
        for board in boards {
            if Teacher::is_done(board) {
                return None;
            }
            if let Some(risk) = self.exact_risk(board).filter(|&risk| risk < least) {
                (best, least) = (Some(board), risk);
            }
        }
        best
    }

    fn start(dice: &mut Dice) -> Bitboard {
        // The cells that the walls lie along, largest first: every order in the block, and then the snake.
        const PATHS: [[usize; 8]; 6] = [
            [0, 1, 2, 4, 5, 6, 8, 9],
            [0, 1, 4, 2, 5, 6, 8, 9],
            [0, 1, 4, 5, 2, 6, 8, 9],
            [0, 4, 1, 2, 5, 6, 3, 8],
            [0, 4, 1, 5, 2, 6, 8, 9],
            [0, 1, 2, 3, 7, 6, 5, 4],
        ];
        const WALLS: [usize; 20] = [3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5, 6, 6, 6, 6];
        let (walls, mut sizes) = (WALLS[dice.below(20) as usize], [9, 10, 11, 12, 13, 14]);
        dice.shuffle(&mut sizes);
        let mut tiles = sizes[..walls].to_vec();
        // The first half of the way to the next wall is the easier one.
        tiles.extend((dice.below(3) == 0).then_some(WALL - 1));
        tiles.sort_by(|a, b| b.cmp(a));
        let (mut powers, path) = ([0; 16], PATHS[dice.below(32) as usize % PATHS.len()]);
        let path = if path[3] == 3 && dice.below(2) == 0 { PATHS[0] } else { path };
        path.iter().zip(&tiles).for_each(|(&cell, &power)| powers[cell] = power);
        // Now and then a wall is out of its place, so that the network learns to bring it back.
        match dice.below(if walls <= 4 { 8 } else { 24 }) {
            0 => powers.swap(path[dice.below(3) as usize], dice.below(12) as usize),
            1..3 => powers.swap(path[tiles.len() - 1], 2 + dice.below(10) as usize),
            _ => {}
        }
        Bitboard::from_powers(powers)
    }
}
