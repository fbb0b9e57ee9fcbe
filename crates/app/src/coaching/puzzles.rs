//! Playing a puzzle: the day's, one at the player's level, or one from their own games.

use dobbar_coach::{
    bitboard::Bitboard,
    puzzle::{Outcome, Puzzle, book},
};
use dobbar_engine::{Board, Swipe};
use dobbar_protocol::{
    self as wire, Answered, AskTraining, Cause, Frame, Grade, Handles, MissedAgain, PuzzleAct,
    PuzzleState, RequestError,
};
use dobbar_views::to_view;

use super::{
    analysis::analyse,
    ask,
    jobs::{FindPuzzle, Source, SwipeInPuzzle},
    view,
};
use crate::core::Core;

pub(super) enum Exercise {
    Puzzle(Attempt),
    Mistake(Board),
}

pub(super) struct Attempt {
    source: Source,
    puzzle: Puzzle,
    /// The board as it stands, with the swipes that are left.
    now: Puzzle,
    state: PuzzleState,
    /// The last swipe, whose new tile the page speaks of.
    frame: Frame,
    /// No swipe has been wrong, and none has been shown.
    is_unaided: bool,
    /// It has been solved or missed once, and nothing more counts for the level.
    is_counted: bool,
}

impl Attempt {
    fn to_view(&self) -> wire::Exercise {
        wire::Exercise::Puzzle(wire::Puzzle {
            date: if let Source::Day(date) = self.source {
                Some(to_view::date(date))
            } else {
                None
            },
            goal: view::tile(self.puzzle.goal),
            swipes: self.puzzle.swipes,
            made: self.puzzle.swipes - self.now.swipes,
            frame: self.frame.clone(),
            state: self.state,
        })
    }

    fn make(&mut self, swipe: Swipe, outcome: Outcome) {
        self.state = match outcome {
            Outcome::NothingMoves => return,
            Outcome::Solved => PuzzleState::Solved { unaided: self.is_unaided },
            Outcome::Right(..) => PuzzleState::Open,
            Outcome::Spoiled(..) => PuzzleState::Spoiled,
            Outcome::OutOfSwipes => PuzzleState::OutOfSwipes,
        };
        self.is_unaided &= matches!(outcome, Outcome::Solved | Outcome::Right(..));
        let mut board = self.now.board.board();
        board.slide(swipe);
        outcome.tile().and_then(|tile| board.put(tile));
        if let Some(board) = Bitboard::of(&board) {
            self.frame = view::moving(self.now.board, swipe, board);
            self.now = Puzzle { board, swipes: self.now.swipes - 1, ..self.now };
        }
    }
}

impl Handles<AskTraining> for Core {
    async fn handle(&self, _: AskTraining) -> Answered<AskTraining> {
        let (training, today) = (&self.player.get().training, self.today());
        let (due, later): (Vec<_>, Vec<_>) =
            training.own().into_iter().map(|(_, own)| own.due).partition(|&due| due <= today);
        Ok(wire::Training {
            todays_swipes: book::swipes_on(today),
            has_solved_todays: training.has_solved(today),
            level_swipes: training.next().0,
            solved: training.solved(),
            own_due: due.len(),
            next_own: later.first().copied().map(to_view::date),
        })
    }
}

impl Handles<PuzzleAct> for Core {
    async fn handle(&self, act: PuzzleAct) -> Answered<PuzzleAct> {
        let today = self.today();
        match act {
            PuzzleAct::OpenDaily(date) => match date.map_or(Ok(today), to_view::read_date)? {
                date if date <= today => open(self, Source::Day(date)).await,
                _ => Err(Cause::FutureDate.into()),
            },
            PuzzleAct::OpenMore => {
                let (swipes, number) = self.player.get().training.next();
                open(self, Source::Level { swipes, number }).await
            }
            PuzzleAct::OpenOwn => open_own(self).await,
            PuzzleAct::Answered(is_right) => {
                if let Some(Exercise::Mistake(board)) = self.coaching.exercise.get().take() {
                    self.player.get().training.finish_own(&board, is_right, today);
                    self.keep_changes();
                }
                open_own(self).await
            }
            PuzzleAct::Swipe(swipe) => make_swipe(self, Some(swipe)).await,
            PuzzleAct::ShowMe => make_swipe(self, None).await,
            PuzzleAct::StartAgain => with_attempt(self, |attempt| {
                (attempt.now, attempt.state, attempt.frame) =
                    (attempt.puzzle, PuzzleState::Open, view::still(attempt.puzzle.board));
                attempt.to_view()
            }),
        }
    }
}

