//! What a shell gives its coach to do. Jobs and answers travel as JSON, to reach a browser's worker.

use chrono::NaiveDate;
use dobbar_coach::{
    Coach, Effort, Error, Hint,
    bitboard::Bitboard,
    dice::Dice,
    ending::{
        Ending,
        drill::{Drill, Graded, Refusal},
    },
    judge::{Judged, Verdict},
    puzzle::{Outcome, Puzzle, book},
};
use dobbar_course::{
    attempt::Attempt,
    task::Task,
    teacher::{self, Prompt},
};
use dobbar_engine::{Board, Swipe};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub trait Job: Into<CoachJob> {
    type Answer: DeserializeOwned;
}

/// Each row is a job, with what it is given, the type of its answer, and how the coach does it.
macro_rules! jobs {
    ($coach:ident; $($(#[$doc:meta])* $job:ident($($field:ident: $type:ty),*) -> $answer:ty $how:block)*) => {
        $($(#[$doc])*
        #[derive(Serialize, Deserialize)]
        pub struct $job($(pub $type),*);

        impl Job for $job {
            type Answer = $answer;
        }

        impl From<$job> for CoachJob {
            fn from(job: $job) -> Self {
                Self::$job(job)
            }
        })*

        #[derive(Serialize, Deserialize)]
        pub enum CoachJob {
            $($job($job),)*
        }

        impl CoachJob {
            pub fn run(&self, $coach: &mut Coach) -> Result<String, Error> {
                let json = match self {
                    $(Self::$job($job($($field),*)) => serde_json::to_string::<$answer>(&$how),)*
                };
                // These answers are plain structs, which always serialize.
                Ok(json.unwrap_or_default())
            }
        }
    };
}

#[derive(Serialize, Deserialize)]
pub enum Advice {
    Verdict(Verdict),
    /// For a game in which chances are not known.
    Hint(Hint),
}

jobs! {
    coach;
    QuickHint(board: Board) -> Hint { coach.hint(board, Effort::Quick)? }
    Advise(board: Board) -> Advice {
        match coach.verdict(board)? {
            Some(verdict) => Advice::Verdict(verdict),
            None => Advice::Hint(coach.hint(board, Effort::Deep)?),
        }
    }
    /// None for a board that is beyond the coach.
    JudgeBoards(boards: Vec<Board>) -> Vec<Option<Verdict>> {
        boards.iter().map(|board| coach.verdict(board)).collect::<Result<_, _>>()?
    }
    JudgeMoves(moves: Vec<(Board, Swipe)>) -> Vec<Option<Judged>> {
        moves.iter().map(|(board, played)| coach.judge(board, *played)).collect::<Result<_, _>>()?
    }
    FindChance(board: Board) -> f32 { coach.best_chance(board)? }
    BeginLevel(task: Task) -> Attempt { Attempt::new(*task) }
    SwipeInLevel(attempt: Attempt, swipe: Swipe, luck: u64) -> Option<Attempt> {
        attempt.swipe(*swipe, &mut Dice(*luck))
    }
    BeginDrill(ending: Ending, number: usize) -> Option<Drill> { coach.begin_drill(*ending, *number) }
    SwipeInDrill(drill: Drill, swipe: Swipe, luck: u64) -> Result<(Drill, Graded), Refusal> {
        coach.swipe_in_drill(*drill, *swipe, &mut Dice(*luck))?
    }
    Teach(board: Board) -> Option<Prompt> { Bitboard::of(board).and_then(teacher::prompt) }
    FindMissed(moves: Vec<(Board, Swipe)>) -> Vec<Puzzle> { Puzzle::missed_in(moves) }
    FindPuzzle(source: Source) -> Option<Puzzle> {
        match source {
            Source::Day(date) => book::daily(*date),
            Source::Level { swipes, number } => book::more(*swipes, *number),
            Source::Own(board) => Puzzle::short_one_on(board),
        }
    }
    /// With no swipe, the coach makes the right one.
    SwipeInPuzzle(puzzle: Puzzle, swipe: Option<Swipe>) -> (Swipe, Outcome) {
        let swipe = swipe.or_else(|| puzzle.answer()).unwrap_or(Swipe::Left);
        (swipe, puzzle.swipe(swipe))
    }
}

/// Where a puzzle comes from.
#[derive(Clone, Serialize, Deserialize)]
pub enum Source {
    Day(NaiveDate),
    /// By its length, and its number among those.
    Level {
        swipes: u8,
        number: usize,
    },
    Own(Board),
}
