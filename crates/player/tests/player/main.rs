//! The player's rules, with no window and no disk.
#![cfg(test)]

mod backup_text;
mod backups;
mod days;
mod device;
mod first_game;
mod held_days;
mod help;
mod learning;
mod merge_properties;
mod merging;
mod practice;
mod progress;
mod ranking;
mod saves;
mod version_1;
