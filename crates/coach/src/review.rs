//! A whole game: the verdict on each move, and where it was lost.

use dobbar_engine::{Board, Game, Rules};
use serde::{Deserialize, Serialize};

use crate::{
    Coach, Error,
    judge::{Grade, Judged},
    proof::RISK_SWIPES,
};

/// Goes up whenever a review would come out differently, so that kept ones are made again.
pub const VERSION: u32 = 3;

/// What was given away, as a share of what random swipes give away, and the accuracy for it. The
/// marks are about where imitators fall who usually end at 2048, at 256 and by random swipes, so that
/// each step of skill is as easy to see as the next.
const ACCURACY_SCALE: [(f32, f32); 5] =
    [(0.0, 100.0), (0.08, 84.0), (0.4, 36.0), (0.7, 12.0), (2.0, 0.0)];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// None for a board that is beyond the coach.
    pub moves: Vec<Option<Judged>>,
    /// The best chance on the last board.
    pub last_chance: f32,
    pub is_over: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// At the move with this index: the costliest mistake that was never made good.
    LostAt(usize),
    /// No one move did it, but small losses add up to much of the fall.
    Slips,
    Luck,
    Unfinished,
}

impl Review {
    /// The best swipe's, on the board after this many moves.
    pub fn chance_after(&self, moves: usize) -> f32 {
        let best =
            |next: &Option<Judged>| next.as_ref().map_or(0.0, |it| it.played.chance + it.loss);
        self.moves.get(moves).map_or(self.last_chance, best)
    }

    /// With each move's index.
    pub fn judged(&self) -> impl DoubleEndedIterator<Item = (usize, &Judged)> {
        self.moves.iter().enumerate().filter_map(|(at, judged)| Some((at, judged.as_ref()?)))
    }

    /// Up to 100, for a game with no fault.
    pub fn accuracy(&self) -> f32 {
        let [regret, stakes] =
            [0, 1].map(|at| self.judged().map(|it| it.1.regret[at]).sum::<f32>());
        let share = regret / stakes.max(f32::MIN_POSITIVE);
        let mut spans = ACCURACY_SCALE.into_iter().zip(&ACCURACY_SCALE[1..]);
        spans.find(|(_, (to, _))| share < *to).map_or(0.0, |((from, high), (to, low))| {
            high - (high - low) * (share - from) / (to - from)
        })
    }

    /// Blunders too.
    pub fn mistakes(&self) -> impl Iterator<Item = (usize, &Judged)> {
        self.judged().filter(|it| it.1.played.grade >= Grade::Mistake)
    }

    pub fn ending(&self) -> Ending {
        if !self.is_over {
            return Ending::Unfinished;
        }
        let goal = self.judged().next_back().map(|it| it.1.goal);
        let led_to_the_end = |at: usize| self.moves.len() - at <= 1 + usize::from(RISK_SWIPES);
        // Going back from the end: a loss was made good if four fifths of it later came back.
        let (mut peak, mut lasting) = (0.0, Vec::new());
        for (at, judged) in self.judged().rev() {
            let stayed =
                Some(judged.goal) == goal && judged.played.chance + 0.8 * judged.loss >= peak;
            if stayed || (judged.is_reckless && led_to_the_end(at)) {
                lasting.push((at, judged));
            }
            if Some(judged.goal) == goal {
                peak = self.chance_after(at).max(peak);
            }
        }
        let mistakes = lasting.iter().filter(|it| it.1.played.grade >= Grade::Mistake);
        match mistakes.max_by(|a, b| a.1.loss.total_cmp(&b.1.loss)) {
            Some(&(at, _)) => Ending::LostAt(at),
            _ if lasting.iter().map(|it| it.1.loss).sum::<f32>() > peak / 3.0 => Ending::Slips,
            _ => Ending::Luck,
        }
    }
}

impl Coach {
    /// Tells `progress` how many moves are done before each one.
    pub fn review(
        &mut self,
        game: &Game,
        mut progress: impl FnMut(usize),
    ) -> Result<Review, Error> {
        if game.rules() != Rules::CLASSIC {
            return Err(Error::NotClassic);
        }
        let mut moves = Vec::new();
        for (board, played) in game.positions() {
            progress(moves.len());
            moves.push(self.judge(&board, played)?);
        }
        Ok(Review { moves, last_chance: self.best_chance(game.board())?, is_over: game.is_over() })
    }

    pub fn best_chance(&mut self, board: &Board) -> Result<f32, Error> {
        Ok(self.verdict(board)?.and_then(|it| Some(it.choices.first()?.chance)).unwrap_or(0.0))
    }
}
