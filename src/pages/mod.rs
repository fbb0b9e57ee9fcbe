//! Everything behind the menu.

mod account;
mod backup;
mod change;
mod demonstration;
mod free;
mod gallery;
mod help;
mod history;
mod keeping;
mod menu;
mod named;
mod open;
mod own;
mod paste;
mod replay;
mod review;
mod settings;
mod versus;
mod viewer;

pub use demonstration::demonstrate_once;
pub use keeping::KeepingOffer;
pub use named::{follow_link, open};
pub use open::{open_pasted, watch};
pub use replay::open_replay;
pub use review::{can_review, open_review};
