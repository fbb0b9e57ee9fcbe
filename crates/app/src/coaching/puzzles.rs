//! Playing a puzzle: the day's, one at the player's level, or one from their own games.

use chrono::NaiveDate;
use dobbar_coach::{
    bitboard::Bitboard,
    puzzle::{Outcome, Puzzle, book},
};
use dobbar_engine::{Board, Rules, Swipe};
use dobbar_player::to_view::{self, TileStyler};
use dobbar_protocol::{
    self as wire, AskTraining, Cause, Frame, Handles, PuzzleAct, PuzzleState, RequestError,
    Responder,
};

use super::{CoachJob, Judgement, view};
use crate::{App, Ticket, ticket::Next};

pub(super) enum Exercise {
    Puzzle(Attempt),
    Mistake(Board),
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Day(NaiveDate),
    Level,
    Own,
}

pub(super) struct Attempt {
    source: Source,
    puzzle: Puzzle,
    /// The board as it stands, with the swipes that are left.
    now: Puzzle,
    state: PuzzleState,
    /// No swipe has been wrong, and none has been shown.
    is_unaided: bool,
    /// It has been solved or missed once, and nothing more counts for the level.
    is_counted: bool,
}

impl Attempt {
    fn to_view(&self, frame: Option<Frame>) -> wire::Exercise {
        let board = || TileStyler::sample(Rules::CLASSIC).board(&self.now.board.board());
        wire::Exercise::Puzzle(wire::Puzzle {
            date: if let Source::Day(date) = self.source {
                Some(to_view::date(date))
            } else {
                None
            },
            goal: view::tile(self.puzzle.goal),
            swipes: self.puzzle.swipes,
            made: self.puzzle.swipes - self.now.swipes,
            frame: frame.unwrap_or_else(|| Frame { board: board(), ..Frame::default() }),
            state: self.state,
        })
    }

    fn make(&mut self, swipe: Swipe, outcome: Outcome) -> Option<Frame> {
        self.state = match outcome {
            Outcome::NothingMoves => return None,
            Outcome::Solved => PuzzleState::Solved { unaided: self.is_unaided },
            Outcome::Right(..) => PuzzleState::Open,
            Outcome::Spoiled(..) => PuzzleState::Spoiled,
            Outcome::OutOfSwipes => PuzzleState::OutOfSwipes,
        };
        self.is_unaided &= matches!(outcome, Outcome::Solved | Outcome::Right(..));
        let mut board = self.now.board.board();
        let mut frame = to_view::slide(&board, swipe);
        board.slide(swipe);
        frame.motion.as_mut()?.appeared = outcome.tile().and_then(|tile| board.put(tile));
        frame.board = TileStyler::sample(Rules::CLASSIC).board(&board);
        self.now = Puzzle { board: Bitboard::of(&board)?, swipes: self.now.swipes - 1, ..self.now };
        Some(frame)
    }
}

impl Handles<AskTraining> for App {
    fn handle(&mut self, _: AskTraining, responder: Responder<AskTraining>) {
        let (training, today) = (&self.player.training, self.moment.today());
        let (due, later): (Vec<_>, Vec<_>) =
            training.own().into_iter().map(|(_, own)| own.due).partition(|&due| due <= today);
        let training = wire::Training {
            todays_swipes: book::swipes_on(today),
            has_solved_todays: training.has_solved(today),
            level_swipes: training.next().0,
            solved: training.solved(),
            own_due: due.len(),
            next_own: later.first().copied().map(to_view::date),
        };
        self.reply(responder, Ok(training));
    }
}

impl Handles<PuzzleAct> for App {
    fn handle(&mut self, act: PuzzleAct, responder: Responder<PuzzleAct>) {
        let (next, today): (Next<wire::Exercise>, _) = (responder.into(), self.moment.today());
        match act {
            PuzzleAct::OpenDaily(date) => match date.map_or(Ok(today), to_view::read_date) {
                Ok(date) if date <= today => {
                    self.open_puzzle(Source::Day(date), CoachJob::DailyPuzzle(date), next)
                }
                other => next.call(self, Err(other.err().unwrap_or(Cause::FutureDate.into()))),
            },
            PuzzleAct::OpenMore => {
                let (swipes, number) = self.player.training.next();
                self.open_puzzle(Source::Level, CoachJob::FurtherPuzzle(swipes, number), next);
            }
            PuzzleAct::OpenOwn => self.open_own(next),
            PuzzleAct::Answered(is_right) => {
                if let Some(Exercise::Mistake(board)) = self.coaching.exercise.take() {
                    self.player.training.finish_own(&board, is_right, today);
                    self.commit_soon();
                }
                self.open_own(next);
            }
            PuzzleAct::Swipe(swipe) => self.swipe_in_puzzle(Some(swipe), next),
            PuzzleAct::ShowMe => self.swipe_in_puzzle(None, next),
            PuzzleAct::StartAgain => {
                let restarted = self.attempt().map(|attempt| {
                    (attempt.now, attempt.state) = (attempt.puzzle, PuzzleState::Open);
                    attempt.to_view(None)
                });
                next.call(self, restarted);
            }
        }
    }
}

