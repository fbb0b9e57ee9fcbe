//! One try at a level.

use dobbar_coach::{
    bitboard::{Bitboard, Slider},
    dice::Dice,
};
use dobbar_engine::Swipe;
use serde::{Deserialize, Serialize};

use crate::task::Task;

const LUCKY_DRAWS: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum State {
    Open,
    Won {
        stars: u8,
    },
    LeftTheCorner,
    /// The new tile leaves no swipe that keeps the corner, or none at all.
    Stuck,
    OutOfSwipes,
}

/// The first swipe that gave up a sure win.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Slip {
    pub board: Bitboard,
    pub played: Swipe,
    pub better: Swipe,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub task: Task,
    pub board: Bitboard,
    pub made: u8,
    pub state: State,
    /// The swipe that is sure to win soonest.
    pub guide: Option<Swipe>,
    pub slip: Option<Slip>,
}

impl Attempt {
    pub fn new(task: Task) -> Self {
        Self { task, board: task.start, made: 0, state: State::Open, guide: None, slip: None }
            .guided()
    }

    fn guided(self) -> Self {
        let Self { task, board, made, .. } = self;
        // It looks no further ahead than the par, which is as far as a level is known to be quick to search.
        let mut lasts = made + 1..=task.most_swipes().min(made + task.par);
        Self { guide: lasts.find_map(|last| task.sure_swipes(board, made, last).pop()), ..self }
    }

    /// None if the attempt is over, or the swipe moves nothing.
    pub fn swipe(self, played: Swipe, dice: &mut Dice) -> Option<Self> {
        let (task, made) = (self.task, self.made + 1);
        let mut moves = Slider::shared().moves(self.board).filter(|_| self.state == State::Open);
        let (_, after) = moves.find(|it| it.0 == played)?;
        let slip = self.slip.or_else(|| {
            let sure = task.sure_swipes(self.board, self.made, task.par);
            let better = self.guide.filter(|_| !sure.contains(&played))?;
            Some(Slip { board: self.board, played, better })
        });
        let ended = |board, state| Some(Self { board, made, state, guide: None, slip, task });
        if task.has_left_the_corner(after) {
            return ended(after, State::LeftTheCorner);
        }
        if task.is_met(after, made) {
            return ended(after, State::Won { stars: 3 - made.saturating_sub(task.par).min(2) });
        }
        let forcing = after.with_each_new_tile().find(|&it| task.is_stuck(it));
        let tile = match forcing {
            Some(board) if task.is_spiteful => board,
            // The earlier stages have not taught the forced swipe, so they spare the player one if they can.
            _ => (0..LUCKY_DRAWS)
                .map(|_| after.with_new_tile(dice))
                .find(|&it| !task.is_stuck(it))
                .or(forcing)?,
        };
        match tile {
            board if task.is_stuck(board) => ended(board, State::Stuck),
            board if made >= task.most_swipes() => ended(board, State::OutOfSwipes),
            board => ended(board, State::Open).map(Self::guided),
        }
    }
}
