//! Once all is mended, each account has its own games, and every phone agrees with it.

use std::collections::BTreeSet;

use chrono::TimeDelta;
use dobbar_app::Profile;
use dobbar_games::{Arrival, GameMeta};
use dobbar_protocol::AccountAct;

use super::{
    ACCOUNTS, Account, Run, guest_profile,
    inspect::{days_counted, inspect},
};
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
        for name in ACCOUNTS.into_iter().filter(|_| self.has_accounts).collect::<Vec<_>>() {
            self.check_account(name);
        }
    }

    fn check_account(&mut self, name: Account) {
        for device in &mut self.devices {
            device.phone.change_account(AccountAct::SignOut);
            if device.phone.sign_in(name).question.is_some() {
                device.phone.change_account(AccountAct::AddDevicesGames(false));
            }
        }
        self.devices[0].phone.wake();
        let on_server = self.world.server.borrow_mut().games(name);
        for (meta, _) in ranked(&on_server) {
            assert!(self.rightful[&meta.id].contains(name), "{name} was given game {}", meta.id);
        }
        let open = |games: &[Arrival]| {
            let open = games.iter().filter(|game| matches!(game, Arrival::Open(_)));
            let ranked = open.map(Arrival::game).filter(|game| game.meta.is_ranked());
            ranked.map(|game| game.record_text().to_owned()).collect::<BTreeSet<_>>()
        };
        for device in &mut self.devices {
            let account = device.phone.account();
            assert!(account.sync.is_up_to_date(), "{:?}", account.sync);
            let games = device.phone.games();
            assert_eq!(ranked(&games), ranked(&on_server), "a phone and the server disagree");
            assert_eq!(open(&games), open(&on_server), "they disagree on what is open");
            assert_eq!(days_counted(&games), days_counted(&on_server), "their days differ");

            device.catch_up();
            let profile = if account.guest { guest_profile(name) } else { Profile::Device };
            inspect(&device.phone, profile);
            for profile in [profile, guest_profile(name)] {
                let owed = device.promises.owed.get(&profile).cloned().unwrap_or_default();
                owed.only_ranked().check_kept(&on_server, "the account");
            }
        }
    }
}
