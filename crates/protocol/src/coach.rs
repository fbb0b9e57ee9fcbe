//! The coach's verdicts: in hints, beside a practice game, and in reviews.

use crate::{Board, Frame, GameHandle, Swipe, Tile, VariantArray};

wire! {
    /// About the game on the board, which must not be a ranked one in progress.
    pub struct AskHint;

    #[derive(Copy)]
    pub struct Hint {
        pub swipe: Swipe,
        /// None in games that the judge does not know.
        pub why: Option<Why>,
    }

    /// The coach's next move in the game on the board. It is quicker than a hint.
    pub struct AskMove;

    /// About the moves of the practice game on the board that follow this many.
    pub struct AskWarning(pub usize);

    /// The latest of them that needs a word.
    pub struct Warning {
        /// The number of moves before it.
        pub at: usize,
        pub played: Swipe,
        pub analysis: Analysis,
    }

    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Grade { Best, Good, Inaccuracy, Mistake, Blunder }

    #[derive(Copy, Eq)]
    pub enum Flaw {
        RiskedTheEnd, LeftTheCorner, MissedTheCorner, ForcedSwipe, MissedJoin, UnlockedRow,
        SplitTwins, BuriedTile, BrokeTheChain, MissedTwins, Crowded, AwayFromTheCorner, FewerJoins,
        MixedSizes, HarderBoard,
    }

    /// Why a swipe is worse than the best. Each flaw uses only some of the figures.
    #[derive(Copy)]
    pub struct Reason {
        pub flaw: Flaw,
        pub tile: Option<Tile>,
        /// That tile's place after the swipe.
        pub cell: Option<usize>,
        /// Of moves, or of free cells after this swipe and after the best.
        pub counts: [u32; 2],
        pub risk: f32,
    }

    #[derive(Copy, Eq)]
    pub enum Merit {
        OnlySwipe, Sure, Solved, Safest, TakesTheCorner, AvoidsForcedSwipe, Joins, LocksTheRow,
        LinesUpTwins, KeepsTheCorner, MakesRoom, KeepsOrder,
    }

    /// Why a swipe is the best.
    #[derive(Copy)]
    pub struct Why {
        pub merit: Merit,
        pub tile: Option<Tile>,
        /// Within which that tile is sure.
        pub swipes: u8,
        /// Of that tile, where it is solved.
        pub chance: f32,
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
        /// The chance is the solver's.
        pub is_exact: bool,
    }

    /// The verdict on one board, with every legal swipe, best first.
    pub struct Analysis {
        pub board: Board,
        pub goal: Tile,
        pub choices: Vec<Choice>,
        pub why: Option<Why>,
        /// In a solved ending, the tile whose twin the chances are of.
        pub solved: Option<Tile>,
    }

    /// The board of a watched game after this many moves.
    pub struct AskFaced(pub GameHandle, pub usize);

    pub struct Faced {
        pub analysis: Analysis,
        /// None at the end.
        pub played: Option<Swipe>,
    }

    /// In the order in which they are best learned.
    #[derive(Copy, Eq, VariantArray)]
    pub enum Habit { Corner, Row, Beside, Return }

    /// Of a watched game, or else of the player's last few. These need no coach, so they come at once.
    pub struct AskHabits(pub Option<GameHandle>);

    #[derive(Copy)]
    pub struct HabitShare {
        pub habit: Habit,
        pub share: f32,
        /// In the player's games before, if these are theirs.
        pub earlier: Option<f32>,
    }

    pub struct Habits {
        /// Of those that the game gave occasion for.
        pub shares: Vec<HabitShare>,
        pub to_practise: Option<Habit>,
        pub to_praise: Option<Habit>,
    }

    /// The review comes as [`crate::Event::Review`].
    pub struct StartReview(pub GameHandle);

    pub struct StopReview(pub GameHandle);

    #[derive(Copy)]
    pub struct Fault {
        /// The number of moves before it.
        pub at: usize,
        pub grade: Grade,
        /// The best swipe's.
        pub chance: f32,
    }

    #[derive(Copy)]
    pub enum Ending { LostAt(usize), Slips, Luck, Unfinished }

    pub struct Findings {
        pub accuracy: f32,
        /// How many swipes were the best, or nearly.
        pub good: usize,
        /// In order of play.
        pub faults: Vec<Fault>,
        pub ending: Ending,
        /// Of the mistakes and blunders.
        pub commonest: Option<Flaw>,
    }

    /// The chances grow as the moves are judged, and the findings come last.
    #[derive(Default)]
    pub struct Review {
        pub progress: f32,
        /// Of each board's next tile, at even steps through the moves that have been judged.
        pub chances: Vec<f32>,
        /// The largest tiles that were made, each with the moves that it took.
        pub made: Vec<(usize, Tile)>,
        pub findings: Option<Findings>,
    }
}

impl Analysis {
    pub fn choice(&self, swipe: Swipe) -> Option<&Choice> {
        self.choices.iter().find(|choice| choice.swipe == swipe)
    }

    pub fn hint(&self) -> Option<Hint> {
        Some(Hint { swipe: self.choices.first()?.swipe, why: self.why })
    }
}
