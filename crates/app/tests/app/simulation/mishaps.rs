//! What goes wrong, and the checks after each kill.

use chrono::TimeDelta;
use dobbar_store::{folder_of, list_profiles};

use super::{
    Run,
    inspect::{games_of, inspect},
};
use crate::world::DATA;

impl Run {
    pub fn cause_a_mishap(&mut self, at: usize) {
        let (rng, phone) = (&mut self.rng, &mut self.devices[at].phone);
        let mut server = self.world.server.borrow_mut();
        match rng.u32(..100) {
            // A commit takes five to ten steps, so this reaches each step of the next few.
            0..20 => phone.disk.faults().steps_to_live = Some(rng.u32(..24)),
            20..24 => phone.disk.faults().failures = rng.u32(5..40),
            24..28 => phone.disk.faults().is_full = true,
            28..31 => {
                let name = ["save.next.json", "history.jsonl"][rng.usize(..2)];
                let folder = folder_of(DATA.as_ref(), phone.last_committed);
                phone.disk.faults().unwritable.insert(folder.join(name));
            }
            31..51 => {
                let mut faults = phone.disk.faults();
                (faults.failures, faults.is_full) = (0, false);
                faults.unwritable.clear();
            }
            51..57 => phone.network_faults = rng.u32(..60),
            57..62 => phone.is_offline = !phone.is_offline && rng.bool(),
            62..72 if !server.late_copies.is_empty() => {
                let late = rng.usize(..server.late_copies.len());
                let request = server.late_copies.swap_remove(late);
                server.answer(&request, self.world.now());
            }
            72 => server.sessions.clear(),
            73..80 if self.has_wrong_clocks => {
                let minutes = [0, 0, 10, -10, 24 * 60, -24 * 60, 3 * 24 * 60, -400 * 24 * 60];
                phone.clock_error = TimeDelta::minutes(minutes[rng.usize(..minutes.len())]);
            }
            _ => {}
        }
    }

    pub fn restart(&mut self, at: usize) {
        self.kills += 1;
        let (rng, device) = (&mut self.rng, &mut self.devices[at]);
        if rng.bool() {
            device.phone.disk.cut_power();
        }
        device.catch_up();
        device.turn = None;
        let (mut all, promises) = (Vec::new(), &device.promises);
        let stored = list_profiles(&device.phone.disk.healthy_copy(), DATA.as_ref()).unwrap();
        assert!(
            promises.owed.keys().all(|profile| stored.contains(profile)),
            "a player has lost all"
        );
        for profile in stored {
            let look = if promises.doomed.contains(&profile) { games_of } else { inspect };
            let games = look(&device.phone, profile);
            promises
                .owed
                .get(&profile)
                .into_iter()
                .for_each(|owed| owed.check_kept(&games, "a restart"));
            all.extend(games);
        }
        promises.moved.check_kept(&all, "splitting a player");

        let paths = device.phone.disk.paths().into_iter();
        let is_a_bad_launch = rng.u32(..6) == 0;
        let unreadable = paths.filter(|_| is_a_bad_launch && rng.bool()).collect();
        device.phone.disk.faults().unreadable = unreadable;
        device.phone.kill_and_launch();
    }
}
