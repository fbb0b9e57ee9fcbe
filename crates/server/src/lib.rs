//! The account server. This library is internal, but the flags and routes are public: see
//! docs/server.md.

mod blocking;
pub mod commands;
mod error;
mod listen;
mod logging;
mod names;
#[cfg(feature = "offline")]
pub mod offline;
mod passwords;
mod rates;
mod routes;
mod secrets;
mod store;
mod verify;
