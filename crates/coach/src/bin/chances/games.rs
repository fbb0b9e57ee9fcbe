//! The imitators' games, turned into lessons.

use dobbar_coach::{
    bitboard::{Bitboard, LARGEST},
    chance::{
        Level,
        network::{LEVELS, Network},
    },
    dice::Dice,
    imitator::{Imitator, Style},
    neural::squash,
};

const PLAYERS_OF_EACH_STYLE: [(Style, usize); 4] =
    [(Style::Habit, 20), (Style::Snake, 120), (Style::Free, 90), (Style::Learned, 70)];
const GAMES_TO_FIND_A_LEVEL: u32 = 60;

/// Of ten games, this many go on from another player's board. People stray into boards that are
/// above or below their level, and the chances must be right there too.
const TAKEN_OVER: u32 = 3;

/// A board after a swipe, and this level's chances of doubling its top tile once and twice.
pub struct Lesson {
    pub board: Bitboard,
    pub level: Level,
    pub chances: [f32; 2],
}

pub struct Pool {
    players: Vec<(Imitator, Level)>,
}

impl Pool {
    pub fn new(dice: &mut Dice) -> Self {
        let mut players = vec![Imitator::RANDOM; 3];
        for (style, count) in PLAYERS_OF_EACH_STYLE {
            players.extend((0..count).map(|_| Imitator::draw(style, dice)));
        }
        let rated = |player: Imitator| (player, player.level(GAMES_TO_FIND_A_LEVEL, dice));
        Self { players: players.into_iter().map(rated).collect() }
    }

    pub fn lessons(
        &self,
        count: usize,
        network: &Network,
        lambda: f32,
        dice: &mut Dice,
    ) -> Vec<Lesson> {
        let mut lessons: Vec<Lesson> = Vec::new();
        while lessons.len() < count {
            let (player, level) = self.players[dice.below(self.players.len() as u32) as usize];
            // Long games would crowd out the short ones.
            if dice.below(1000) as f32 * (level.0 - 10.0) > 1000.0 {
                continue;
            }
            let takes_over = !lessons.is_empty() && dice.below(10) < TAKEN_OVER;
            let start = match takes_over {
                true => lessons[dice.below(lessons.len() as u32) as usize].board,
                false => Bitboard::default().with_new_tile(dice),
            };
            let mut boards = vec![start];
            for board in player.play_on(start, dice) {
                boards.push(board);
                if board.top() == LARGEST {
                    break;
                }
            }
            learn_backwards(&boards, level, network, lambda, &mut lessons);
        }
        lessons
    }
}

/// Each board's chances are those of the next: `lambda` parts as they turned out, and the rest as
/// the network sees them.
fn learn_backwards(
    boards: &[Bitboard],
    level: Level,
    network: &Network,
    lambda: f32,
    lessons: &mut Vec<Lesson>,
) {
    let (mut later, mut later_top) = ([0.0; 2], 0);
    for &board in boards.iter().rev() {
        let chances = if later_top > board.top() { [1.0, later[0]] } else { later };
        later_top = board.top();
        if later_top < LARGEST {
            lessons.push(Lesson { board, level, chances });
            let outputs = network.log_odds(board);
            let seen = [0, LEVELS].map(|first| squash(level.pick(&outputs[first..])));
            later = [0, 1].map(|at| lambda * chances[at] + (1.0 - lambda) * seen[at]);
        }
    }
}
