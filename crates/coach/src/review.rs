//! A whole game: its player's level, their chances move by move, and where it was lost.

use dobbar_engine::{Board, Game, Rules, Swipe};
use serde::{Deserialize, Serialize};

use crate::{
    Coach, Error,
    chance::{
        Aim, Level,
        network::Network,
        outlook::{Outlook, Outlooks},
    },
    downgrade::to_learned,
    judge::{Grade, Judged},
};

/// Goes up whenever a review would come out differently, so that kept ones are made again.
pub const VERSION: u32 = 1;

/// The least-squares line through the imitators' games: their level, from the power of two by which they
/// gave away less than random swipes do, and from the total that they reached.
const LEVEL_AT_ZERO: f32 = 2.64;
const LEVEL_PER_CARE: f32 = 0.23;
const LEVEL_PER_TOTAL: f32 = 0.72;

/// What was given away, as a share of what random swipes give away, and the accuracy for it. The
/// marks are about where imitators fall who usually end at 4096, 1024 and 256, so that each step of
/// skill is as easy to see as the next.
const ACCURACY_SCALE: [(f32, f32); 5] =
    [(0.0, 100.0), (0.1, 81.0), (0.25, 58.0), (0.7, 28.0), (1.0, 0.0)];

/// The first look at a game, which takes a few milliseconds and needs no search.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    /// The goal is the tile after the largest that the game made.
    pub aim: Aim,
    /// Before each move, and after the last.
    pub chances: Vec<f32>,
    pub is_over: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub survey: Survey,
    pub moves: Vec<Judged>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// At the move with this index: the costliest mistake that was never made good.
    LostAt(usize),
    /// No one move did it, but small losses add up to most of the fall.
    Slips,
    Luck,
    Unfinished,
}

impl Survey {
    pub fn new(moves: &[(Board, Swipe)], last: &Board) -> Result<Self, Error> {
        if last.rules() != Rules::CLASSIC {
            return Err(Error::NotClassic);
        }
        let network = Network::shared()?;
        let boards = moves.iter().map(|(board, _)| board).chain([last]);
        let glance = |board| Some(Outlooks::at_a_glance(network, to_learned(board)?));
        let seen = Vec::from_iter(boards.map(glance));
        let (mut regret, mut stakes) = (0.0, 0.0);
        for (outlooks, (_, played)) in seen.iter().zip(moves) {
            let Some(outlooks) = outlooks else { continue };
            regret +=
                outlooks.most(Outlook::ease) - outlooks.of(*played).map_or(0.0, Outlook::ease);
            stakes += outlooks.stakes();
        }
        let care = Level::of_total((1024.0 * (stakes + 0.01) / (regret + 0.01)) as u64).0 - 10.0;
        let level = LEVEL_AT_ZERO
            + LEVEL_PER_CARE * care
            + LEVEL_PER_TOTAL * Level::of_total(last.total()).0;
        let aim = Aim { goal: last.top().max(1).ilog2() as u8 + 1, level: Level(level) };
        let chance = |it: &Outlooks| it.most(|outlook| it.chance(outlook, aim));
        let chances = seen.iter().map(|it| it.as_ref().map_or(0.0, chance)).collect();
        Ok(Self { aim, chances, is_over: last.is_over() })
    }
}

impl Review {
    /// After this many moves and their new tiles, with the best swipe next.
    pub fn chance_after(&self, moves: usize) -> f32 {
        let surveyed = || self.survey.chances.get(moves).copied().unwrap_or(0.0);
        self.moves.get(moves).map_or_else(surveyed, |next| next.chance + next.loss)
    }

    /// From 0 for random swipes to 100 for the coach's.
    pub fn accuracy(&self) -> f32 {
        let [regret, stakes] =
            [0, 1].map(|at| self.moves.iter().map(|it| it.regret[at]).sum::<f32>());
        let share = regret / stakes.max(f32::MIN_POSITIVE);
        let mut spans = ACCURACY_SCALE.into_iter().zip(&ACCURACY_SCALE[1..]);
        spans.find(|(_, (to, _))| share < *to).map_or(0.0, |((from, high), (to, low))| {
            high - (high - low) * (share - from) / (to - from)
        })
    }

    /// The indices of the mistakes and blunders.
    pub fn mistakes(&self) -> impl Iterator<Item = usize> {
        (0..self.moves.len()).filter(|&at| self.moves[at].grade() >= Grade::Mistake)
    }

    pub fn ending(&self) -> Ending {
        if !self.survey.is_over {
            return Ending::Unfinished;
        }
        // Going back from the end: a loss was made good if four fifths of it later came back.
        let (mut peak, mut lasting) = (0.0, Vec::new());
        for (at, judged) in self.moves.iter().enumerate().rev() {
            if judged.chance + 0.8 * judged.loss >= peak {
                lasting.push((at, judged));
            }
            peak = judged.chance.max(peak).max(self.chance_after(at));
        }
        let mistakes = lasting.iter().filter(|(_, judged)| judged.grade() >= Grade::Mistake);
        match mistakes.max_by(|a, b| a.1.loss.total_cmp(&b.1.loss)) {
            Some(&(at, _)) => Ending::LostAt(at),
            _ if lasting.iter().map(|(_, judged)| judged.loss).sum::<f32>() > peak / 2.0 => {
                Ending::Slips
            }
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
        let positions = game.positions();
        let (survey, mut moves) = (Survey::new(&positions, game.board())?, Vec::new());
        for (board, played) in &positions {
            progress(moves.len());
            moves.push(self.judge(board, *played, survey.aim)?);
        }
        Ok(Review { survey, moves })
    }
}
