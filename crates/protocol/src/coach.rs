//! Hints and reviews.

use crate::{Board, GameHandle, Swipe, VariantArray};

wire! {
    #[derive(Copy)]
    pub enum Effort { Quick, Deep }

    /// About the game on the board, which must not be a ranked one in progress.
    pub struct AskHint(pub Effort);

    pub struct Hint {
        /// Legal swipes, best first, each with its worth as a share of the best's.
        pub swipes: Vec<(Swipe, f32)>,
    }

    /// Starts the review of a watched game, or says how far it has got.
    pub struct AskReview(pub GameHandle);

    pub struct StopReview;

    #[derive(Copy, VariantArray)]
    pub enum Grade { Best, Good, Inaccuracy, Mistake, Blunder }

    pub struct TurningPoint {
        /// The number of moves before it.
        pub at: usize,
        pub board: Board,
        pub played: Swipe,
        pub best: Swipe,
        /// The share of the expected points that it gave away.
        pub loss: f32,
    }

    pub struct Judged {
        pub grade: Grade,
        pub played: Swipe,
        pub best: Swipe,
        /// The points that the coach expected to come, before the move.
        pub outlook: u32,
    }

    pub struct Review {
        pub accuracy: f32,
        pub moves: Vec<Judged>,
        pub turning_points: Vec<TurningPoint>,
    }

    pub enum ReviewState {
        Working(f32),
        Done(Review),
    }
}
