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

pub trait Plan: Field {
    /// The horizon starts near, where learning is easy, and moves out to the field's own.
    const FIRST_HORIZON: f32;
    const HORIZON_PER_MILLION: f32;
    /// How many games in a hundred start from shortly before an earlier loss.
    const CLOSE_CALLS_PERCENT: u32;

    /// A board for the other games to start from, waiting for its new tile.
    fn start(dice: &mut Dice) -> Bitboard;
}

impl Plan for Small {
    const FIRST_HORIZON: f32 = 100.0;
    const HORIZON_PER_MILLION: f32 = 50.0;
    const CLOSE_CALLS_PERCENT: u32 = 20;

    fn start(dice: &mut Dice) -> Bitboard {
        Bitboard(1 << (4 * small::CELLS[dice.below(9) as usize]))
    }
}

impl Plan for Late {
    const FIRST_HORIZON: f32 = 60.0;
    const HORIZON_PER_MILLION: f32 = 15.0;
    const CLOSE_CALLS_PERCENT: u32 = 40;

    fn start(dice: &mut Dice) -> Bitboard {
        // The cells that the walls lie along, largest first.
        const SNAKE: [usize; 7] = [0, 1, 2, 3, 7, 6, 5];
        const OTHERS: [[usize; 7]; 3] =
            [[0, 1, 2, 3, 4, 5, 6], [0, 1, 2, 6, 5, 4, 8], [0, 1, 2, 4, 5, 6, 7]];
        let (walls, mut sizes) =
            ([4, 4, 4, 4, 5, 5, 5, 5, 6, 6][dice.below(10) as usize], [9, 10, 11, 12, 13, 14]);
        dice.shuffle(&mut sizes);
        let mut tiles = sizes[..walls].to_vec();
        // The first half of the way to the next wall is the easier one.
        tiles.extend((dice.below(3) == 0).then_some(WALL - 1));
        tiles.sort_by(|a, b| b.cmp(a));
        let (mut powers, path) = ([0; 16], OTHERS.get(dice.below(40) as usize).unwrap_or(&SNAKE));
        path.iter().zip(tiles).for_each(|(&cell, power)| powers[cell] = power);
        // Now and then a wall is out of its place, so that the network learns to bring it back.
        match dice.below(20) {
            0 => powers.swap(path[dice.below(4) as usize], dice.below(12) as usize),
            1..4 => powers.swap(path[walls - 1], 4 + dice.below(8) as usize),
            _ => {}
        }
        Bitboard::from_powers(powers)
    }
}
