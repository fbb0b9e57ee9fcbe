//! A classic board in one word: four bits a cell, holding the tile's power of two.

use std::sync::OnceLock;

use dobbar_engine::{Board, Rules, Shape, Swipe, TileSet};

use serde::{Deserialize, Serialize};

use crate::dice::Dice;

/// The largest power that four bits hold. Two of these do not join here; see `downgrade`.
pub const LARGEST: u8 = 15;

/// The lowest bit of every cell.
pub const EVERY_CELL: u64 = 0x1111_1111_1111_1111;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default, Serialize, Deserialize,
)]
pub struct Bitboard(pub u64);

impl Bitboard {
    pub fn from_powers(powers: [u8; 16]) -> Self {
        Self(powers.iter().rev().fold(0, |bits, &power| bits << 4 | u64::from(power & LARGEST)))
    }

    pub fn powers(self) -> [u8; 16] {
        std::array::from_fn(|cell| (self.0 >> (4 * cell)) as u8 & LARGEST)
    }

    /// None for other rules than classic, and for a tile that four bits cannot hold.
    pub fn of(board: &Board) -> Option<Self> {
        let fits = board.rules() == Rules::CLASSIC
            && board.top() <= 1 << LARGEST
            && !board.cells().contains(&1);
        fits.then(|| {
            Self::from_powers(std::array::from_fn(|cell| board.cells()[cell].max(1).ilog2() as u8))
        })
    }

    pub fn board(self) -> Board {
        let cells = self.powers().map(|power| (1 << power) & !1);
        Board::new(Rules::CLASSIC, cells.into())
            .unwrap_or_else(|_| unreachable!("sixteen small powers of two"))
    }

    /// The power of the largest tile.
    pub fn top(self) -> u8 {
        self.powers().into_iter().fold(0, u8::max)
    }

    pub fn total(self) -> u32 {
        self.powers().into_iter().map(|power| (1 << power) & !1).sum()
    }

    /// Every rotation and mirror image, itself first.
    #[inline]
    pub fn symmetries(self) -> [Self; 8] {
        let turned = self.transposed();
        let [a, b, c, d] = [self, self.upside_down(), turned, turned.upside_down()];
        [a, b, c, d, a.half_turned(), b.half_turned(), c.half_turned(), d.half_turned()]
    }

    /// For each swipe that moves something: the swipe that does the same in one of the symmetries.
    pub(crate) fn swipes_in_view(self, view: usize) -> impl Iterator<Item = (Swipe, Swipe)> {
        let seen = self.symmetries()[view];
        Slider::shared().moves(self).filter_map(move |(swipe, after)| {
            let same = Slider::shared().moves(seen).find(|it| it.1 == after.symmetries()[view])?;
            Some((swipe, same.0))
        })
    }

    /// Each board that a new tile can make of this one.
    #[inline]
    pub fn with_each_new_tile(self) -> impl Iterator<Item = Self> {
        let cells =
            (0..16).map(|cell| 1 << (4 * cell)).filter(move |cell| self.empties() & cell != 0);
        cells.flat_map(move |cell: u64| [Self(self.0 | cell), Self(self.0 | cell << 1)])
    }

    /// The lowest bit of each empty cell.
    #[inline]
    pub fn empties(self) -> u64 {
        let pairs = self.0 | self.0 >> 2;
        !(pairs | pairs >> 1) & EVERY_CELL
    }

    /// The lowest bit of each cell that holds this power.
    #[inline]
    pub(crate) fn cells_with(self, power: u8) -> u64 {
        Self(self.0 ^ (u64::from(power) * EVERY_CELL)).empties()
    }

    #[inline]
    pub fn with_new_tile(self, dice: &mut Dice) -> Self {
        self.with_new_tile_in(EVERY_CELL, dice)
    }

    /// `cells` has the lowest bit of each cell that is on the board.
    #[inline]
    pub fn with_new_tile_in(self, cells: u64, dice: &mut Dice) -> Self {
        let empties = self.empties() & cells;
        // Each nibble of the product counts the empty cells up to and including its own.
        let running = empties.wrapping_mul(EVERY_CELL);
        let count = if empties == EVERY_CELL { 16 } else { (running >> 60) as u32 };
        let (place, tenth) = dice.below_each(count, 10);
        // The one empty cell that has `place` others before it.
        let cell = Self((running << 4) ^ (u64::from(place) * EVERY_CELL)).empties() & empties;
        Self(self.0 | cell << u32::from(tenth == 9))
    }

    /// The mean of `value` over every new tile. It is told whether the tile is the rare 4.
    #[inline]
    pub fn mean_over_new_tiles(self, value: impl FnMut(Self, bool) -> f32) -> f32 {
        self.mean_over_new_tiles_in(EVERY_CELL, value)
    }

