//! Drills of the solved endings.

use crate::{Frame, Grade, Swipe, Tile};

wire! {
    pub struct AskEndings;

    #[derive(Copy, Eq)]
    pub enum Formation { Snake, Block }

    #[derive(Copy)]
    pub struct EndingCard {
        /// Its place in the list.
        pub number: usize,
        pub formation: Formation,
        pub goal: Tile,
        pub played: u32,
        /// In thousandths of the chance.
        pub best: Option<u16>,
    }

    pub enum DrillAct {
        /// The next position of the ending with this number.
        Open(usize),
        Swipe(Swipe),
    }

    #[derive(Copy)]
    pub enum DrillState { Open, Made, Lost }

    #[derive(Copy)]
    pub enum Remark {
        Graded { grade: Grade, swipe: Swipe, chance: f32, best: Swipe, best_chance: f32 },
        /// The swipe was not made.
        MovesAWall(Swipe),
    }

    pub struct Drill {
        pub card: EndingCard,
        /// The tile to make, and the cell of the one that it must stand beside.
        pub twin: Tile,
        pub beside: usize,
        pub frame: Frame,
        pub chance: f32,
        /// In thousandths of the chance.
        pub kept: u16,
        pub state: DrillState,
        /// On the last swipe, or at the end on the costliest fault.
        pub remark: Option<Remark>,
        /// How many of its mistakes will come back.
        pub coming_back: u8,
    }
}
