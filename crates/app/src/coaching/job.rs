//! What a shell gives its coach to do. Jobs and answers can travel as JSON, to reach a worker.

use chrono::NaiveDate;
use dobbar_coach::{
    Coach, Effort, Error, Hint,
    chance::Aim,
    judge::{Choice, Judged},
    puzzle::{Outcome, Puzzle, book},
    review::Survey,
};
use dobbar_engine::{Board, Swipe};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum CoachJob {
    Move(Board),
    /// Gives choices where chances are known, and otherwise a hint.
    Advise(Board, Aim),
    Analyse(Board, Aim),
    Survey {
        moves: Vec<(Board, Swipe)>,
        last: Board,
    },
    Judge(Vec<(Board, Swipe)>, Aim),
    FindMissed(Vec<(Board, Swipe)>),
    DailyPuzzle(NaiveDate),
    /// By its length, and its number among those.
    FurtherPuzzle(u8, usize),
    PuzzleOn(Board),
    /// With no swipe, the coach makes the right one.
    SwipeInPuzzle(Puzzle, Option<Swipe>),
}

#[derive(Serialize, Deserialize)]
pub enum Judgement {
    Hint(Hint),
    Choices(Vec<Choice>),
    BeyondCoach,
    Survey(Survey),
    Moves(Vec<Judged>),
    Puzzles(Vec<Puzzle>),
    Swiped(Swipe, Outcome),
}

pub type CoachAnswer = Result<Judgement, String>;

impl CoachJob {
    pub fn run(&self, coach: &mut Coach) -> Result<Judgement, Error> {
        Ok(match self {
            Self::Move(board) => Judgement::Hint(coach.hint(board, Effort::Quick)?),
            Self::Advise(board, aim) => match coach.choices(board, *aim)? {
                Some(choices) => Judgement::Choices(choices),
                None => Judgement::Hint(coach.hint(board, Effort::Deep)?),
            },
            Self::Analyse(board, aim) => {
                coach.analyse(board, *aim)?.map_or(Judgement::BeyondCoach, Judgement::Choices)
            }
            Self::Survey { moves, last } => Judgement::Survey(Survey::new(moves, last)?),
            Self::FindMissed(moves) => Judgement::Puzzles(Puzzle::missed_in(moves)),
            Self::DailyPuzzle(date) => Judgement::Puzzles(Vec::from_iter(book::daily(*date))),
            Self::FurtherPuzzle(swipes, number) => {
                Judgement::Puzzles(Vec::from_iter(book::more(*swipes, *number)))
            }
            Self::PuzzleOn(board) => {
                Judgement::Puzzles(Vec::from_iter(Puzzle::short_one_on(board)))
            }
            Self::SwipeInPuzzle(puzzle, swipe) => {
                let swipe = swipe.or_else(|| puzzle.answer()).unwrap_or(Swipe::Left);
                Judgement::Swiped(swipe, puzzle.swipe(swipe))
            }
            Self::Judge(moves, aim) => {
                let judged = moves.iter().map(|(board, played)| coach.judge(board, *played, *aim));
                Judgement::Moves(judged.collect::<Result<_, _>>()?)
            }
        })
    }
}
