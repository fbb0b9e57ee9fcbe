//! Games as the screens show them: from the engine's and the games' types to the protocol's, and
//! back for what the player sends. Nothing here changes a game. Internal.

pub mod friends;
pub mod history;
pub mod joins;
pub mod progress;
pub mod races;
pub mod screen;
pub mod statistics;
pub mod summary;
pub mod to_view;
