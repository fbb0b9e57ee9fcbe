//! What the players do. Each function returns None if the app dies in the middle.

use std::collections::BTreeSet;

use chrono::TimeDelta;
use dobbar_app::{Input, Profile};
use dobbar_engine::day;
use dobbar_player::backup::BackupReader;
use dobbar_protocol::{
    AccountAct, Act, Action, AskStatistics, BackUp, Cause, Consent, GameAction, Paste, Restore,
    Swipe, VariantArray, View,
};
use dobbar_views::to_view;

use super::{ACCOUNTS, Account, Run, guest_profile, inspect::RULES};
use crate::world::{PASSWORD, days_backup, rules};

impl Run {
    /// With accounts, each phone starts signed in, with a game, so that it has an owner.
    pub fn set_the_scene(&mut self) {
        let yesterday = day::at(self.world.now()).pred_opt().unwrap();
        self.backups.push((days_backup(yesterday, 6, 25), BTreeSet::new()));
        if !self.has_accounts {
            return;
        }
        ACCOUNTS.iter().for_each(|name| self.world.server.borrow_mut().add_player(name));
        for at in 0..self.devices.len() {
            let owner = ACCOUNTS[usize::from(at > 0 && self.rng.u32(..4) == 0)];
            self.devices[at].phone.sign_in(owner);
            self.devices[at].owners.insert(owner);
            self.act(at, Action::ChooseNew(rules(RULES[1])));
            self.swipe(at, 10);
            self.devices[at].phone.settle();
            self.act(at, Action::ChooseToday);
        }
    }

    pub fn take_a_turn(&mut self, at: usize) -> Option<()> {
        let (rng, phone) = (&mut self.rng, &mut self.devices[at].phone);
        let (some_rules, some_moves) = (rules(RULES[rng.usize(..2)]), rng.usize(1..40));
        let yesterday = to_view::date(day::at(phone.now()).pred_opt().unwrap());
        match rng.u32(..100) {
            0..25 => self.swipe(at, some_moves)?,
            25..28 => self.swipe(at, 400)?,
            28..38 => self.act_and_swipe(at, Action::ChooseToday, some_moves)?,
            38..45 => self.act_and_swipe(at, Action::ChooseNew(some_rules), some_moves)?,
            45..50 => self.act_and_swipe(at, GameAction::PlayAgain.into(), some_moves)?,
            50..52 => self.act_and_swipe(at, Action::OpenDay(yesterday), some_moves)?,
            52..55 => _ = self.act(at, GameAction::Undo.into())?,
            55..57 => self.take_help(at)?,
            57..59 => _ = phone.try_ask(AskStatistics { by_bikram: false })?,
            59..62 => self.back_up(at)?,
            62..67 => self.restore(at)?,
            67..75 if self.has_accounts => self.change_account(at)?,
            75..80 => phone.input(if rng.bool() { Input::Suspend } else { Input::Resume }),
            80..84 => return None,
            84..88 => self.world.pass(TimeDelta::hours(rng.i64(1..30))),
            88..91 => self.open_a_second_tab(at)?,
            91..93 => self.pick_a_wrong_file(at)?,
            // With an account, the other phone may rightly close the game meanwhile.
            93..97 if !self.has_accounts => self.swipe_under_a_wrong_clock(at)?,
            _ => phone.run_for(TimeDelta::seconds(5)),
        }
        let phone = &mut self.devices[at].phone;
        match self.rng.u32(..3) {
            0 => phone.run_for(TimeDelta::milliseconds(self.rng.i64(0..4000))),
            _ => (0..self.rng.u32(..12)).for_each(|_| _ = phone.step()),
        }
        Some(())
    }

    /// The profile on the board, and the accounts that it may belong to.
    fn profile(&mut self, at: usize) -> Option<(Profile, BTreeSet<Account>)> {
        let device = &mut self.devices[at];
        let account = device.phone.try_ask(AccountAct::Refresh)?.unwrap();
        let name = ACCOUNTS.into_iter().find(|&name| account.name.as_deref() == Some(name));
        Some(match name {
            Some(name) if account.guest => (guest_profile(name), BTreeSet::from([name])),
            _ => (Profile::Device, device.owners.clone()),
        })
    }

