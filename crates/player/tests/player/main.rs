//! The player's rules, with no window and no disk.
#![cfg(test)]

mod backups;
mod days;
mod device;
mod learning;
mod ranking;
