//! Why one swipe was worse than another. Each reason is a fact about the two boards that they leave.

use serde::{Deserialize, Serialize};

use crate::{
    bitboard::Bitboard,
    proof::{Prover, RISK_SWIPES, risk},
    shape::{
        buried, cell_of, corner_of, count, forced_risk, has_twins, home_row, is_locked, joins,
        joins_ready, neighbours, roughness, steps_from_corner,
    },
};

/// A danger is named only if the worse swipe makes it this much likelier.
pub const WORTH_A_WARNING: f32 = 0.08;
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
    /// The better swipe leaves the top tile nearer a corner.
    AwayFromTheCorner { cell: usize },
    /// After the better swipe, the next can make more joins.
    FewerJoins,
    /// After the better swipe, tiles that touch are nearer in size.
    MixedSizes,
    /// None of the others holds, and only the network tells the two apart.
    HarderBoard,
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
            Self::AwayFromTheCorner { .. } => "away-from-the-corner",
            Self::FewerJoins => "fewer-joins",
            Self::MixedSizes => "mixed-sizes",
            Self::HarderBoard => "harder-board",
        }
    }

    /// The weightiest reason that holds. A board that `is_exact` has its tiles' true sizes, and
    /// `missed_goal` is how soon only the better swipe is proved to double its top tile.
    pub fn find(
        before: Bitboard,
        worse: Bitboard,
        better: Bitboard,
        is_exact: bool,
        missed_goal: Option<u8>,
    ) -> Self {
        let boards = Boards { before, worse, better, is_exact, missed_goal };
        let tests = [
            Boards::risked_the_end,
            Boards::corner,
            Boards::forced_swipe,
            Boards::missed_goal,
            Boards::unlocked_row,
            Boards::split_twins,
            Boards::broke_the_chain,
            Boards::buried_tile,
            Boards::missed_join,
            Boards::away_from_the_corner,
            Boards::missed_twins,
            Boards::crowded,
            Boards::fewer_joins,
            Boards::mixed_sizes,
        ];
        tests.into_iter().find_map(|test| test(&boards)).unwrap_or(Self::HarderBoard)
    }
}

struct Boards {
    before: Bitboard,
    worse: Bitboard,
    better: Bitboard,
    is_exact: bool,
    missed_goal: Option<u8>,
}

impl Boards {
    /// It names the fewest moves that hold nearly all of the risk.
    fn risked_the_end(&self) -> Option<Reason> {
        let [whole, instead] = [self.worse, self.better].map(|after| risk(after, RISK_SWIPES));
        let within = |swipes| (swipes + 1, risk(self.worse, swipes));
        let mut risks =
            (0..=RISK_SWIPES).filter(|_| whole - instead >= WORTH_A_WARNING).map(within);
        let (moves, risk) = risks.find(|it| it.1 >= whole - 0.02)?;
        Some(Reason::RiskedTheEnd { moves, risk })
    }

    fn missed_goal(&self) -> Option<Reason> {
        self.missed_goal.map(|swipes| Reason::MissedJoin { power: self.before.top() + 1, swipes })
    }

    fn away_from_the_corner(&self) -> Option<Reason> {
        let cell = cell_of(self.worse, self.worse.top())?;
        (steps_from_corner(self.better) < steps_from_corner(self.worse))
            .then_some(Reason::AwayFromTheCorner { cell })
    }

    fn fewer_joins(&self) -> Option<Reason> {
        (joins_ready(self.better) > joins_ready(self.worse)).then_some(Reason::FewerJoins)
    }

    fn mixed_sizes(&self) -> Option<Reason> {
        (roughness(self.better) < roughness(self.worse)).then_some(Reason::MixedSizes)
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
        let [[cell, ..], _] = corner_of(self.better).and(corner_of(self.worse))?;
        let risk = forced_risk(self.worse);
        (risk - forced_risk(self.better) >= WORTH_A_WARNING)
            .then_some(Reason::ForcedSwipe { cell, risk })
    }

    /// The worse swipe must not be sure of it even with a swipe more.
    fn missed_join(&self) -> Option<Reason> {
        let top = Some(self.before.top()).filter(|_| self.is_exact)?;
        (WORTH_A_JOIN.max(top.saturating_sub(4))..=top + 1).rev().find_map(|power| {
            let mut prover = Prover::new(self.before, power);
            let swipes =
                (1..=FURTHEST_JOIN).find(|swipes| prover.is_sure(self.better, swipes - 1))?;
            (!prover.is_sure(self.worse, swipes)).then_some(Reason::MissedJoin { power, swipes })
        })
    }

    fn unlocked_row(&self) -> Option<Reason> {
        let stays = [self.worse, self.better].map(corner_of) == [corner_of(self.before); 2];
        let row = home_row(self.before).filter(|_| stays)?;
        (is_locked(self.better, row) && !is_locked(self.worse, row))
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
