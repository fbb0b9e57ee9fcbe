//! Why one swipe was worse than another. Each reason is a fact about the two boards that they leave.

use serde::{Deserialize, Serialize};

use crate::{
    bitboard::{Bitboard, Slider},
    proof::{Prover, risk},
};

/// Each corner, with the row and the column that start from it.
const CORNERS: [[[usize; 4]; 2]; 4] = [
    [[0, 1, 2, 3], [0, 4, 8, 12]],
    [[3, 2, 1, 0], [3, 7, 11, 15]],
    [[12, 13, 14, 15], [12, 8, 4, 0]],
    [[15, 14, 13, 12], [15, 11, 7, 3]],
];

/// A danger is named only if the worse swipe makes it this much likelier.
const WORTH_A_WARNING: f32 = 0.08;
const FURTHEST_END: u8 = 3;
const FURTHEST_JOIN: u8 = 3;
/// 16. Smaller tiles come and go too quickly to matter.
const WORTH_A_JOIN: u8 = 4;

/// A cell is on the board after the worse swipe, and holds the tile that the reason is about.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Reason {
    /// The game might end within this many moves, even with the best play from there on.
    RiskedTheEnd { moves: u8, risk: f32 },
    /// The top tile was in a corner, and the better swipe keeps it in one.
    LeftTheCorner { cell: usize },
    /// The better swipe puts the top tile in a corner.
    MissedTheCorner { cell: usize },
    /// The new tile may leave only swipes that pull the top tile from its corner.
    ForcedSwipe { cell: usize, risk: f32 },
    /// The better swipe makes sure of this power of two within so many swipes, itself included.
    MissedJoin { power: u8, swipes: u8 },
    /// The top tile's row can now slide away from the corner, and after the better swipe it cannot.
    UnlockedRow { cell: usize },
    /// Two equal tiles were in line and no longer are. The better swipe joins them, or keeps them so.
    SplitTwins { cell: usize },
    /// Every neighbour of a tile is now at least four times its size.
    BuriedTile { cell: usize },
    /// The two largest tiles are no longer side by side.
    BrokeTheChain { cell: usize },
    /// The better swipe brings two equal tiles into line, and this one leaves them apart.
    MissedTwins { cell: usize },
    /// Few cells are free, and the better swipe leaves at least two more.
    Crowded { free: u32, instead: u32 },
}

impl Reason {
    /// The command line prints these, so they never change.
    pub fn name(&self) -> &'static str {
        match self {
            Self::RiskedTheEnd { .. } => "risked-the-end",
            Self::LeftTheCorner { .. } => "left-the-corner",
            Self::MissedTheCorner { .. } => "missed-the-corner",
            Self::ForcedSwipe { .. } => "forced-swipe",
            Self::MissedJoin { .. } => "missed-join",
            Self::UnlockedRow { .. } => "unlocked-row",
            Self::SplitTwins { .. } => "split-twins",
            Self::BuriedTile { .. } => "buried-tile",
            Self::BrokeTheChain { .. } => "broke-the-chain",
            Self::MissedTwins { .. } => "missed-twins",
            Self::Crowded { .. } => "crowded",
        }
    }

    /// The weightiest reason that holds, if any does.
    pub fn find(before: Bitboard, worse: Bitboard, better: Bitboard) -> Option<Self> {
        let boards = Boards { before, worse, better };
        let tests = [
            Boards::risked_the_end,
            Boards::corner,
            Boards::forced_swipe,
            Boards::missed_join,
            Boards::unlocked_row,
            Boards::split_twins,
            Boards::buried_tile,
            Boards::broke_the_chain,
            Boards::missed_twins,
            Boards::crowded,
        ];
        tests.into_iter().find_map(|test| test(&boards))
    }
}

struct Boards {
    before: Bitboard,
    worse: Bitboard,
    better: Bitboard,
}

impl Boards {
    fn risked_the_end(&self) -> Option<Reason> {
        (0..=FURTHEST_END).find_map(|swipes| {
            let [risk, instead] = [self.worse, self.better].map(|after| risk(after, swipes));
            (risk - instead >= WORTH_A_WARNING)
                .then_some(Reason::RiskedTheEnd { moves: swipes + 1, risk })
        })
    }

    fn corner(&self) -> Option<Reason> {
        if corner_of(self.worse).is_some() || corner_of(self.better).is_none() {
            return None;
        }
        let cell = cell_of(self.worse, self.worse.top())?;
        match corner_of(self.before) {
            Some(_) if self.before.top() == self.worse.top() => {
                Some(Reason::LeftTheCorner { cell })
            }
            _ => {
                (self.better.top() == self.worse.top()).then_some(Reason::MissedTheCorner { cell })
            }
        }
    }

    fn forced_swipe(&self) -> Option<Reason> {
        let forced = |after: Bitboard| {
            after.mean_over_new_tiles(|board, _| {
                let mut moves = Slider::shared().moves(board).peekable();
                f32::from(
                    moves.peek().is_some() && moves.all(|(_, next)| corner_of(next).is_none()),
                )
            })
        };
        let [[cell, ..], _] = corner_of(self.better).and(corner_of(self.worse))?;
        let risk = forced(self.worse);
        (risk - forced(self.better) >= WORTH_A_WARNING)
            .then_some(Reason::ForcedSwipe { cell, risk })
    }

