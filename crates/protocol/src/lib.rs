//! The types that pass between the interface and the core, defined once. Internal.
//!
//! Numbers that may pass 2^53 travel as strings, because JSON would round them. The interface
//! reads fields by their place, so no type here may be untagged, or flatten, skip or alias a field.

/// Gives each item the derives that it needs to travel.
macro_rules! wire {
    ($($item:item)*) => {
        $(#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)] $item)*
    };
}

mod account;
mod board;
mod coach;
mod course;
mod endings;
mod error;
mod event;
mod friends;
mod game;
mod history;
mod learn;
mod lesson;
mod links;
mod players;
mod race;
mod requests;
mod settings;
mod train;

pub use strum::VariantArray;
pub use {
    account::*, board::*, coach::*, course::*, endings::*, error::*, event::*, friends::*, game::*,
    history::*, learn::*, lesson::*, links::*, players::*, race::*, requests::*, settings::*,
    train::*,
};
