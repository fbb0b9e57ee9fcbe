//! Everything behind the menu.

mod account;
mod backup;
mod change;
mod free;
mod gallery;
mod help;
mod history;
mod luck;
mod menu;
mod own;
mod paste;
mod replay;
mod review;
mod settings;
mod share;

use dobbar_protocol::Action;
pub use help::HelpPage;
pub use menu::Menu;
pub use paste::open_pasted;
pub use review::{can_review, open_review};
pub use share::open_share;

/// Does something to the game, and goes back to it.
fn play(action: Action) {
    crate::state::act(action);
    crate::layers::close_all();
}