impl Handles<MissedAgain> for Core {
    async fn handle(&self, MissedAgain { board, played }: MissedAgain) -> Answered<MissedAgain> {
        let (board, played) = (to_view::read_board(&board)?, to_view::read_swipe(played));
        self.player.get().training.bring_back(&board, played, self.today());
        self.keep_changes();
        Ok(())
    }
}

fn with_attempt<T>(core: &Core, then: impl FnOnce(&mut Attempt) -> T) -> Result<T, RequestError> {
    match &mut *core.coaching.exercise.get() {
        Some(Exercise::Puzzle(attempt)) => Ok(then(attempt)),
        _ => Err(Cause::NotPossible.into()),
    }
}

async fn open(core: &Core, source: Source) -> Answered<PuzzleAct> {
    let puzzle = ask(core, FindPuzzle(source.clone())).await?.ok_or(Cause::NotPossible)?;
    let is_unaided =
        !matches!(source, Source::Day(date) if core.player.get().training.has_tried(date));
    let (state, is_counted) = (PuzzleState::Open, false);
    let attempt = Attempt {
        source,
        puzzle,
        now: puzzle,
        state,
        frame: view::still(puzzle.board),
        is_unaided,
        is_counted,
    };
    let opened = attempt.to_view();
    *core.coaching.exercise.get() = Some(Exercise::Puzzle(attempt));
    Ok(opened)
}

async fn open_own(core: &Core) -> Answered<PuzzleAct> {
    let (own, today) = (core.player.get().training.own(), core.today());
    for (board, own) in own.into_iter().filter(|(_, own)| own.due <= today) {
        let opened = match own.played.map(to_view::swipe) {
            None => open(core, Source::Own(board.clone())).await,
            Some(played) => {
                *core.coaching.exercise.get() = Some(Exercise::Mistake(board.clone()));
                analyse(core, &board).await.and_then(|analysis| {
                    // An earlier release may have faulted what this one does not.
                    analysis
                        .choice(played)
                        .filter(|it| it.grade > Grade::Good)
                        .ok_or(Cause::NotPossible)?;
                    Ok(wire::Exercise::Mistake { analysis, played })
                })
            }
        };
        match opened {
            // One that turns out to be no exercise must not stand in the way of the others.
            Err(error) if matches!(error.cause, Cause::NotPossible | Cause::BeyondCoach) => {
                core.player.get().training.forget(&board);
            }
            opened => return opened,
        }
    }
    Ok(wire::Exercise::AllDone)
}

/// With no swipe, the right one is shown.
async fn make_swipe(core: &Core, swipe: Option<wire::Swipe>) -> Answered<PuzzleAct> {
    let asked = with_attempt(core, |attempt| {
        let is_open = attempt.state == PuzzleState::Open;
        attempt.is_unaided &= swipe.is_some() || !is_open;
        is_open.then_some(attempt.now)
    })?;
    let Some(asked) = asked else { return with_attempt(core, |attempt| attempt.to_view()) };
    let (swipe, outcome) =
        ask(core, SwipeInPuzzle(asked, swipe.and_then(to_view::read_swipe))).await?;
    with_attempt(core, |attempt| {
        if attempt.now == asked {
            attempt.make(swipe, outcome);
        }
        count(core, attempt);
        attempt.to_view()
    })
}

/// A day's puzzle is done however it was solved. The others count only at the first try.
fn count(core: &Core, attempt: &mut Attempt) {
    let (is_solved, is_unaided) =
        (matches!(attempt.state, PuzzleState::Solved { .. }), attempt.is_unaided);
    let counts = !attempt.is_counted && (is_solved || !is_unaided);
    attempt.is_counted |= counts;
    let training = &mut core.player.get().training;
    match &attempt.source {
        Source::Day(date) if is_solved => training.solve_day(*date),
        Source::Day(date) if counts => training.miss_day(*date),
        Source::Level { .. } if counts => training.finish_next(is_unaided),
        Source::Own(board) if counts => training.finish_own(board, is_unaided, core.today()),
        _ => return,
    }
    core.keep_changes();
}
