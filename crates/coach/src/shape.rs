//! Plain facts about how a board's tiles lie.

use crate::{
    bitboard::{Bitboard, Slider},
    proof::Prover,
};

pub type Line = [usize; 4];

/// Each corner, with the row and the column that start from it.
pub const CORNERS: [[Line; 2]; 4] = [
    [[0, 1, 2, 3], [0, 4, 8, 12]],
    [[3, 2, 1, 0], [3, 7, 11, 15]],
    [[12, 13, 14, 15], [12, 8, 4, 0]],
    [[15, 14, 13, 12], [15, 11, 7, 3]],
];

/// The lines from a corner that holds the top tile.
pub fn corner_of(board: Bitboard) -> Option<[Line; 2]> {
    let (powers, top) = (board.powers(), board.top());
    CORNERS.into_iter().find(|[[corner, ..], _]| powers[*corner] == top)
}

/// Of those two, the one that holds more.
pub fn home_row(board: Bitboard) -> Option<Line> {
    let weight = |line: &Line| line.map(|cell| 1u32 << board.powers()[cell]).iter().sum::<u32>();
    corner_of(board)?.into_iter().max_by_key(weight)
}

/// No swipe along the line moves any of it.
pub fn is_locked(board: Bitboard, line: Line) -> bool {
    let powers = line.map(|cell| board.powers()[cell]);
    !powers.contains(&0) && powers.windows(2).all(|pair| pair[0] != pair[1])
}

/// The chance that the new tile leaves only swipes that pull the top tile from its corner.
pub fn forced_risk(after: Bitboard) -> f32 {
    if corner_of(after).is_none() {
        return 0.0;
    }
    after.mean_over_new_tiles(|board, _| {
        let mut moves = Slider::shared().moves(board).peekable();
        f32::from(moves.peek().is_some() && moves.all(|(_, next)| corner_of(next).is_none()))
    })
}

/// How many of a cell's two coordinates are off the edges: 0 in a corner, and 2 in the middle.
pub fn steps_from_corner(board: Bitboard) -> usize {
    let steps =
        |cell: usize| [cell / 4, cell % 4].into_iter().filter(|it| matches!(it, 1 | 2)).count();
    (0..16).filter(|&cell| board.powers()[cell] == board.top()).map(steps).min().unwrap_or(0)
}

pub fn cell_of(board: Bitboard, wanted: u8) -> Option<usize> {
    board.powers().into_iter().position(|power| power == wanted)
}

pub fn count(board: Bitboard, wanted: u8) -> usize {
    board.powers().into_iter().filter(|&power| power == wanted).count()
}

/// Whether tiles of this power joined on the way from one board to the other.
pub fn joins(before: Bitboard, after: Bitboard, power: u8) -> bool {
    Prover::new(before, power + 1).is_met(after)
}

pub fn has_twins(board: Bitboard, power: u8) -> bool {
    Slider::shared().moves(board).any(|(_, after)| joins(board, after, power))
}

/// The most joins that the next swipe could make.
pub fn joins_ready(board: Bitboard) -> u32 {
    let free = |board: Bitboard| board.empties().count_ones();
    Slider::shared().slides(board).map(free).into_iter().max().unwrap_or(0) - free(board)
}

pub fn neighbours(cell: usize) -> impl Iterator<Item = usize> {
    (0..16usize)
        .filter(move |other| (other / 4).abs_diff(cell / 4) + (other % 4).abs_diff(cell % 4) == 1)
}

/// The cells whose every neighbour is at least four times as large.
pub fn buried(board: Bitboard) -> Vec<usize> {
    let powers = board.powers();
    let is_buried = |&cell: &usize| {
        powers[cell] > 0 && neighbours(cell).all(|next| powers[next] >= powers[cell] + 2)
    };
    (0..16).filter(is_buried).collect()
}

/// The differences in power between tiles that touch, added up.
pub fn roughness(board: Bitboard) -> u32 {
    let powers = board.powers();
    let pairs =
        (0..16).flat_map(|cell| neighbours(cell).map(move |next| (powers[cell], powers[next])));
    pairs.filter(|&(a, b)| a > b && b > 0).map(|(a, b)| u32::from(a - b)).sum()
}