    #[inline]
    pub fn mean_over_new_tiles_in(
        self,
        cells: u64,
        mut value: impl FnMut(Self, bool) -> f32,
    ) -> f32 {
        let (mut empties, mut sum, mut count) = (self.empties() & cells, 0.0, 0.0);
        while empties != 0 {
            let cell = empties & empties.wrapping_neg();
            empties ^= cell;
            sum += 0.9 * value(Self(self.0 | cell), false);
            sum += 0.1 * value(Self(self.0 | cell << 1), true);
            count += 1.0;
        }
        sum / count
    }

    /// Turned so that its weight is at the top left, and along the top more than the side.
    pub fn upright(self) -> Self {
        const PULL: [u32; 16] = [13, 10, 8, 7, 9, 6, 4, 3, 6, 3, 2, 1, 5, 2, 1, 0];
        Self::most_pulled(self.symmetries(), PULL)
    }

    /// The view whose large tiles lie most in the cells that pull hardest.
    #[inline]
    pub(crate) fn most_pulled(views: [Self; 8], pulls: [u32; 16]) -> Self {
        let pull = |view: Self| -> u32 {
            view.powers().into_iter().zip(pulls).map(|(power, pull)| pull << power).sum()
        };
        views.into_iter().max_by_key(|&view| (pull(view), view)).unwrap_or(views[0])
    }

    #[inline]
    pub fn transposed(self) -> Self {
        let swap = |bits: u64, mask: u64, distance: u32| {
            let differing = (bits ^ bits >> distance) & mask;
            bits ^ differing ^ differing << distance
        };
        Self(swap(swap(self.0, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24))
    }

    #[inline]
    fn upside_down(self) -> Self {
        let halves = self.0.rotate_left(32);
        Self((halves & 0x0000_ffff_0000_ffff) << 16 | (halves >> 16) & 0x0000_ffff_0000_ffff)
    }

    #[inline]
    fn half_turned(self) -> Self {
        let bytes = self.0.swap_bytes();
        Self((bytes & 0x0f0f_0f0f_0f0f_0f0f) << 4 | (bytes >> 4) & 0x0f0f_0f0f_0f0f_0f0f)
    }
}

#[derive(Clone, Copy, Default)]
struct Row {
    left: u16,
    right: u16,
}

/// What a swipe does to every possible row, as the engine says.
pub struct Slider(Box<[Row; 1 << 16]>);

impl Slider {
    pub fn shared() -> &'static Self {
        static SLIDER: OnceLock<Slider> = OnceLock::new();
        SLIDER.get_or_init(|| {
            let rows: Vec<Row> = (0..=u16::MAX).map(|row| slid(row).unwrap_or_default()).collect();
            Self(rows.try_into().unwrap_or_else(|_| unreachable!("one row for each u16")))
        })
    }

    /// The board after Left, Right, Up and Down. A blocked swipe gives it unchanged.
    #[inline]
    pub fn slides(&self, board: Bitboard) -> [Bitboard; 4] {
        let (left, right) = self.rows(board);
        let (up, down) = self.rows(board.transposed());
        [left, right, up.transposed(), down.transposed()]
    }

    /// Each legal swipe, with the board after it.
    #[inline]
    pub fn moves(&self, board: Bitboard) -> impl Iterator<Item = (Swipe, Bitboard)> + use<> {
        let swipes = [Swipe::Left, Swipe::Right, Swipe::Up, Swipe::Down];
        swipes.into_iter().zip(self.slides(board)).filter(move |&(_, after)| after != board)
    }

    #[inline]
    fn rows(&self, board: Bitboard) -> (Bitboard, Bitboard) {
        let (mut left, mut right) = (0, 0);
        for shift in [0, 16, 32, 48] {
            let row = self.0[usize::from((board.0 >> shift) as u16)];
            left |= u64::from(row.left) << shift;
            right |= u64::from(row.right) << shift;
        }
        (Bitboard(left), Bitboard(right))
    }
}

fn slid(row: u16) -> Option<Row> {
    let rules = Rules::Sums(Shape::new(&[2, 4])?, TileSet::PowersOfTwo);
    // Each largest tile is made unlike the others, so that no join outgrows four bits.
    let tile = |(cell, &power): (usize, &u8)| match power {
        0 => 0,
        LARGEST => 1 << (16 + cell),
        _ => 1 << power,
    };
    let powers = Bitboard(row.into()).powers();
    let board = Board::new(rules, powers[..8].iter().enumerate().map(tile).collect()).ok()?;
    let [left, right] = [Swipe::Left, Swipe::Right].map(|swipe| {
        let mut board = board.clone();
        board.slide(swipe);
        let powers = board.cells()[..4].iter().map(|tile| tile.max(&1).ilog2().min(LARGEST.into()));
        powers.rev().fold(0, |bits, power| bits << 4 | power as u16)
    });
    Some(Row { left, right })
}
