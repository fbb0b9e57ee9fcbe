//! Passing a phone round, and its backups. Each action returns None if the app dies.

use dobbar_app::Profile;
use dobbar_player::backup::BackupReader;
use dobbar_protocol::{
    AskPlayers, BackUp, Consent, Opened, Paste, PlayerAct, PlayerCard, Restore, SignIn,
};

use super::{PEOPLE, Run, inspect::games_of};

const MOST_PLAYERS: usize = 3;

fn profile(card: &PlayerCard) -> Profile {
    Profile::parse(&card.key.0).unwrap()
}

impl Run {
    fn players(&mut self, at: usize) -> Option<Vec<PlayerCard>> {
        Some(self.devices[at].phone.try_ask(AskPlayers)?.unwrap())
    }

    pub fn turn(&mut self, at: usize) -> Option<Profile> {
        if self.devices[at].turn.is_none() {
            self.devices[at].turn = self.players(at)?.iter().find(|it| it.is_current).map(profile);
        }
        self.devices[at].turn
    }

    pub fn change_player(&mut self, at: usize) -> Option<()> {
        let players = self.players(at)?;
        let current = players.iter().find(|it| it.is_current).unwrap();
        let name = PEOPLE[self.rng.usize(..3)].to_owned();
        let device = &mut self.devices[at];
        let act = match self.rng.u32(..8) {
            0..3 if players.len() < MOST_PLAYERS => PlayerAct::Add { name, own: None },
            0..3 if players.len() > MOST_PLAYERS => PlayerAct::Remove(current.key.clone()),
            3 => PlayerAct::Rename(name),
            _ => PlayerAct::Switch(players[self.rng.usize(..players.len())].key.clone()),
        };
        device.catch_up();
        if matches!(act, PlayerAct::Remove(_)) {
            device.promises.give_up(profile(current), &games_of(&device.phone, profile(current)));
        }
        device.turn = None;
        let answer = device.phone.try_ask(act);
        device.catch_up();
        device.promises.given_up = None;
        answer.map(drop)
    }

    pub fn back_up(&mut self, at: usize) -> Option<()> {
        let phone = &mut self.devices[at].phone;
        if phone.try_ask(BackUp)?.is_ok() {
            self.backups.push(String::from_utf8(phone.file.take()?).unwrap());
        }
        Some(())
    }

    pub fn restore(&mut self, at: usize) -> Option<()> {
        let text = self.backups[self.rng.usize(..self.backups.len())].clone();
        let paste = Paste { text: text.clone(), consent: Consent::default() };
        if !matches!(self.devices[at].phone.try_ask(paste)?, Ok(Opened::WhoseBackup { .. })) {
            return Some(());
        }
        let players = self.players(at)?;
        let choices = players.len() + usize::from(players.len() < MOST_PLAYERS);
        let chosen = players.get(self.rng.usize(..choices));
        let device = &mut self.devices[at];
        device.turn = None;
        let view = (device.phone.try_ask(Restore::For(chosen.map(|it| it.key.clone()))))
            .and_then(|_| device.phone.try_ask(dobbar_protocol::Act::refresh()));
        let is_signed_out = matches!(&view, Some(Ok(reply)) if reply.view.sign_in == SignIn::Out);
        let account = chosen.and_then(|it| device.accounts.get(&profile(it))).cloned();
        if let Some(account) = account.filter(|_| !is_signed_out) {
            let games = Vec::from_iter(BackupReader::read(&text).unwrap().arrivals().cloned());
            self.grant_all(&account, &games);
        }
        view.map(drop)
    }
}
