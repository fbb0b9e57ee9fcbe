//! The exact chance of an ending, by trying every swipe and every new tile to the end.

use crate::bitboard::{Bitboard, LARGEST, Slider};

/// Chances are kept to the nearest of this many.
const STEPS: f32 = 65534.0;

/// A tile to make while the walls stay where they are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Task {
    /// Every bit of each cell that holds a wall.
    walls: u64,
    /// The lowest bit of each cell in which the new tile counts.
    homes: u64,
    /// Its power.
    tile: u8,
}

impl Task {
    pub fn new(walls: &[usize], tile: u8, homes: &[usize]) -> Self {
        let bits = |cells: &[usize]| cells.iter().fold(0, |bits, cell| bits | 1 << (4 * cell));
        Self { walls: bits(walls) * u64::from(LARGEST), homes: bits(homes), tile }
    }

    /// Whether the walls are there, no smaller than the tile, and all else is smaller.
    pub fn fits(self, board: Bitboard) -> bool {
        let mut cells = board.powers().into_iter().zip(Bitboard(self.walls).powers());
        cells.all(|(power, wall)| (power >= self.tile) == (wall > 0))
    }
}

/// Remembers each board that it solves, so all but its first answer are nearly free.
pub struct Solver {
    task: Task,
    /// What each byte of a board adds to its place in `known`.
    places: Box<[[usize; 256]; 8]>,
    /// For each board that waits for its new tile: one more than its chance in [`STEPS`], or zero
    /// if that is not yet known.
    known: Vec<u16>,
    slider: &'static Slider,
}

impl Solver {
    /// It takes two bytes for each way to fill the free cells with smaller tiles.
    pub fn new(task: Task) -> Self {
        let mut count = 1;
        let strides = Bitboard(task.walls).powers().map(|wall| {
            let stride = if wall > 0 { 0 } else { count };
            count = count.max(stride * usize::from(task.tile));
            stride
        });
        let places = Box::new(std::array::from_fn(|byte| {
            std::array::from_fn(|pair| {
                pair % 16 * strides[2 * byte] + pair / 16 * strides[2 * byte + 1]
            })
        }));
        Self { task, places, known: vec![0; count], slider: Slider::shared() }
    }

    pub fn task(&self) -> Task {
        self.task
    }

    /// The chance after Left, Right, Up and Down, with perfect play from then on. None for a swipe that
    /// moves nothing, moves or joins a wall, or makes the tile in the wrong place.
    pub fn swipes(&mut self, board: Bitboard) -> [Option<f32>; 4] {
        match self.task.fits(board) {
            true => self.each_swipe(self.walled(board)),
            false => [None; 4],
        }
    }

    /// The chance of a board that waits for its new tile, if an earlier answer has passed through it.
    pub fn recall(&self, after: Bitboard) -> Option<f32> {
        let known = self.task.fits(after).then(|| self.known[self.place(after)])?;
        Some(f32::from(known.checked_sub(1)?) / STEPS)
    }

    /// Two of the largest tile never join, so that tile stands for every wall.
    fn walled(&self, board: Bitboard) -> Bitboard {
        Bitboard(board.0 | self.task.walls)
    }

    #[inline(always)]
    fn each_swipe(&mut self, board: Bitboard) -> [Option<f32>; 4] {
        let [left, right, up, down] = self.slider.slides(board);
        [
            self.after(board, left),
            self.after(board, right),
            self.after(board, up),
            self.after(board, down),
        ]
    }

    #[inline(always)]
    fn after(&mut self, before: Bitboard, after: Bitboard) -> Option<f32> {
        let Task { walls, homes, tile } = self.task;
        if after == before || after.0 & walls != walls {
            return None;
        }
        match after.cells_with(tile) {
            0 => Some(self.remembered(after)),
            made => (made & homes != 0).then_some(1.0),
        }
    }

    #[inline(always)]
    fn place(&self, board: Bitboard) -> usize {
        let bytes = board.0.to_le_bytes().into_iter().zip(&*self.places);
        bytes.map(|(byte, places)| places[usize::from(byte)]).sum()
    }

    #[inline(always)]
    fn remembered(&mut self, after: Bitboard) -> f32 {
        let place = self.place(after);
        if self.known[place] == 0 {
            self.known[place] = (self.solve(after) * STEPS + 1.5) as u16;
        }
        f32::from(self.known[place] - 1) / STEPS
    }

    fn solve(&mut self, after: Bitboard) -> f32 {
        after.mean_over_new_tiles(|board, _| {
            self.each_swipe(board).into_iter().flatten().fold(0.0, f32::max)
        })
    }
}
