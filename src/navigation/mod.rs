//! The way to every page: by name, or by opening a game, a pasted text or a link.

mod exits;
mod links;
mod menu;
mod open;

use dobbar_protocol::{Habit, Key, Luck, PageName, PuzzleAct, Replay, Rules, Several, SomeGames};
pub use exits::{ExitLink, Taking};
pub use links::{follow_browsers_link, follow_systems_link, open_link};
pub use menu::{MenuRows, Sidebar};
pub use open::{
    answer_invitation, open_file, open_one, open_pasted, restore_a_file, restore_for, watch,
};

use crate::later;

pub enum Destination {
    Named(PageName),
    /// To learn from a game is to begin where it was lost.
    Game {
        replay: Replay,
        to_learn: bool,
    },
    Group(Key),
    /// Friends' results at one game.
    Challenge(Luck),
    Several(Several),
    /// With these cells.
    Analysis(Vec<u64>),
    /// Of the course.
    Stage(Habit),
    Puzzle(PuzzleAct),
    Demonstration(Rules),
    /// With the name in it.
    WhoseBackup(Option<String>, SomeGames),
}

pub fn navigate(to: Destination) {
    later::with(|later| (later.show)(to));
}

pub fn open_page(name: PageName) {
    navigate(Destination::Named(name));
}

pub fn open_replay(replay: Replay) {
    navigate(Destination::Game { replay, to_learn: false });
}

pub fn open_review(replay: Replay) {
    navigate(Destination::Game { replay, to_learn: true });
}
