//! One player's games: those under way, the history, bests and days, and how two sets of games
//! become one. It knows no screen, clock or I/O, and the server shares it. Internal.

mod consent;
mod days;
mod games;
mod history;
pub mod merge;
mod meta;
mod moment;
mod open_game;
pub mod race;
mod replaying;
mod saved_game;
mod slot;

pub use consent::{Consent, Refusal};
pub use days::{Days, is_storable};
pub use games::{Arrival, Bookmark, Games, Moved, Notice, StoredGames, summit_tile};
pub use history::History;
pub use meta::{GameId, GameMeta, Kind, Origin};
pub use moment::Moment;
pub use open_game::{OpenGame, Resumable};
pub use replaying::{Replaying, Watched};
pub use saved_game::{Entry, SavedGame};
pub use slot::Slot;
