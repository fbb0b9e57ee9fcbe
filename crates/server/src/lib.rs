//! The account server. This library is internal, but the flags and routes are public: see
//! docs/server.md.

pub mod backups;
mod blocking;
mod error;
mod https;
mod listen;
mod logging;
pub mod moderation;
mod names;
#[cfg(feature = "offline")]
pub mod offline;
mod passwords;
mod rates;
mod routes;
mod secrets;
mod serving;
pub mod stats;
mod store;
mod verify;

pub use https::Https;
pub use routes::{Origin, Owner, Setup, Site};
pub use serving::serve;
