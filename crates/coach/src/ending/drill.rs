//! Playing an ending out, with each swipe graded against the exact chance.

use dobbar_engine::{Board, Rules, Swipe};
use serde::{Deserialize, Serialize};

use super::Ending;
use crate::{
    Coach, Error,
    bitboard::{Bitboard, Slider},
    dice::Dice,
    judge::Grade,
    shape::count,
};

/// A board code on each line, just as an ending's last wall has come to its place.
const STARTS: &str = include_str!("../../endings.txt");

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    Open,
    Made,
    /// No swipe that keeps the walls still can make the twin any more.
    Lost,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Graded {
    pub swipe: Swipe,
    pub chance: f32,
    pub grade: Grade,
    pub best: Swipe,
    pub best_chance: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Drill {
    pub ending: Ending,
    pub board: Bitboard,
    /// With perfect play from here.
    pub chance: f32,
    /// The product of each swipe's share of the best swipe's chance. Luck does not touch it.
    pub kept: f32,
    pub state: State,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    MovesNothing,
    MovesAWall,
}

impl Ending {
    pub fn starts(self) -> Vec<Bitboard> {
        let boards = STARTS.lines().filter_map(|code| Board::read(Rules::CLASSIC, code).ok());
        boards.filter_map(|it| Bitboard::of(&it)).filter(|&it| self.fits(it)).collect()
    }
}

impl Coach {
    /// The starts come round again after the last.
    pub fn begin_drill(&mut self, ending: Ending, number: usize) -> Option<Drill> {
        let starts = ending.starts();
        let board = *starts.get(number % starts.len().max(1))?;
        let chance = self.solve(&board.board())?.most();
        Some(Drill { ending, board, chance, kept: 1.0, state: State::Open })
    }

    pub fn swipe_in_drill(
        &mut self,
        drill: Drill,
        swipe: Swipe,
        dice: &mut Dice,
    ) -> Result<Result<(Drill, Graded), Refusal>, Error> {
        let Drill { ending, board, kept, state, .. } = drill;
        let moved = Slider::shared().moves(board).find(|it| it.0 == swipe && state == State::Open);
        let Some(((_, after), solution)) = moved.zip(self.solve(&board.board())) else {
            return Ok(Err(Refusal::MovesNothing));
        };
        if ending.walls().iter().any(|&cell| after.powers()[cell] != board.powers()[cell]) {
            return Ok(Err(Refusal::MovesAWall));
        }
        let Some(graded) = crate::judge::in_drill(&board.board(), &solution, swipe)? else {
            return Ok(Err(Refusal::MovesNothing));
        };
        let is_made = count(after, ending.twin()) > 1 && graded.chance > 0.0;
        let board = after.with_new_tile(dice);
        let (chance, state) = match self.solve(&board.board()) {
            _ if is_made => (1.0, State::Made),
            Some(next) => (next.most(), State::Open),
            None => (0.0, State::Lost),
        };
        let kept = kept * solution.chance(swipe).unwrap_or(0.0) / solution.most();
        Ok(Ok((Drill { ending, board, chance, kept, state }, graded)))
    }
}
