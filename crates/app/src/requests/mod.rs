//! The handlers of requests. The coach's and the account's are with their own state.

mod backup;
mod pages;
mod paste;
mod play;
mod share;
mod watch;

pub(crate) use watch::WatchedGames;
