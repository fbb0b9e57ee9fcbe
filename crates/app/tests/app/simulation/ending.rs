//! Once all is mended, each account has its own games, every phone agrees with it, and every game is
//! within some player's reach.

use std::collections::BTreeSet;

use chrono::TimeDelta;
use dobbar_games::{Arrival, GameMeta};
use dobbar_protocol::PlayerAct;

use super::{PEOPLE, Run, inspect::days_counted};
use crate::world::Faults;

fn ranked(games: &[Arrival]) -> BTreeSet<(GameMeta, &str)> {
    let games = games.iter().map(Arrival::game).filter(|game| game.meta.is_ranked());
    games.map(|game| (game.meta, game.record_text())).collect()
}

impl Run {
    pub fn mend_everything_and_check(&mut self) {
        if self.has_wrong_clocks {
            // Until then, the server rightly refuses the games of days that have not begun.
            self.world.pass(TimeDelta::days(4));
        }
        for at in 0..self.devices.len() {
            self.restart(at);
            let phone = &mut self.devices[at].phone;
            *phone.disk.faults() = Faults::default();
            (phone.network_faults, phone.is_offline, phone.clock_error) =
                (0, false, TimeDelta::zero());
            phone.kill_and_launch();
        }
        for name in PEOPLE {
            if self.world.server.borrow_mut().account_id(name).is_some() {
                self.check_account(name);
            }
        }
        for device in &mut self.devices {
            let mut in_reach = Vec::new();
            for player in device.phone.players() {
                device.phone.ask(PlayerAct::Switch(player.key)).unwrap();
                in_reach.extend(device.phone.games());
            }
            device.catch_up();
            let promises = &device.promises;
            promises
                .owed
                .values()
                .chain([&promises.moved])
                .for_each(|owed| owed.check_kept(&in_reach, "the family"));
        }
    }

    fn check_account(&mut self, name: &str) {
        for at in 0..self.devices.len() {
            self.devices[at].phone.sign_out();
            self.sign_in(at, name, false).unwrap();
            self.devices[at].phone.settle();
        }
        for at in [0, 1, 0] {
            self.devices[at].phone.wake();
        }
        self.check_holdings(name);
        let on_server = self.world.server.borrow_mut().games(name);
        let practice = self.world.server.borrow_mut().practice(name);
        let open = |games: &[Arrival]| {
            let open = games.iter().filter(|game| matches!(game, Arrival::Open(_)));
            let ranked = open.map(Arrival::game).filter(|game| game.meta.is_ranked());
            ranked.map(|game| game.record_text().to_owned()).collect::<BTreeSet<_>>()
        };
        for device in &mut self.devices {
            let account = device.phone.account();
            assert_eq!(account.name.as_deref(), Some(name));
            assert!(account.sync.is_up_to_date(), "{:?}", account.sync);
            let games = device.phone.games();
            assert_eq!(ranked(&games), ranked(&on_server), "a phone and the server disagree");
            assert_eq!(open(&games), open(&on_server), "they disagree on what is open");
            assert_eq!(days_counted(&games), days_counted(&on_server), "their days differ");
            for game in practice.iter().map(Arrival::game) {
                assert!(
                    games.iter().any(|it| it.game().meta == game.meta),
                    "a phone lacks {game:?}"
                );
            }
        }
    }
}
