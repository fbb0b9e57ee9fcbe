//! The rest of what an account carries: practice games and progress, as a backup's entries.
//!
//! To the server they are a set of texts that it does not read. A device fetches those that it lacks
//! and merges them. It then adds its own, and removes those that its own have replaced.

use serde::{Deserialize, Serialize};

use crate::Fingerprint;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct FetchedEntries {
    pub entries: Vec<String>,
    /// How many of the fingerprints, from the first, this answer deals with.
    pub answered: usize,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct EntryChanges {
    pub add: Vec<String>,
    pub remove: Vec<Fingerprint>,
}

impl Fingerprint {
    /// FNV-1a, in 64 bits.
    pub fn of_entry(entry: &str) -> Self {
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(entry.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
    }
}