impl App {
    fn attempt(&mut self) -> Result<&mut Attempt, RequestError> {
        match &mut self.coaching.exercise {
            Some(Exercise::Puzzle(attempt)) => Ok(attempt),
            _ => Err(Cause::NotPossible.into()),
        }
    }

    fn open_puzzle(&mut self, source: Source, job: CoachJob, next: Next<wire::Exercise>) {
        let next = self.finally(next, move |app, judgement| {
            let Judgement::Puzzles(found) = judgement else {
                return Err(Cause::NotPossible.into());
            };
            let &puzzle = found.first().ok_or(Cause::NotPossible)?;
            let attempt = Attempt {
                source,
                puzzle,
                now: puzzle,
                state: PuzzleState::Open,
                is_unaided: true,
                is_counted: false,
            };
            let opened = attempt.to_view(None);
            app.coaching.exercise = Some(Exercise::Puzzle(attempt));
            Ok(opened)
        });
        self.ask_coach(job, next);
    }

    fn open_own(&mut self, next: Next<wire::Exercise>) {
        let today = self.moment.today();
        let Some((board, own)) =
            self.player.training.own().into_iter().find(|(_, own)| own.due <= today)
        else {
            return next.call(self, Ok(wire::Exercise::AllDone));
        };
        // One that turns out to be no exercise must not stand in the way of the others.
        let unusable = board.clone();
        let next =
            Ticket::new(move |app: &mut App, opened: Result<_, RequestError>| match opened {
                Err(error) if matches!(error.cause, Cause::NotPossible | Cause::BeyondCoach) => {
                    app.player.training.forget(&unusable);
                    app.open_own(next);
                }
                opened => next.call(app, opened),
            });
        let Some(played) = own.played.map(to_view::swipe) else {
            return self.open_puzzle(Source::Own, CoachJob::PuzzleOn(board), next);
        };
        self.coaching.exercise = Some(Exercise::Mistake(board.clone()));
        self.analyse(
            board,
            next.via(move |it: Result<_, _>| {
                it.map(|analysis| wire::Exercise::Mistake { analysis, played })
            }),
        );
    }

    /// With no swipe, the right one is shown.
    fn swipe_in_puzzle(&mut self, swipe: Option<wire::Swipe>, next: Next<wire::Exercise>) {
        let attempt = match self.attempt() {
            Ok(attempt) => attempt,
            Err(error) => return next.call(self, Err(error)),
        };
        if attempt.state != PuzzleState::Open {
            let unchanged = attempt.to_view(None);
            return next.call(self, Ok(unchanged));
        }
        attempt.is_unaided &= swipe.is_some();
        let asked = attempt.now;
        let next = self.finally(next, move |app, judgement| {
            let attempt = app.attempt()?;
            let frame = match judgement {
                Judgement::Swiped(swipe, outcome) if attempt.now == asked => {
                    attempt.make(swipe, outcome)
                }
                _ => None,
            };
            let swiped = attempt.to_view(frame);
            app.count_attempt()?;
            Ok(swiped)
        });
        self.ask_coach(CoachJob::SwipeInPuzzle(asked, swipe.and_then(to_view::read_swipe)), next);
    }

    /// A day's puzzle is done however it was solved. The others count only at the first try.
    fn count_attempt(&mut self) -> Result<(), RequestError> {
        let attempt = self.attempt()?;
        let (is_solved, is_unaided) =
            (matches!(attempt.state, PuzzleState::Solved { .. }), attempt.is_unaided);
        let counts = !attempt.is_counted && (is_solved || !is_unaided);
        attempt.is_counted |= counts;
        let (source, board) = (attempt.source, attempt.puzzle.board.board());
        match source {
            Source::Day(date) if is_solved => self.player.training.solve_day(date),
            Source::Level if counts => self.player.training.finish_next(is_unaided),
            Source::Own if counts => {
                self.player.training.finish_own(&board, is_unaided, self.moment.today())
            }
            _ => return Ok(()),
        }
        self.commit_soon();
        Ok(())
    }
}
