//! Help, the gallery, the free game and making change.

use crate::{Board, Family, Frame, Join, Rules, Swipe, Tile};

wire! {
    pub struct AskHelp(pub Rules);

    /// One row, before and after a swipe.
    pub struct Diagram {
        pub before: Board,
        pub swipe: Swipe,
        pub after: Board,
        pub gained: u64,
    }

    pub struct Ceiling {
        pub total: String,
        pub top: String,
    }

    pub struct Help {
        pub sliding: Option<Diagram>,
        pub joining: Option<Diagram>,
        /// A board whose big tiles are in order from a corner.
        pub cornered: Option<Board>,
        pub first_tiles: Vec<Tile>,
        pub joins: Vec<Join>,
        pub joins_runs: bool,
        pub appearing: [Tile; 2],
        pub goal: Option<Tile>,
        pub ceiling: Option<Ceiling>,
        pub has_summit: bool,
        /// A few tiles sent along each axis and back.
        pub demonstration: Vec<Frame>,
    }

    pub struct AskGallery;

    pub struct Card {
        pub rules: Rules,
        pub picture: Board,
        pub best: u64,
        pub under_way: bool,
    }

    pub struct FreeAct {
        /// As in the latest view, so that an action delivered twice happens once.
        pub turn: usize,
        pub action: FreeAction,
    }

    pub enum FreeAction {
        Refresh,
        Start { family: Family, cells: usize },
        Drop,
        /// Only asks what the tiles at these places would make.
        Pick(Vec<usize>),
        Join(Vec<usize>),
        /// Steps of the greedy strategy, on a board of its own. `Refresh` returns to the player's.
        Show(usize),
    }

    pub struct FreeView {
        pub turn: usize,
        pub family: Family,
        pub cells: usize,
        pub tiles: Vec<Tile>,
        pub total: u64,
        pub target: u64,
        pub over: bool,
        pub showing: bool,
        pub makes: Option<Tile>,
        /// The target for 1, 2, … cells.
        pub targets: Vec<u64>,
    }

    pub struct AskWhy;

    pub struct Why {
        pub board: Board,
        pub total: u64,
        pub greedy: Vec<Tile>,
        pub ceiling: Option<Ceiling>,
    }

    pub enum Coins {
        Set(Family),
        Typed(String),
    }

    pub struct AskChange {
        pub coins: Coins,
        pub amount: String,
    }

    /// Some coins of one value.
    pub struct Pile {
        pub value: String,
        pub count: usize,
    }

    pub struct Change {
        pub greedy: Vec<Pile>,
        pub fewest: Option<Vec<Pile>>,
    }

    pub struct AskLimits(pub Coins);

    pub struct Step {
        pub total: String,
        /// The gap that gives this step runs from `top` to `next`.
        pub top: String,
        pub next: String,
    }

    #[derive(Copy)]
    pub enum Stop { MostCells, BeyondSearch, ListEnds }

    pub struct Limits {
        /// For 1, 2, … cells.
        pub steps: Vec<Step>,
        pub stop: Stop,
        pub suits: Option<Rules>,
    }
}
