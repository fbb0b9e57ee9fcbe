//! Boards as the interface draws them.

use crate::VariantArray;

wire! {
    /// From the last axis to the first, toward the lower index and then the higher.
    #[derive(Copy, Eq, VariantArray)]
    pub enum Swipe { Left, Right, Up, Down, West, East, North, South, In, Out }

    /// The tile sets, and the two games that have tiles of their own.
    #[derive(Copy, Eq, VariantArray)]
    pub enum Family {
        PowersOfTwo, Fibonacci, ThreeSmooth, Threes, Practical, A126684, Mersenne, Primes,
        Fifths, Numberwang,
    }

    pub struct Rules {
        pub sides: Vec<u8>,
        pub family: Family,
    }

    #[derive(Copy)]
    pub enum Face {
        Number(u64),
        /// A place on the circle of fifths, from 0 for C.
        Note(u8),
        /// In place of a top note: how many times the circle has been closed.
        Laps(u64),
        /// A Numberwang label.
        Tenths(i32),
    }

    #[derive(Copy)]
    pub struct Tile {
        pub face: Face,
        /// The tile's place in its set, which picks its colour.
        pub shade: usize,
    }

    #[derive(Default)]
    pub struct Board {
        pub sides: Vec<u8>,
        pub cells: Vec<Option<Tile>>,
    }

    #[derive(Copy)]
    pub struct Path {
        pub from: usize,
        pub to: usize,
        pub tile: Tile,
        pub joins: bool,
    }

    /// How one board became the next.
    pub struct Motion {
        pub swipe: Swipe,
        pub paths: Vec<Path>,
        pub appeared: Option<usize>,
        pub gained: u64,
    }

    #[derive(Default)]
    pub struct Frame {
        pub board: Board,
        pub motion: Option<Motion>,
        pub score: u64,
        pub moves: usize,
    }

    #[derive(Copy)]
    pub struct Date {
        pub year: i32,
        pub month: u32,
        pub day: u32,
        /// From 0 for Sunday.
        pub weekday: u32,
        /// The same day in Bikram Sambat, where that is known.
        pub bikram: Option<Bikram>,
    }

    #[derive(Copy)]
    pub struct Bikram {
        pub year: i32,
        pub month: u32,
        pub day: u32,
    }
}

impl Swipe {
    /// From 0 for the last axis, along which cells are numbered.
    pub fn axis(self) -> usize {
        match self {
            Self::Left | Self::Right => 0,
            Self::Up | Self::Down => 1,
            Self::West | Self::East => 2,
            Self::North | Self::South => 3,
            Self::In | Self::Out => 4,
        }
    }

    pub fn is_toward_higher(self) -> bool {
        matches!(self, Self::Right | Self::Down | Self::East | Self::South | Self::Out)
    }
}

impl Board {
    /// With 0 for an empty cell.
    pub fn numbers(&self) -> Vec<u64> {
        let number = |face| if let Some(Face::Number(number)) = face { number } else { 0 };
        self.cells.iter().map(|tile| number(tile.map(|tile| tile.face))).collect()
    }
}

impl Family {
    /// The families that are tile sets, and so fit any board.
    pub fn sets() -> Vec<Self> {
        let is_set = |family: &Self| !matches!(family, Self::Fifths | Self::Numberwang);
        Self::VARIANTS.iter().copied().filter(is_set).collect()
    }
}

impl Rules {
    pub fn classic() -> Self {
        Self { sides: vec![4, 4], family: Family::PowersOfTwo }
    }
}

impl Motion {
    /// The cells in which tiles joined, each once.
    pub fn joined_cells(&self) -> Vec<usize> {
        let mut cells: Vec<usize> = self.paths.iter().filter(|p| p.joins).map(|p| p.to).collect();
        cells.dedup();
        cells
    }
}
