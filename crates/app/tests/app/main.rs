//! The real core and the real commit steps, in a world whose disk, clock and network are fake.
#![cfg(test)]

mod accounts;
mod backups;
mod coaching;
mod saves;
mod simulation;
mod syncing;
mod world;
