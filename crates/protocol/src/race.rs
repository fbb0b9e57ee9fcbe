//! Races and best times. Every time is in milliseconds from the game's first move.

use crate::{Date, Rules, Tile};

wire! {
    /// The race on the board.
    pub struct Race {
        pub target: Tile,
        /// By the clock of [`crate::GameAction::TimedSwipe`]. None before the first move.
        pub started_at: Option<i64>,
        /// False once the device's clock has gone back, or a move was taken back.
        pub is_timed: bool,
        /// For each tile from 128 up to the target, once it is made.
        pub splits: Vec<(Tile, Option<u64>)>,
        /// The moves that the target took.
        pub finished_in: Option<usize>,
        /// The time of the last move.
        pub millis: u64,
        pub can_take_back: bool,
    }

    pub struct AskPace;

    /// What that race is run against: a friend's splits, or the player's best.
    pub struct RacePace {
        pub is_friends: bool,
        pub name: Option<String>,
        pub splits: Vec<Option<u64>>,
    }

    pub struct AskRaces;

    pub struct BestTime {
        pub tile: Tile,
        /// Each time that was the best when it was set, the best first.
        pub history: Vec<(u64, Date)>,
    }

    pub struct Track {
        pub rules: Rules,
        /// The tiles that a race here may go to.
        pub targets: Vec<Tile>,
        pub best_times: Vec<BestTime>,
    }

    pub struct Races {
        /// Those that can be raced on come first.
        pub tracks: Vec<Track>,
        pub finished: usize,
        pub abandoned: u32,
        /// The board and the tile of the last race.
        pub last: Option<(Rules, Tile)>,
        /// That race is under way.
        pub can_return: bool,
    }

    /// For long games.
    #[derive(Copy)]
    pub struct Counts {
        pub sum: u64,
        /// Of all the new tiles. None for a game that did not begin with two.
        pub fours: Option<f32>,
    }
}
