//! Signing up, in and out, and what each account may hold. Each action returns None if the app dies.

use dobbar_games::{Arrival, GameId};
use dobbar_protocol::{AccountAct, GamesQuestion};

use super::{Account, PEOPLE, Run};
use crate::world::PASSWORD;

impl Run {
    pub fn grant(&mut self, account: &Account, game: GameId, moves: usize) {
        let most = self.rightful.entry((account.clone(), game)).or_default();
        *most = moves.max(*most);
    }

    pub fn grant_all(&mut self, account: &Account, games: &[Arrival]) {
        games.iter().for_each(|it| self.grant(account, it.game().meta.id, it.game().moves()));
    }

    fn wrongful(&self, account: &Account, mut games: Vec<Arrival>) -> Vec<Arrival> {
        games.retain(|it| {
            let most = self.rightful.get(&(account.clone(), it.game().meta.id));
            it.game().moves() > most.copied().unwrap_or(0)
        });
        games
    }

    pub fn check_holdings(&self, name: &str) {
        let mut server = self.world.server.borrow_mut();
        let Some(account) = server.account_id(name) else { return };
        let wrongful =
            self.wrongful(&account, [server.games(name), server.practice(name)].concat());
        assert_eq!(wrongful, [], "{name} was given games");
    }

    pub fn change_account(&mut self, at: usize) -> Option<()> {
        let phone = &mut self.devices[at].phone;
        if let Some(name) = phone.try_ask(AccountAct::Refresh)?.unwrap().name {
            self.check_holdings(&name);
            let deletes = self.rng.u32(..6) == 0;
            let leave = if deletes {
                AccountAct::Delete { password: PASSWORD.into() }
            } else {
                AccountAct::SignOut
            };
            let _ = self.devices[at].phone.try_ask(leave)?;
            if self.rng.bool() {
                let moves = self.rng.usize(..30);
                self.swipe(at, moves)?;
            }
        }
        if self.rng.u32(..4) == 0 {
            return Some(());
        }
        let (name, are_mine) = (PEOPLE[self.rng.usize(..3)], self.rng.u32(..3) == 0);
        self.sign_in(at, name, are_mine)
    }

    /// Signs up instead, if the name is free.
    pub fn sign_in(&mut self, at: usize, name: &str, are_mine: bool) -> Option<()> {
        let id = |run: &Self| run.world.server.borrow_mut().account_id(name);
        let (is_free, password) = (id(self).is_none(), PASSWORD.into());
        let way = match is_free {
            true => AccountAct::SignUp { name: name.into(), password },
            false => AccountAct::SignIn { name: name.into(), password },
        };
        self.devices[at].turn = None;
        let Ok(mut view) = self.devices[at].phone.try_ask(way)? else { return Some(()) };
        let (account, mut claimed) = (id(self).unwrap(), 0);
        if let Some(GamesQuestion { games, .. }) = view.question {
            claimed = if are_mine { games.count } else { 0 };
            let profile = self.turn(at)?;
            let before = super::inspect::games_of(&self.devices[at].phone, profile);
            let answer = self.devices[at].phone.try_ask(AccountAct::GamesAreMine(are_mine));
            self.devices[at].turn = None;
            let Some(Ok(answered)) = answer else {
                // The yes may have been stored.
                self.grant_all(&account, if are_mine { &before } else { &[] });
                return answer.map(drop);
            };
            view = answered;
        }
        if view.name.is_some() {
            // From the disk, since asking the app could let it die before this is noted.
            let profile = self.devices[at].phone.last_committed;
            self.devices[at].accounts.insert(profile, account.clone());
            let games = super::inspect::games_of(&self.devices[at].phone, profile);
            let joining = self.wrongful(&account, games);
            assert!(
                joining.len() <= claimed,
                "{name} claimed {claimed} games, and gets {joining:?}"
            );
            self.grant_all(&account, &joining);
        }
        Some(())
    }
}
