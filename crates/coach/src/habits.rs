//! The rule book's four tips, counted over a whole classic game. This needs no search and no network.

use dobbar_engine::{Board, Game};
use serde::{Deserialize, Serialize};

use crate::shape::{CORNERS, Line, neighbours};

/// Before this tile, a board is too empty for any habit to matter.
const FIRST_COUNTED: u64 = 64;

/// In the order in which they are best learned.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Habit {
    /// Of all boards, those with the top tile in a corner.
    Corner,
    /// Of those, the ones where a line from that corner is full and in order.
    Row,
    /// Of all boards, those where the second largest tile touches the largest.
    Beside,
    /// Of the times that the top tile left its corner, those when the next swipe put it back.
    Return,
}

/// For each habit, how often it was kept, and how often it could have been.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Habits([(u32, u32); 4]);

impl Habit {
    pub const ALL: [Self; 4] = [Self::Corner, Self::Row, Self::Beside, Self::Return];

    /// The command line prints these, so they never change.
    pub fn name(self) -> &'static str {
        ["corner", "row", "beside", "return"][self as usize]
    }

    /// A little under what imitators manage who usually make 2048.
    pub fn aim(self) -> f32 {
        [0.85, 0.8, 0.8, 0.5][self as usize]
    }
}

/// The lines from a corner that holds the top tile.
fn corner_of(board: &Board) -> Option<[Line; 2]> {
    CORNERS.into_iter().find(|[[corner, ..], _]| board.cells()[*corner] == board.top())
}

impl Habits {
    /// It looks at the board after each move, with its new tile.
    pub fn of(game: &Game) -> Self {
        let (mut habits, mut was_cornered) = (Self::default(), [false; 2]);
        let positions = game.positions();
        let boards = positions.iter().map(|it| &it.0).chain([game.board()]).skip(1);
        for board in boards.filter(|board| board.top() >= FIRST_COUNTED) {
            let (cells, corner) = (board.cells(), corner_of(board));
            habits.count(Habit::Corner, corner.is_some());
            if let Some(lines) = corner {
                let is_kept = |line: Line| {
                    cells[line[3]] > 0 && line.is_sorted_by(|&a, &b| cells[a] >= cells[b])
                };
                habits.count(Habit::Row, lines.into_iter().any(is_kept));
            }
            let top = (0..16).max_by_key(|&cell| cells[cell]).unwrap_or(0);
            let second = (0..16).filter(|&cell| cell != top).map(|cell| cells[cell]).max();
            habits.count(Habit::Beside, neighbours(top).any(|cell| Some(cells[cell]) == second));
            if was_cornered == [true, false] {
                habits.count(Habit::Return, corner.is_some());
            }
            was_cornered = [was_cornered[1], corner.is_some()];
        }
        habits
    }

    fn count(&mut self, habit: Habit, is_kept: bool) {
        let (kept, chances) = &mut self.0[habit as usize];
        (*kept, *chances) = (*kept + u32::from(is_kept), *chances + 1);
    }

    /// How often it was kept, and how often it could have been.
    pub fn counts(&self, habit: Habit) -> (u32, u32) {
        self.0[habit as usize]
    }

    /// None if the game gave no occasion for it.
    pub fn share(&self, habit: Habit) -> Option<f32> {
        let (kept, chances) = self.counts(habit);
        (chances > 0).then(|| kept as f32 / chances as f32)
    }

    /// The first that falls short of its aim, since each rests on those before it.
    pub fn to_practise(&self) -> Option<Habit> {
        Habit::ALL.into_iter().find(|&it| self.share(it).is_some_and(|share| share < it.aim()))
    }

    /// The last that meets its aim, on enough occasions to be more than luck.
    pub fn to_praise(&self) -> Option<Habit> {
        let is_kept = |&it: &Habit| self.counts(it).0 >= 5 && self.share(it) >= Some(it.aim());
        Habit::ALL.into_iter().rfind(is_kept)
    }
}

impl std::iter::Sum for Habits {
    fn sum<Games: Iterator<Item = Self>>(games: Games) -> Self {
        let add = |a: Self, b: Self| {
            Self(std::array::from_fn(|at| (a.0[at].0 + b.0[at].0, a.0[at].1 + b.0[at].1)))
        };
        games.fold(Self::default(), add)
    }
}
