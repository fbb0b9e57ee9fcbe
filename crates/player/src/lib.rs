//! One player's state: games in progress, ranked or practice, bests, days, settings and merging.
//! Events and the time go in and views come out; there is no I/O and no clock. Internal.

pub mod backup;
mod days;
pub mod draw;
mod free;
mod history;
mod kept;
pub mod learn;
mod play;
mod player;

pub use history::History;
pub use kept::{GameId, Kept, Label};
pub use player::{Moment, Player, SAVE_VERSION, Save};
