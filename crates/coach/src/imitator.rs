//! Programs that imitate people, in training and in measuring. Each has a style, looks only
//! so far ahead, and now and then slips.

use std::sync::OnceLock;

use dobbar_engine::{Deal, Game, Rules, Swipe, VariantArray};

use crate::{
    bitboard::{Bitboard, Slider},
    chance::Level,
    dice::Dice,
    downgrade::{to_bitboard, to_familiar},
    weights,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Tries the swipes in a fixed order, unless another makes a large join.
    Habit,
    /// Keeps the largest tile in one corner, and the others in a snake from it.
    Snake,
    /// Likes room, twins and rows that are in order, whichever way they run.
    Free,
    /// Takes the swipe that the coach's network likes at a glance. Only this plays past 4096.
    Learned,
}

#[derive(Debug, Clone, Copy)]
pub struct Imitator {
    pub style: Style,
    /// How many new tiles it looks past. It looks past a second only on a crowded board.
    pub sight: u8,
    /// Of 10,000 moves, how many it makes without looking ahead.
    pub haste: u32,
    /// Of 10,000 moves, on how many it takes its second choice.
    pub doubts: u32,
    /// Of 10,000 moves, how many it makes at random.
    pub slips: u32,
}

const CROWDED: u32 = 3;
const LOST: f32 = -1e7;

impl Imitator {
    pub const RANDOM: Self =
        Self { style: Style::Habit, sight: 0, haste: 0, doubts: 0, slips: 10_000 };

    /// One of this style, of any skill.
    pub fn draw(style: Style, dice: &mut Dice) -> Self {
        let looks_ahead = matches!(style, Style::Snake | Style::Free);
        let sight = if looks_ahead { [0, 1, 1, 2, 2][dice.below(5) as usize] } else { 0 };
        // Each step of care halves its errors, and each kind of error has its own share of them.
        let care = dice.below(10);
        let mut rate = |most: u32| dice.below(most) >> care;
        Self { style, sight, haste: rate(10_000), doubts: rate(4000), slips: rate(2000) }
    }

    /// The index of its swipe and the board after it. None if the game is over.
    pub fn choose(&self, board: Bitboard, dice: &mut Dice) -> Option<(usize, Bitboard)> {
        let slides = Slider::shared().slides(board);
        let [is_hasty, doubts, slips] =
            [self.haste, self.doubts, self.slips].map(|rate| dice.below(10_000) < rate);
        let sight = match self.sight {
            _ if is_hasty => 0,
            2 if board.empties().count_ones() > CROWDED => 1,
            sight => sight,
        };
        let mut ranked: [_; 4] = std::array::from_fn(|swipe| match slides[swipe] {
            after if after == board => (f32::NEG_INFINITY, swipe),
            _ if slips => (dice.below(1 << 20) as f32, swipe),
            after if self.style == Style::Habit => (by_habit(board, after, swipe), swipe),
            after => (self.look_ahead(after, sight), swipe),
        });
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let has_second = ranked[1].0.is_finite();
        let (worth, swipe) = ranked[usize::from(doubts && has_second)];
        worth.is_finite().then_some((swipe, slides[swipe]))
    }

    /// Plays on from a board that is waiting for its new tile, and gives the board after each swipe.
    pub fn play_on(&self, mut after: Bitboard, dice: &mut Dice) -> impl Iterator<Item = Bitboard> {
        std::iter::from_fn(move || {
            (_, after) = self.choose(after.with_new_tile(dice), dice)?;
            Some(after)
        })
    }

    /// A whole game on a real deal.
    pub fn play(&self, deal: Deal, dice: &mut Dice) -> Game {
        Game::new(Rules::CLASSIC, deal).played_by(usize::MAX, |board| {
            self.choose(to_bitboard(board)?, dice).map(|(swipe, _)| Swipe::VARIANTS[swipe])
        })
    }

    pub fn level(&self, games: u32, dice: &mut Dice) -> Level {
        let ending = |_| {
            let first = Bitboard::default().with_new_tile(dice);
            Level::of_total(self.play_on(first, dice).last().unwrap_or(first).total().into()).0
        };
        Level((0..games).map(ending).sum::<f32>() / games as f32)
    }

    fn look_ahead(&self, after: Bitboard, sight: u8) -> f32 {
        if sight == 0 {
            return self.glance(after);
        }
        after.mean_over_new_tiles(|board, is_rare| {
            let sight = if is_rare { 0 } else { sight - 1 };
            let moves = Slider::shared().moves(board);
            moves.map(|(_, after)| self.look_ahead(after, sight)).fold(LOST, f32::max)
        })
    }

    fn glance(&self, board: Bitboard) -> f32 {
        let orders = match self.style {
            Style::Learned => {
                return weights::classic().map_or(0.0, |it| it.value(to_familiar(board)));
            }
            Style::Snake => [[FALLING, RISING_IF_IT_CAN, EITHER, EITHER], [FALLING; 4]],
            Style::Free | Style::Habit => [[EITHER; 4]; 2],
        };
        let (lines, mut sum) = (line_worths(), 0.0);
        for (view, orders) in [board, board.transposed()].into_iter().zip(orders) {
            for (row, order) in orders.into_iter().enumerate() {
                sum += lines[usize::from((view.0 >> (16 * row)) as u16)][order];
            }
        }
        sum
    }
}

fn by_habit(board: Bitboard, after: Bitboard, swipe: usize) -> f32 {
    // Left, Right, Up and Down.
    let liking = [3.5, 1.0, 4.0, -9.0][swipe];
    liking + (after.empties().count_ones() - board.empties().count_ones()) as f32
}

const EITHER: usize = 0;
const FALLING: usize = 1;
const RISING_IF_IT_CAN: usize = 2;

/// What each possible row is worth, for each order that it might be wanted in.
fn line_worths() -> &'static [[f32; 3]] {
    static WORTHS: OnceLock<Vec<[f32; 3]>> = OnceLock::new();
    WORTHS
        .get_or_init(|| (0..1 << 16).map(|row| line_worth(&Bitboard(row).powers()[..4])).collect())
}

fn line_worth(line: &[u8]) -> [f32; 3] {
    let size = |power: u8| f32::from(u16::from(power).pow(3));
    let tiles: Vec<u8> = line.iter().copied().filter(|&power| power > 0).collect();
    let twins = tiles.windows(2).filter(|pair| pair[0] == pair[1]).count();
    let steps = || line.windows(2).map(|pair| size(pair[1]) - size(pair[0]));
    let rises: f32 = steps().map(|step| step.max(0.0)).sum();
    let falls: f32 = steps().map(|step| (-step).max(0.0)).sum();
    let room = 12.0 * (4 - tiles.len()) as f32 + 30.0 * twins as f32;
    let base = room - 0.6 * line.iter().copied().map(size).sum::<f32>();
    [rises.min(falls), rises, falls.min(2.0 * rises)].map(|disorder| base - 2.0 * disorder)
}
