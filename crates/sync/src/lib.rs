//! What an account's routes take and give. The crate is internal, but the JSON is public: see
//! docs/server.md. Only the `client` feature does any I/O.

mod api;
mod bodies;
#[cfg(feature = "client")]
mod client;
mod entries;
mod games;

#[cfg(feature = "client")]
pub use client::Client;
pub use {api::*, bodies::*, entries::*, games::*};

/// The largest body that `POST /v2/games/send` takes: a game of a million moves.
pub const MAX_BATCH_BYTES: usize = 1 << 20;

/// The most games that one request may send or fetch.
pub const MAX_BATCH_GAMES: usize = 500;
