//! Seeded runs in which three people play, restore and sync on two phones, and change players and
//! accounts, while disks fail,
//! clocks jump, requests go astray and the app is killed.
//!
//! `DOBBAR_SEED=7` runs one seed, and `DOBBAR_KILLS=10000` runs seeds until that many kills.

mod accounts;
mod actions;
mod ending;
mod inspect;
mod mishaps;
mod players;
mod promises;
mod slips;

use std::{
    collections::BTreeMap,
    panic::catch_unwind,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
};

use dobbar_app::Profile;
use dobbar_games::GameId;
use fastrand::Rng;
use promises::Promises;

use crate::world::{Phone, World};

const SEEDS: u64 = 200;
const TURNS: usize = 60;
const PEOPLE: [&str; 3] = ["asha", "bimal", "chandra"];

/// Its id. A name may pass from one account to another.
type Account = String;

struct Run {
    world: World,
    rng: Rng,
    devices: Vec<Device>,
    /// How many moves of each game an account may hold: those played in it, or claimed for it.
    rightful: BTreeMap<(Account, GameId), usize>,
    backups: Vec<String>,
    has_accounts: bool,
    has_wrong_clocks: bool,
    kills: usize,
}

struct Device {
    phone: Phone,
    promises: Promises,
    /// Whose turn it is, unless that may have changed.
    turn: Option<Profile>,
    /// The account that each player last signed in to.
    accounts: BTreeMap<Profile, Account>,
}

impl Device {
    fn catch_up(&mut self) {
        self.phone.seen.drain(..).for_each(|seen| self.promises.note(seen));
    }
}

impl Run {
    fn new(seed: u64) -> Self {
        let (world, mut rng) = (World::new(), Rng::with_seed(seed));
        let device = |phone| Device {
            phone,
            promises: Promises::default(),
            turn: None,
            accounts: BTreeMap::new(),
        };
        let mut run = Self {
            devices: (0..2).map(|_| device(world.phone(rng.u64(..)))).collect(),
            rightful: BTreeMap::new(),
            backups: Vec::new(),
            has_accounts: !seed.is_multiple_of(3),
            has_wrong_clocks: seed.is_multiple_of(4),
            kills: 0,
            world,
            rng,
        };
        run.set_the_scene();
        run
    }

    /// Returns the number of kills.
    fn play(mut self) -> usize {
        for _ in 0..TURNS {
            let at = self.rng.usize(..self.devices.len());
            self.cause_a_mishap(at);
            // None means that the app died.
            if self.take_a_turn(at).is_none() || self.devices[at].phone.disk.is_dead() {
                self.restart(at);
            }
        }
        self.mend_everything_and_check();
        self.kills
    }
}

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|number| number.parse().unwrap())
}

#[test]
fn nothing_is_lost_or_given_to_the_wrong_player() {
    let (only, least_kills) = (setting("DOBBAR_SEED"), setting("DOBBAR_KILLS").unwrap_or(0));
    let (seeds, kills) = (AtomicU64::new(0), AtomicU64::new(0));
    let take_seed = || {
        let is_due =
            |&taken: &u64| taken < only.map_or(SEEDS, |_| 1) || kills.load(Relaxed) < least_kills;
        seeds
            .fetch_update(Relaxed, Relaxed, |taken| Some(taken).filter(is_due).map(|it| it + 1))
            .ok()
    };
    let run_seeds = || {
        for seed in std::iter::from_fn(take_seed).map(|seed| only.unwrap_or(seed)) {
            let run = catch_unwind(|| Run::new(seed).play());
            let killed =
                run.unwrap_or_else(|_| panic!("to run this again, set DOBBAR_SEED={seed}"));
            kills.fetch_add(killed as u64, Relaxed);
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(run_seeds);
        }
    });
    let (seeds, kills) = (seeds.into_inner(), kills.into_inner());
    println!("{seeds} seeds and {kills} kills");
    assert!(kills >= seeds, "the runs were too gentle to show anything");
}

#[test]
fn the_checks_notice_a_disk_that_only_pretends_to_sync() {
    let fails = |seed| {
        let run = || {
            let run = Run::new(seed);
            run.devices.iter().for_each(|device| device.phone.disk.faults().ignores_sync = true);
            run.play()
        };
        let complaint = catch_unwind(run).err().and_then(|it| it.downcast::<String>().ok());
        complaint.is_some_and(|it| it.contains("has lost") || it.contains("gave a warning"))
    };
    assert!((0..5).any(fails));
}
