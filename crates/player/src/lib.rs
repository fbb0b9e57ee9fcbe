//! One player's state: games in progress, ranked or practice, bests, days, settings and merging.
//! Events and the time go in and views come out; there is no I/O and no clock. Internal.

pub mod backup;
mod days;
mod free;
mod history;
mod joins;
pub mod learn;
pub mod merge;
mod moment;
mod open_game;
mod owner;
mod player;
mod replaying;
mod saved_game;
mod slot;
pub mod to_view;
pub mod training;

pub use history::{History, statistics};
pub use moment::Moment;
pub use open_game::Resumable;
pub use owner::{AccountId, Owner};
pub use player::{Arrival, Player, SAVE_VERSION, Save, SaveError, Watched};
pub use replaying::Replaying;
pub use saved_game::{GameId, GameMeta, SavedGame};
pub use slot::Slot;

/// By way of bytes, as all other JSON is read. Each type is compiled again for every kind of
/// source, and a browser has to fetch it all.
fn from_value<T: serde::de::DeserializeOwned>(value: &serde_json::Value) -> serde_json::Result<T> {
    serde_json::from_slice(value.to_string().as_bytes())
}
