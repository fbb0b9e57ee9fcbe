//! Tiles on a board, and how a swipe slides and joins them.

use crate::{Error, NewTile, Rules, Shape, Swipe, TileSet, fifths, numberwang};

/// Given boards stay below this total, so that no sum or score can overflow.
const MAX_TOTAL: u128 = 1 << 56;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Board {
    rules: Rules,
    cells: Vec<u64>,
    /// In Numberwang, whether unlike tiles join on the next swipe.
    pub(crate) numberwang: bool,
}

/// Where one tile went. Tiles that join share their `to`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Path {
    pub from: usize,
    pub to: usize,
    pub tile: u64,
    pub joins: bool,
}

impl Board {
    pub fn empty(rules: Rules) -> Self {
        Self { rules, cells: vec![0; rules.shape().cells()], numberwang: false }
    }

    /// Refuses the wrong number of cells, a number that is not a tile, and a huge total.
    pub fn new(rules: Rules, cells: Vec<u64>) -> Result<Self, Error> {
        let expected = rules.shape().cells();
        if cells.len() != expected {
            return Err(Error::CellCount { expected, given: cells.len() });
        }
        if cells.iter().map(|&tile| u128::from(tile)).sum::<u128>() >= MAX_TOTAL {
            return Err(Error::TotalTooLarge);
        }
        match cells.iter().find(|&&tile| tile != 0 && !rules.has_tile(tile)) {
            Some(&number) => Err(Error::NotATile(number)),
            None => Ok(Self { rules, cells, numberwang: false }),
        }
    }

    /// The full board from which a chain of joins makes the largest tile that these rules allow.
    /// Only powers of two have one, and only where that tile is exact in JSON.
    pub fn summit(rules: Rules) -> Option<Self> {
        let Rules::Sums(shape, TileSet::PowersOfTwo) = rules else { return None };
        let count = Some(shape.cells()).filter(|&count| count <= 48)?;
        let mut board = Self::empty(rules);
        for (place, cell) in shape.snake().into_iter().enumerate() {
            board.cells[cell] = 1 << (count - place).max(2);
        }
        Some(board)
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// In index order, with 0 for an empty cell.
    pub fn cells(&self) -> &[u64] {
        &self.cells
    }

    pub fn top(&self) -> u64 {
        self.cells.iter().copied().max().unwrap_or(0)
    }

    pub fn total(&self) -> u64 {
        self.cells.iter().sum()
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.cells.len()).filter(|&cell| self.cells[cell] == 0)
    }

    /// The common new tile and the rare one, for the board as it stands.
    pub fn appearing(&self) -> [u64; 2] {
        match self.rules {
            Rules::Sums(_, tiles) => tiles.appearing(),
            Rules::Fifths => fifths::appearing(&self.cells),
            Rules::Numberwang => TileSet::PowersOfTwo.appearing(),
        }
    }

    /// Puts a new tile in the `nth` empty cell, and returns that cell.
    pub fn place(&mut self, nth: usize, rare: bool) -> Option<usize> {
        let cell = self.empty_cells().nth(nth)?;
        self.cells[cell] = self.appearing()[usize::from(rare)];
        Some(cell)
    }

    /// Puts a 2 or a 4 in its cell, and returns that cell. None unless it is empty.
    pub fn put(&mut self, tile: NewTile) -> Option<usize> {
        let cell = usize::from(tile.cell);
        *self.cells.get_mut(cell).filter(|held| **held == 0)? = if tile.is_four { 4 } else { 2 };
        Some(cell)
    }

    /// Slides the tiles and returns the points gained, or `None` if nothing moves.
    pub fn slide(&mut self, swipe: Swipe) -> Option<u64> {
        self.slide_tracing(swipe, |_| {})
    }

    /// As [`Self::slide`], telling `trace` the path of every tile.
    pub fn slide_tracing(&mut self, swipe: Swipe, mut trace: impl FnMut(Path)) -> Option<u64> {
        let (mut moved, mut gained) = (false, 0);
        self.rules.shape().for_each_line(swipe, |line| {
            let mut tiles = [0; Shape::LONGEST_SIDE];
            let mut origins = [0; Shape::LONGEST_SIDE];
            let mut count = 0;
            for cell in (0..line.len).map(|place| line.cell(place)) {
                (tiles[count], origins[count]) = (std::mem::take(&mut self.cells[cell]), cell);
                count += usize::from(tiles[count] != 0);
            }
            let (mut read, mut written) = (0, 0);
            while read < count {
                let (used, tile) = self.join(&tiles[read..count]).unwrap_or((1, tiles[read]));
                let (to, joins) = (line.cell(written), used > 1);
                for source in read..read + used {
                    moved |= origins[source] != to;
                    trace(Path { from: origins[source], to, tile: tiles[source], joins });
                }
                self.cells[to] = tile;
                gained += if joins { tile } else { 0 };
                (read, written) = (read + used, written + 1);
            }
        });
        moved.then_some(gained)
    }

    /// How many tiles from the start of a closed-up line become one, and the tile they make.
    #[inline]
    pub fn join(&self, line: &[u64]) -> Option<(usize, u64)> {
        match self.rules {
            Rules::Sums(_, tiles) => tiles.join(line),
            Rules::Fifths => fifths::join(line),
            Rules::Numberwang => numberwang::join(line, self.numberwang),
        }
    }

    /// The swipes that would change the board.
    pub fn legal_swipes(&self) -> impl Iterator<Item = Swipe> + '_ {
        let swipes = self.rules.shape().swipes().iter().copied();
        swipes.filter(|&swipe| self.clone().slide(swipe).is_some())
    }

    pub fn is_over(&self) -> bool {
        self.legal_swipes().next().is_none()
    }
}
