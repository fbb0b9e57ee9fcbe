//! Puzzles, and the analysis board.

use crate::{Analysis, Consent, Date, Frame, Swipe, Tile};

wire! {
    pub struct AskTraining;

    pub struct Training {
        pub todays_swipes: u8,
        pub has_solved_todays: bool,
        /// The length of the player's next puzzle.
        pub level_swipes: u8,
        pub solved: u32,
        /// How many of the player's own have come back, and when the next of the others will.
        pub own_due: usize,
        pub next_own: Option<Date>,
    }

    pub enum PuzzleAct {
        /// Today's, if no date is given.
        OpenDaily(Option<Date>),
        OpenMore,
        /// Answers that all is done once none is due.
        OpenOwn,
        Swipe(Swipe),
        StartAgain,
        /// Makes the right swipe, and the puzzle no longer counts as solved unaided.
        ShowMe,
        /// For one of the player's own mistakes: whether they found a better swipe at the first try.
        Answered(bool),
    }

    #[derive(Copy)]
    pub enum PuzzleState {
        Open,
        /// Unaided, if at the first try and without being shown.
        Solved { unaided: bool },
        /// By the tile that has just appeared.
        Spoiled,
        OutOfSwipes,
    }

    pub struct Puzzle {
        /// If it is a day's.
        pub date: Option<Date>,
        pub goal: Tile,
        pub swipes: u8,
        pub made: u8,
        pub frame: Frame,
        pub state: PuzzleState,
    }

    pub enum Exercise {
        Puzzle(Puzzle),
        Mistake { analysis: Analysis, played: Swipe },
        AllDone,
    }

    /// The player has got a mistake of theirs wrong again, so it will come back.
    pub struct MissedAgain {
        /// As it might be typed.
        pub board: String,
        pub played: Swipe,
    }

    /// A classic board as it was typed or pasted. Answers with its cells.
    pub struct ReadBoard(pub String);

    pub struct Analyse {
        /// As it might be typed.
        pub board: String,
        pub consent: Consent,
    }
}
