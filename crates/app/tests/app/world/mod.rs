//! A world with one true clock and one server, and the phones in it.

mod disk;
mod friends;
mod phone;
mod player;
mod server;

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use chrono::{DateTime, TimeDelta, Utc};
pub use disk::{FakeDisk, Faults};
pub use friends::results;
pub use phone::{DATA, Phone, Seen};
pub use player::{days_back_from, days_backup, long_game, rules, stored_entries};
pub use server::{PASSWORD, Server};

#[derive(Clone)]
pub struct World {
    now: Rc<Cell<DateTime<Utc>>>,
    pub server: Rc<RefCell<Server>>,
}

impl World {
    /// Late in the morning of 25 December 2026 in Kathmandu.
    pub fn new() -> Self {
        let now = Rc::new(Cell::new("2026-12-25T06:00:00Z".parse().unwrap()));
        Self { now, server: Rc::new(RefCell::new(Server::new())) }
    }

    pub fn now(&self) -> DateTime<Utc> {
        self.now.get()
    }

    pub fn pass(&self, time: TimeDelta) {
        self.now.set(self.now() + time);
    }

    /// A fresh install, launched. Its seed gives it its own luck and its own way of playing.
    pub fn phone(&self, seed: u64) -> Phone {
        Phone::launched(self, FakeDisk::new(seed), DATA.into(), seed)
    }
}
