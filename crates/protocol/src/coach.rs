//! Hints and reviews.

use crate::{Board, Frame, GameHandle, Swipe, Tile, VariantArray};

wire! {
    /// About the game on the board, which must not be a ranked one in progress.
    pub struct AskHint;

    pub struct Hint {
        /// The tile that the chances are of. None in games that have no chances.
        pub goal: Option<Tile>,
        /// Legal swipes, best first, each with its chance, or else its worth as a share of the best's.
        pub swipes: Vec<(Swipe, f32)>,
    }

    /// The coach's next move in the game on the board. It is quicker than a hint.
    pub struct AskMove;

    /// Answers with the last move of the practice game on the board, if it was a blunder.
    pub struct AskBlunder;

    pub struct Blunder {
        /// The number of moves before it.
        pub at: usize,
        pub played: Swipe,
        pub analysis: Analysis,
    }

    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Grade { Best, Good, Inaccuracy, Mistake, Blunder }

    /// The kinds of reason. Kept reviews hold these names.
    #[derive(Copy, Eq, PartialOrd, Ord, VariantArray)]
    pub enum Habit {
        RiskedTheEnd, LeftTheCorner, MissedTheCorner, ForcedSwipe, MissedJoin, UnlockedRow,
        SplitTwins, BuriedTile, BrokeTheChain, MissedTwins, Crowded,
    }

    /// Why a swipe is worse than the best. Each habit uses only some of the figures.
    #[derive(Copy)]
    pub struct Reason {
        pub habit: Habit,
        pub tile: Option<Tile>,
        /// That tile's place after the swipe.
        pub cell: Option<usize>,
        /// Of moves, or of free cells after this swipe and after the best.
        pub counts: [u32; 2],
        pub risk: f32,
    }

    pub struct Choice {
        pub swipe: Swipe,
        /// Before the new tile.
        pub after: Frame,
        pub chance: f32,
        pub grade: Grade,
        pub reason: Option<Reason>,
        /// The swipes within which the goal is proved sure.
        pub sure_in: Option<u8>,
    }

    /// One board, with every legal swipe, best first.
    pub struct Analysis {
        pub board: Board,
        pub goal: Tile,
        pub choices: Vec<Choice>,
    }

    /// The review comes as [`crate::Event::Review`].
    pub struct StartReview(pub GameHandle);

    pub struct StopReview(pub GameHandle);

    /// A faulted move of the finished review, by the number of moves before it.
    pub struct AskFault(pub usize);

    #[derive(Copy)]
    pub struct Fault {
        /// The number of moves before it.
        pub at: usize,
        pub played: Swipe,
        pub grade: Grade,
    }

    #[derive(Copy)]
    pub enum Ending { LostAt(usize), Slips, Luck, Unfinished }

    pub struct Findings {
        pub accuracy: f32,
        /// In order of play.
        pub faults: Vec<Fault>,
        pub ending: Ending,
        /// Of the mistakes and blunders, with how often it came.
        pub commonest: Option<(Habit, usize)>,
    }

    pub struct Chances {
        pub goal: Tile,
        /// From the first board to the last, at even steps.
        pub chances: Vec<f32>,
    }

    /// The chances come at once, and the findings when every move has been judged.
    #[derive(Default)]
    pub struct Review {
        pub progress: f32,
        pub chances: Option<Chances>,
        pub findings: Option<Findings>,
    }
}

impl Analysis {
    pub fn choice(&self, swipe: Swipe) -> Option<&Choice> {
        self.choices.iter().find(|choice| choice.swipe == swipe)
    }
}
