//! All that an event needs from outside: the time, and fresh luck.

use chrono::{DateTime, NaiveDate, Utc};
use dobbar_engine::{Deal, day};
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};

use crate::{GameId, GameMeta, Kind};

#[derive(Debug)]
pub struct Moment {
    pub now: DateTime<Utc>,
    luck: ChaCha8Rng,
}

impl Moment {
    /// `random` comes from the operating system, and is never used twice.
    pub fn new(now: DateTime<Utc>, random: [u8; 32]) -> Self {
        Self { now, luck: ChaCha8Rng::from_seed(random) }
    }

    pub fn today(&self) -> NaiveDate {
        day::at(self.now)
    }

    /// For a game that starts now. Each call gives another id.
    pub fn new_meta(&mut self, kind: Kind) -> GameMeta {
        GameMeta::new(GameId(self.new_id()), self.now, kind)
    }

    pub fn new_id(&mut self) -> u64 {
        self.luck.next_u64()
    }

    pub fn new_deal(&mut self) -> Deal {
        Deal::Seed(self.luck.next_u64())
    }
}
