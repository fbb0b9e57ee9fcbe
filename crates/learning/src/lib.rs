//! What teaches: the first game's tips, help, the gallery, the lesson and progress at puzzles. Every
//! picture and figure comes from the engine, so that no page can disagree with the game. Internal.

mod binary;
mod change;
pub mod course;
pub mod endings;
mod free;
mod gallery;
mod gaps;
mod help;
pub mod tips;
mod training;

pub use binary::binary;
pub use change::{change, coins};
use dobbar_engine::{Deal, Game, Rules, compact};
use dobbar_protocol::Ceiling;
pub use free::{Free, SavedFree};
pub use gallery::{gallery, own_card};
pub use gaps::limits;
pub use help::help;
pub use training::{Own, Training};

fn ceiling(rules: Rules) -> Option<Ceiling> {
    let limit = dobbar_engine::change::ceiling(rules)?;
    Some(Ceiling { total: limit.total.to_string(), top: limit.top.to_string() })
}

/// A game played by a fixed habit until `enough` says so, or it ends.
fn sample_game(rules: Rules, enough: impl Fn(&Game) -> bool) -> Game {
    let mut game = Game::new(rules, Deal::Seed(0));
    while !enough(&game) {
        let mut swipes: Vec<_> = rules.shape().swipes().to_vec();
        // Each axis in turn toward its lower end, and away from the corner only when stuck.
        let turn = 2 * game.moves().len() % swipes.len();
        swipes.rotate_left(turn);
        compact::sort_by_key(&mut swipes, |&swipe| swipe as usize % 2);
        if !swipes.into_iter().any(|swipe| game.play(swipe).is_some()) {
            break;
        }
    }
    game
}
