//! Playing the course's levels, and the teacher's words in its whole game.

use dobbar_coach::{habits::Habit, shape::cell_of};
use dobbar_course::{
    attempt::{Attempt, State},
    level::{self, Level},
    teacher::Prompt,
};
use dobbar_engine::Rules;
use dobbar_learning::course::COACHED_GAME;
use dobbar_protocol::{
    self as wire, Answered, AskCourse, AskPrompt, Cause, Failure, Frame, Handles, LevelAct,
    LevelState,
};
use dobbar_views::to_view;

use super::{
    Urgency, ask, ask_with,
    jobs::{BeginLevel, SwipeInLevel, Teach},
    view::{self, moving, still},
};
use crate::core::Core;

#[derive(Clone)]
pub(super) struct Playing {
    level: &'static Level,
    corner: usize,
    attempt: Attempt,
    frame: Frame,
}

fn stage(core: &Core, habit: Habit) -> wire::Stage {
    let course = &core.player.get().training.course;
    let stars = level::of_stage(habit).map(|level| course.stars(&level.id)).collect();
    wire::Stage { habit: view::habit(habit), stars }
}

impl Playing {
    fn to_view(&self, core: &Core) -> wire::Level {
        let Self { level, attempt, frame, .. } = self;
        let Attempt { task, board, made, slip, .. } = *attempt;
        let mut view = wire::Level {
            stage: stage(core, level.stage),
            place: level::of_stage(level.stage).take_while(|it| it.id != level.id).count(),
            words: level.words.clone(),
            top: view::tile(board.top()),
            par: task.par,
            most_swipes: task.most_swipes(),
            made,
            state: LevelState::Open,
            frame: frame.clone(),
            marked: None,
            better: attempt
                .guide
                .filter(|_| level.is_guided() && self.corner == 0)
                .map(to_view::swipe),
            worse: None,
        };
        let motion = frame.motion.as_ref();
        match attempt.state {
            State::Open => {}
            State::Won { stars } => view.state = LevelState::Won { stars },
            State::LeftTheCorner => {
                view.state = LevelState::Failed(Failure::LeftTheCorner);
                view.marked = cell_of(board, board.top());
                view.worse = motion.map(|motion| motion.swipe);
            }
            State::Stuck => {
                let is_over = board.board().is_over();
                view.state =
                    LevelState::Failed(if is_over { Failure::NoMoves } else { Failure::Forced });
                view.marked = motion.and_then(|motion| motion.appeared);
            }
            State::OutOfSwipes => {
                view.state = LevelState::Failed(Failure::OutOfSwipes);
                if let Some(slip) = slip {
                    view.frame = still(slip.board);
                    [view.better, view.worse] =
                        [slip.better, slip.played].map(|it| Some(to_view::swipe(it)));
                }
            }
        }
        view
    }
}

impl Handles<AskCourse> for Core {
    async fn handle(&self, _: AskCourse) -> Answered<AskCourse> {
        let stages = Habit::ALL.map(|habit| stage(self, habit)).into();
        let player = self.player.get();
        let ranked = player.games.open_ranked_games().filter(|it| it.rules() == Rules::CLASSIC);
        let top = ranked.map(|it| it.top).fold(player.games.top_tile(Rules::CLASSIC), u64::max);
        Ok(wire::Course {
            stages,
            has_won_with_the_coach: player.training.course.stars(COACHED_GAME) > 0,
            has_made_2048: top >= 2048,
        })
    }
}

impl Handles<LevelAct> for Core {
    async fn handle(&self, act: LevelAct) -> Answered<LevelAct> {
        let last = self.coaching.level.get().clone().ok_or(Cause::NotPossible);
        let playing = match act {
            LevelAct::Open(habit, place) => {
                let habit = Habit::ALL.into_iter().find(|&it| view::habit(it) == habit);
                let habit = habit.ok_or(Cause::NotPossible)?;
                let place = place.or(stage(self, habit).stars.iter().position(|&it| it == 0));
                let level = level::of_stage(habit).nth(place.unwrap_or(0));
                begin(self, level.ok_or(Cause::NotPossible)?, 0).await?
            }
            LevelAct::Again => {
                let Playing { level, corner, attempt, .. } = last?;
                let is_won = matches!(attempt.state, State::Won { .. });
                begin(self, level, (corner + usize::from(is_won)) % level::CORNERS).await?
            }
            LevelAct::Swipe(swipe) => {
                let (last, swipe) = (last?, to_view::read_swipe(swipe).ok_or(Cause::NotPossible)?);
                let luck = self.moment.get().new_id();
                let Some(attempt) = ask(self, SwipeInLevel(last.attempt, swipe, luck)).await?
                else {
                    return Ok(last.to_view(self));
                };
                if let State::Won { stars } = attempt.state {
                    self.player.get().training.course.earn(&last.level.id, stars);
                    self.keep_changes();
                }
                Playing { frame: moving(last.attempt.board, swipe, attempt.board), attempt, ..last }
            }
        };
        *self.coaching.level.get() = Some(playing.clone());
        Ok(playing.to_view(self))
    }
}

async fn begin(
    core: &Core,
    level: &'static Level,
    corner: usize,
) -> Result<Playing, wire::RequestError> {
    let attempt = ask(core, BeginLevel(level.task(corner))).await?;
    Ok(Playing { level, corner, attempt, frame: still(attempt.board) })
}

impl Handles<AskPrompt> for Core {
    async fn handle(&self, _: AskPrompt) -> Answered<AskPrompt> {
        let board = self.player.get().games.practice_board().ok_or(Cause::NotPossible)?;
        Ok(ask_with(self, Teach(board), Urgency::ForPrompt).await?.map(|prompt| match prompt {
            Prompt::PickACorner => wire::Prompt::PickACorner,
            Prompt::TakeTheCorner => wire::Prompt::TakeTheCorner,
            Prompt::FillTheRow => wire::Prompt::FillTheRow,
            Prompt::RowIsLocked => wire::Prompt::RowIsLocked,
            Prompt::BuildBeside => wire::Prompt::BuildBeside,
            Prompt::FearTheSwipe => wire::Prompt::FearTheSwipe,
            Prompt::MakeRoom => wire::Prompt::MakeRoom,
        }))
    }
}
