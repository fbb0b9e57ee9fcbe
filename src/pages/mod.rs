//! Everything behind the menu.

mod about;
mod account;
mod backup;
mod demonstration;
mod gallery;
mod help;
mod history;
mod keeping;
mod lesson;
mod links;
mod menu;
mod named;
mod on_demand;
mod open;
mod own;
mod paste;
mod replay;
mod review;
mod settings;
mod several;
mod train;
mod versus;
mod viewer;

pub use demonstration::demonstrate_once;
pub use keeping::KeepingOffer;
pub use links::{OpenInApp, follow_browsers_link, follow_systems_link};
pub use on_demand::{open, open_replay, open_review};
pub use open::{open_pasted, watch};
pub use review::can_review;
