//! Other programs' games, and whatever else a message may hold.
#![cfg(test)]

mod boards;
mod formats;
mod messages;
mod samples;
mod travel;