    pub fn act(&mut self, at: usize, action: Action) -> Option<View> {
        let (profile, owners) = self.profile(at)?;
        let device = &mut self.devices[at];
        let before = device.phone.refresh();
        device.catch_up();
        let consent = Consent { replace: true, ..Consent::default() };
        let act = Act { stamp: before.view.stamp.clone(), action: action.clone(), consent };
        let Ok(reply) = device.phone.try_ask(act)? else { return Some(before.view) };
        let (game, id) = (&reply.view.game, reply.view.stamp.game.parse().unwrap());

        // A practice copy that ends as its ranked game did becomes that game again.
        if !before.view.game.ranked && (action == GameAction::Undo.into() || game.over) {
            device.promises.release(before.view.stamp.game.parse().unwrap());
        }
        self.rightful.entry(before.view.stamp.game.parse().unwrap()).or_default().extend(&owners);
        self.rightful.entry(id).or_default().extend(owners);
        // An ending that is redone is in the history already, under the id that it had then.
        if reply.view.frame.motion.is_some() && !(game.over && before.view.can_redo) {
            // No rule can hold back a day whose game is in an unread file under a later date.
            let is_in_the_dark = self.has_wrong_clocks && !reply.view.warnings.is_empty();
            if let Some(date) =
                game.date.filter(|_| game.ranked && game.moves == 1 && !is_in_the_dark)
            {
                device.promises.check_first_try(profile, to_view::read_date(date).unwrap());
            }
            device.promises.note_move(profile, id, game.moves, game.ranked);
        }
        Some(reply.view)
    }

    fn act_and_swipe(&mut self, at: usize, action: Action, swipes: usize) -> Option<()> {
        self.act(at, action)?;
        self.swipe(at, swipes)
    }

    pub fn swipe(&mut self, at: usize, swipes: usize) -> Option<()> {
        for _ in 0..swipes {
            let swipe = Swipe::VARIANTS[self.rng.usize(..4)];
            if self.act(at, GameAction::Swipe(swipe).into())?.game.over {
                break;
            }
            if self.rng.u32(..8) == 0 {
                self.world.pass(TimeDelta::milliseconds(100));
                self.devices[at].phone.step();
            }
        }
        Some(())
    }

    fn back_up(&mut self, at: usize) -> Option<()> {
        let (_, owners) = self.profile(at)?;
        let phone = &mut self.devices[at].phone;
        if phone.try_ask(BackUp)?.is_ok() {
            self.backups.push((String::from_utf8(phone.file.take()?).unwrap(), owners));
        }
        Some(())
    }

    fn restore(&mut self, at: usize) -> Option<()> {
        let (_, owners) = self.profile(at)?;
        let (text, sources) = self.backups[self.rng.usize(..self.backups.len())].clone();
        let insists = self.rng.u32(..4) == 0;
        // A backup that is nobody's, or that may be this account's own, goes in with no question.
        if insists || sources.is_empty() || !sources.is_disjoint(&owners) {
            for arrival in BackupReader::read(&text).unwrap().arrivals() {
                self.rightful.entry(arrival.game().meta.id).or_default().extend(&owners);
            }
        }
        let phone = &mut self.devices[at].phone;
        let pasted = phone.try_ask(Paste { text, consent: Consent::default() })?;
        if insists && pasted.is_err_and(|error| error.cause == Cause::OtherAccountsBackup) {
            let _ = phone.try_ask(Restore::Anyway)?;
        }
        Some(())
    }

    fn change_account(&mut self, at: usize) -> Option<()> {
        let device = &mut self.devices[at];
        if device.phone.try_ask(AccountAct::Refresh)?.unwrap().name.is_some() {
            let _ = device.phone.try_ask(AccountAct::SignOut)?;
            if self.rng.u32(..4) == 0 {
                return Some(());
            }
        }
        let name = ACCOUNTS[self.rng.usize(..2)];
        let sign_in = AccountAct::SignIn { name: name.into(), password: PASSWORD.into() };
        if !device.phone.try_ask(sign_in)?.is_ok_and(|view| view.question.is_some()) {
            return Some(());
        }
        let adds_games = self.rng.u32(..5) == 0;
        if adds_games {
            let given = self.rightful.values_mut().filter(|it| !it.is_disjoint(&device.owners));
            given.for_each(|accounts| _ = accounts.insert(name));
            device.owners.insert(name);
        }
        if device.phone.try_ask(AccountAct::AddDevicesGames(adds_games))?.is_ok() && adds_games {
            device.owners = BTreeSet::from([name]);
        }
        Some(())
    }
}
