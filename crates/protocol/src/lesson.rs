//! The lesson on making change, and its free game. A number that may outgrow 53 bits is a string.

use crate::{Board, Family, Rules, Tile};

wire! {
    pub enum AskBinary {
        Total(u64),
        /// The least total that fills this many cells with different tiles, from a 4 up.
        Filling { rules: Rules, cells: usize },
    }

    /// A total as the fewest tiles that can hold it.
    pub struct Binary {
        pub total: u64,
        /// From the 2s upward, with a tile for each binary one.
        pub digits: Vec<Option<Tile>>,
        pub board: Board,
        /// How many it takes to get there, on average.
        pub moves: u64,
    }

    pub enum Coins {
        Set(Family),
        Typed(String),
    }

    pub struct AskCoins(pub Coins);

    /// Coins as they were read.
    pub struct CoinList {
        /// The same for the same coins, however they were typed.
        pub coins: Coins,
        /// All of a list, or the first of a set.
        pub values: Vec<String>,
        /// The sliding game that has them as its tiles.
        pub game: Option<Rules>,
    }

    pub struct AskChange {
        pub coins: Coins,
        pub amount: String,
    }

    /// Some coins of one value.
    pub struct Pile {
        pub value: String,
        pub count: usize,
        /// What was still to pay before these.
        pub owed: String,
    }

    pub struct Bits {
        pub value: String,
        pub bits: String,
    }

    pub struct Change {
        pub greedy: Vec<Pile>,
        pub fewest: Option<Vec<Pile>>,
        /// For A126684: the amount, its even bits and its odd bits.
        pub split: Option<[Bits; 3]>,
    }

    pub struct AskLimits(pub Coins);

    pub struct Step {
        pub total: String,
        /// The gap that gives this step runs from `top` to `next`, or on for ever.
        pub top: String,
        pub next: Option<String>,
        /// Only the first steps have one.
        pub line: Option<NumberLine>,
        /// For A126684: what each formula of A302757 gives.
        pub formulas: Vec<Option<String>>,
    }

    /// A stretch that ends where the gap does. Places are shares of its length.
    pub struct NumberLine {
        pub coins: Vec<(String, f32)>,
        pub top: f32,
        pub total: f32,
    }

    #[derive(Copy)]
    pub enum Stop { MostCells, BeyondSearch }

    pub struct Limits {
        /// For 1, 2, … cells.
        pub steps: Vec<Step>,
        pub stop: Stop,
    }

    pub struct FreeAct {
        /// As in the latest view, so that an action delivered twice happens once.
        pub turn: usize,
        pub action: FreeAction,
    }

    pub enum FreeAction {
        Refresh,
        /// With no number of cells, enough for a short game.
        Start { coins: Coins, cells: Option<usize> },
        /// Starts with these coins, unless a game is under way or has them already.
        Suggest(Coins),
        Drop,
        /// Only asks what the tiles at these places would make.
        Pick(Vec<usize>),
        Join(Vec<usize>),
        /// Steps of the greedy strategy, on a board of its own. `Refresh` returns to the player's.
        Show(usize),
        /// The same, from its first step.
        ShowAgain,
    }

    pub struct FreeView {
        pub turn: usize,
        pub coins: Coins,
        pub cells: usize,
        pub tiles: Vec<Tile>,
        pub total: u64,
        pub target: u64,
        pub over: bool,
        pub can_join: bool,
        pub showing: bool,
        /// What the picked tiles add up to, and the tile that is, if any.
        pub sum: u64,
        pub makes: Option<Tile>,
        /// The tiles that could be made about now.
        pub nearby: Vec<Tile>,
        /// Greedy change for the total.
        pub greedy: Vec<Tile>,
        /// The target for 1, 2, … cells.
        pub targets: Vec<u64>,
    }
}
