//! Grades each move of a classic game by the share of the expected points that it gave away.

use dobbar_engine::{Board, Game, Record, Rules, Swipe};

use crate::{Coach, Effort, Error, Hint};

/// The effort of the hints that moves are judged by.
pub const EFFORT: Effort = Effort::Quick;

/// Below this a loss is within the search's own noise.
const NOISE: f32 = 0.0002;

/// Accuracy falls on a log scale of the mean loss: from near 100 at the first of these to 0 at the
/// second, about 15 points for each doubling. docs/coach.md shows where known players land.
const SLIGHT: f64 = 0.002;
const RUINOUS: f64 = 0.15;

/// Each grade begins at about five times the loss of the one before.
const GRADES: [(f32, Grade); 4] = [
    (0.1, Grade::Blunder),
    (0.02, Grade::Mistake),
    (0.004, Grade::Inaccuracy),
    (NOISE, Grade::Good),
];

const TURNING_POINTS: usize = 4;
/// Errors closer together than this are one episode, and only its worst is shown.
const EPISODE_MOVES: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Judged {
    pub board: Board,
    pub played: Swipe,
    pub best: Swipe,
    /// The points expected from here with the best swipe.
    pub outlook: f32,
    /// From 0 to 1.
    pub loss: f32,
    forced: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Review(pub Vec<Judged>);

impl Judged {
    /// None if the swipe is not a move on this board.
    pub fn new(board: Board, played: Swipe, hint: &Hint) -> Option<Self> {
        let &(_, value) = hint.0.iter().find(|(swipe, _)| *swipe == played)?;
        let (&(best, outlook), loss) = (hint.0.first()?, 1.0 - hint.share(value));
        Some(Self { board, played, best, outlook, loss, forced: hint.0.len() == 1 })
    }

    pub fn grade(&self) -> Grade {
        GRADES
            .into_iter()
            .find(|&(least, _)| self.loss >= least)
            .map_or(Grade::Best, |(_, grade)| grade)
    }
}

impl Review {
    /// From 0 to 100, over the moves that were a choice.
    pub fn accuracy(&self) -> f64 {
        let losses =
            self.0.iter().filter(|judged| !judged.forced).map(|judged| f64::from(judged.loss));
        let mean = losses.clone().sum::<f64>() / losses.count().max(1) as f64;
        100.0 * (1.0 - (mean / SLIGHT).ln_1p() / (RUINOUS / SLIGHT).ln_1p()).max(0.0)
    }

    /// The few moves that gave away the most points, by their index, in order of play.
    pub fn turning_points(&self) -> Vec<usize> {
        let cost = |&at: &usize| self.0[at].loss * self.0[at].outlook;
        let mut errors =
            Vec::from_iter((0..self.0.len()).filter(|&at| self.0[at].grade() > Grade::Good));
        errors.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
        let mut points: Vec<usize> = Vec::new();
        for at in errors {
            if points.len() < TURNING_POINTS
                && points.iter().all(|p| p.abs_diff(at) >= EPISODE_MOVES)
            {
                points.push(at);
            }
        }
        points.sort_unstable();
        points
    }
}

impl Coach {
    /// Tells `progress` how many moves are done before each one.
    pub fn review(
        &mut self,
        record: &Record,
        mut progress: impl FnMut(usize),
    ) -> Result<Review, Error> {
        if record.rules != Rules::CLASSIC {
            return Err(Error::NotClassic);
        }
        let (mut game, mut moves) = (Game::new(record.rules, record.deal), Vec::new());
        for &played in &record.moves {
            progress(moves.len());
            let hint = self.hint(game.board(), EFFORT)?;
            moves.extend(Judged::new(game.board().clone(), played, &hint));
            game.play(played);
        }
        Ok(Review(moves))
    }
}
