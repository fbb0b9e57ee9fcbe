//! The course, "Your first 2048". Its first four stages are named by their habits.

use std::collections::BTreeMap;

use crate::{Frame, Habit, Swipe, Tile};

wire! {
    pub struct AskCourse;

    pub struct Stage {
        pub habit: Habit,
        /// For each level.
        pub stars: Vec<u8>,
    }

    pub struct Course {
        pub stages: Vec<Stage>,
        pub has_won_with_the_coach: bool,
        /// In a ranked game.
        pub has_made_2048: bool,
    }

    pub enum LevelAct {
        /// A level by its place in the stage, or else the first that has no star.
        Open(Habit, Option<usize>),
        Swipe(Swipe),
        /// With other luck. After a win it is in another corner too.
        Again,
    }

    #[derive(Copy)]
    pub enum Failure { LeftTheCorner, Forced, NoMoves, OutOfSwipes }

    #[derive(Copy)]
    pub enum LevelState { Open, Won { stars: u8 }, Failed(Failure) }

    pub struct Level {
        pub stage: Stage,
        pub place: usize,
        /// By language.
        pub words: BTreeMap<String, String>,
        pub top: Tile,
        pub par: u8,
        pub most_swipes: u8,
        pub made: u8,
        pub state: LevelState,
        pub frame: Frame,
        /// The cell that a failure is about.
        pub marked: Option<usize>,
        /// The guide's arrow, or what would have won.
        pub better: Option<Swipe>,
        /// The swipe that lost.
        pub worse: Option<Swipe>,
    }

    /// About the coached game on the board.
    pub struct AskPrompt;

    #[derive(Copy)]
    pub enum Prompt {
        PickACorner, TakeTheCorner, FillTheRow, RowIsLocked, BuildBeside, FearTheSwipe, MakeRoom,
    }
}
