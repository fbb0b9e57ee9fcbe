//! A program that knows nothing but the course's sentences. It pictures two swipes, and no new tile
//! but the one that would force it out of its corner. Each sentence outranks those after it.

use dobbar_coach::{
    bitboard::{Bitboard, Slider},
    dice::Dice,
    habits::Habit,
    shape::{Line, forced_risk, is_locked, neighbours},
};
use dobbar_engine::Swipe;

/// It picks the bottom left corner.
const ROW: Line = [12, 13, 14, 15];
/// The chain turns at the row's end, and runs back along this one.
const SECOND_ROW: Line = [11, 10, 9, 8];

/// With the habits of so many stages.
#[derive(Clone, Copy)]
pub struct Pupil(pub usize);

fn is_home(board: Bitboard) -> bool {
    board.powers()[ROW[0]] == board.top()
}

/// Free cells, and pairs that touch and could free one more.
fn room(board: Bitboard) -> u32 {
    let powers = board.powers();
    let twins = |cell: usize| {
        neighbours(cell).filter(move |&next| next > cell && powers[next] == powers[cell])
    };
    board.empties().count_ones()
        + (0..16).filter(|&cell| powers[cell] > 0).flat_map(twins).count() as u32
}

impl Pupil {
    fn has(self, habit: Habit) -> bool {
        (habit as usize) < self.0
    }

    /// Whether it would plan on this as its second swipe.
    fn thinks_of(self, swipe: Swipe, board: Bitboard) -> bool {
        match swipe {
            _ if !self.has(Habit::Corner) => true,
            // "Swipe toward your corner."
            Swipe::Left | Swipe::Down => true,
            // "A locked row makes a third swipe safe", and "win the corner back".
            Swipe::Right => {
                self.has(Habit::Row) && is_locked(board, ROW)
                    || self.has(Habit::Return) && !is_home(board)
            }
            _ => false,
        }
    }

    /// How well it likes a swipe that leaves `after`, with a second that leaves `then`.
    fn liking(self, swipe: Swipe, after: Bitboard, then: Bitboard) -> impl Ord + use<> {
        let read = |line: Line| line.map(|cell| then.powers()[cell]);
        (
            // "Keep the biggest tile in its corner, and never swipe away from its row unless you must."
            self.has(Habit::Corner).then(|| (swipe != Swipe::Up, is_home(after))),
            // "Leave no board where a new tile could force you out."
            self.has(Habit::Return).then(|| -(100.0 * forced_risk(after)) as i32),
            // "Fill its row from big to small."
            self.has(Habit::Row).then(|| read(ROW)),
            // "Build the next tile beside the last, back along the second row."
            self.has(Habit::Beside).then(|| read(SECOND_ROW)),
            // The game's own first tip: join tiles.
            room(then),
        )
    }

    /// The board after its swipe. None if the game is over.
    pub fn choose(self, board: Bitboard, dice: &mut Dice) -> Option<Bitboard> {
        let plans = Slider::shared().moves(board).flat_map(|(swipe, after)| {
            let seconds =
                Slider::shared().moves(after).filter(move |it| self.thinks_of(it.0, after));
            seconds
                .map(|it| it.1)
                .chain([after])
                .map(move |then| (self.liking(swipe, after, then), after))
        });
        let by_lot = plans.map(|(liking, after)| (liking, dice.below(1000), after));
        by_lot.max().map(|(.., after)| after)
    }

    /// Each board that it faces in a whole game.
    pub fn play(self, seed: u64) -> impl Iterator<Item = Bitboard> {
        let mut dice = Dice(seed);
        let first = Bitboard::default().with_new_tile(&mut dice).with_new_tile(&mut dice);
        std::iter::successors(Some(first), move |&board| {
            Some(self.choose(board, &mut dice)?.with_new_tile(&mut dice))
        })
    }
}