    /// The worse swipe must not be sure of it even with a swipe more.
    fn missed_join(&self) -> Option<Reason> {
        let top = self.before.top();
        (WORTH_A_JOIN.max(top.saturating_sub(4))..=top + 1).rev().find_map(|power| {
            let mut prover = Prover::new(self.before, power);
            let swipes =
                (1..=FURTHEST_JOIN).find(|swipes| prover.is_sure(self.better, swipes - 1))?;
            (!prover.is_sure(self.worse, swipes)).then_some(Reason::MissedJoin { power, swipes })
        })
    }

    fn unlocked_row(&self) -> Option<Reason> {
        let lines = corner_of(self.before)
            .filter(|&lines| [self.worse, self.better].map(corner_of) == [Some(lines); 2])?;
        let weight = |line: &[usize; 4]| {
            line.map(|cell| 1u32 << self.before.powers()[cell]).iter().sum::<u32>()
        };
        let row = lines.into_iter().max_by_key(weight)?;
        let is_locked = |board: Bitboard| {
            let powers = row.map(|cell| board.powers()[cell]);
            !powers.contains(&0) && powers.windows(2).all(|pair| pair[0] != pair[1])
        };
        (is_locked(self.better) && !is_locked(self.worse))
            .then_some(Reason::UnlockedRow { cell: row[0] })
    }

    /// Whether the worse swipe leaves just two of this power, out of line, and joins none.
    fn leaves_apart(&self, power: u8) -> bool {
        count(self.worse, power) == 2
            && !has_twins(self.worse, power)
            && !joins(self.before, self.worse, power)
    }

    fn split_twins(&self) -> Option<Reason> {
        (WORTH_A_JOIN - 1..=self.before.top()).rev().find_map(|power| {
            let were_twins = has_twins(self.before, power) && count(self.before, power) == 2;
            let are_kept = has_twins(self.better, power) || joins(self.before, self.better, power);
            let cell = cell_of(self.worse, power)?;
            (were_twins && self.leaves_apart(power) && are_kept)
                .then_some(Reason::SplitTwins { cell })
        })
    }

    fn buried_tile(&self) -> Option<Reason> {
        let [before, worse, better] = [self.before, self.worse, self.better].map(buried);
        let cell = worse.iter().find(|cell| !before.contains(cell)).or(worse.first())?;
        (worse.len() > better.len()).then_some(Reason::BuriedTile { cell: *cell })
    }

    fn broke_the_chain(&self) -> Option<Reason> {
        let top = self.worse.top();
        let second = self.worse.powers().into_iter().filter(|&power| power < top).max()?;
        let touch = |board: Bitboard| {
            let powers = board.powers();
            (0..16).any(|cell| {
                powers[cell] == top && neighbours(cell).any(|next| powers[next] == second)
            })
        };
        let is_broken = second >= WORTH_A_JOIN && touch(self.better) && !touch(self.worse);
        is_broken.then_some(Reason::BrokeTheChain { cell: cell_of(self.worse, second)? })
    }

    fn missed_twins(&self) -> Option<Reason> {
        (WORTH_A_JOIN..=self.before.top()).rev().find_map(|power| {
            let cell = cell_of(self.worse, power)?;
            (self.leaves_apart(power) && has_twins(self.better, power))
                .then_some(Reason::MissedTwins { cell })
        })
    }

    fn crowded(&self) -> Option<Reason> {
        let [free, instead] = [self.worse, self.better].map(|board| board.empties().count_ones());
        (free <= 3 && instead >= free + 2).then_some(Reason::Crowded { free, instead })
    }
}

/// The lines from a corner that holds the top tile.
fn corner_of(board: Bitboard) -> Option<[[usize; 4]; 2]> {
    CORNERS.into_iter().find(|[[corner, ..], _]| board.powers()[*corner] == board.top())
}

fn cell_of(board: Bitboard, wanted: u8) -> Option<usize> {
    board.powers().into_iter().position(|power| power == wanted)
}

fn count(board: Bitboard, wanted: u8) -> usize {
    board.powers().into_iter().filter(|&power| power == wanted).count()
}

/// Whether tiles of this power joined on the way from one board to the other.
fn joins(before: Bitboard, after: Bitboard, power: u8) -> bool {
    Prover::new(before, power + 1).is_met(after)
}

fn has_twins(board: Bitboard, power: u8) -> bool {
    Slider::shared().moves(board).any(|(_, after)| joins(board, after, power))
}

fn neighbours(cell: usize) -> impl Iterator<Item = usize> {
    (0..16usize)
        .filter(move |other| (other / 4).abs_diff(cell / 4) + (other % 4).abs_diff(cell % 4) == 1)
}

fn buried(board: Bitboard) -> Vec<usize> {
    let powers = board.powers();
    let is_buried = |&cell: &usize| {
        powers[cell] > 0 && neighbours(cell).all(|next| powers[next] >= powers[cell] + 2)
    };
    (0..16).filter(is_buried).collect()
}
