//! Help, and the gallery of games.

use crate::{Board, Frame, Join, Rules, Swipe, Tile, VariantArray};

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
        /// What joins only when it is Numberwang.
        pub numberwang_join: Option<Join>,
        pub appearing: [Tile; 2],
        pub goal: Option<Tile>,
        pub ceiling: Option<Ceiling>,
        pub has_summit: bool,
        /// A few tiles sent along each axis and back.
        pub demonstration: Vec<Frame>,
    }

    pub struct AskGallery;

    /// The card of a game that the player is making up. Refused if nothing could ever join in it.
    pub struct AskCard(pub Rules);

    #[derive(Copy, VariantArray)]
    pub enum Group { Sizes, Dimensions, OtherNumbers, JustForFun, YourOwn }

    pub struct Card {
        pub rules: Rules,
        pub group: Group,
        pub picture: Board,
        pub best: u64,
        pub under_way: bool,
    }
}
