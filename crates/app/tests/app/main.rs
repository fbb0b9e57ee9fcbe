//! The real core and the real commit steps, in a world whose disk, clock and network are fake.
#![cfg(test)]

mod accounts;
mod backups;
mod challenges;
mod coaching;
mod course;
mod endings;
mod groups;
mod links;
mod pasting;
mod players;
mod progress;
mod races;
mod reminders;
mod saves;
mod sharing;
mod simulation;
mod syncing;
mod training;
mod world;
