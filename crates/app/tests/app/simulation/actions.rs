//! What the players do. Each function returns None if the app dies in the middle.

use chrono::TimeDelta;
use dobbar_app::Input;
use dobbar_engine::day;
use dobbar_protocol::{
    Act, Action, AskStatistics, Consent, GameAction, SignIn, Swipe, VariantArray, View,
};
use dobbar_views::to_view;

use super::{PEOPLE, Run, inspect::RULES};
use crate::world::{days_backup, rules};

impl Run {
    /// With accounts, each phone starts signed in, with a game.
    pub fn set_the_scene(&mut self) {
        let yesterday = day::at(self.world.now()).pred_opt().unwrap();
        self.backups.push(days_backup(yesterday, 6, 25));
        if !self.has_accounts {
            return;
        }
        for at in 0..self.devices.len() {
            let name = PEOPLE[usize::from(at > 0 && self.rng.u32(..4) == 0)];
            self.sign_in(at, name, false);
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
            0..6 if self.has_accounts => self.change_player(at)?,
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

    pub fn act(&mut self, at: usize, action: Action) -> Option<View> {
        let profile = self.turn(at)?;
        let device = &mut self.devices[at];
        let before = device.phone.try_ask(Act::refresh())?.unwrap();
        device.catch_up();
        let consent = Consent { replace: true, ..Consent::default() };
        let act = Act { stamp: before.view.stamp.clone(), action: action.clone(), consent };
        let Ok(reply) = device.phone.try_ask(act)? else { return Some(before.view) };
        let (game, id) = (&reply.view.game, reply.view.stamp.game.parse().unwrap());

        // A practice copy that ends as its ranked game did becomes that game again.
        if !before.view.game.ranked && (action == GameAction::Undo.into() || game.over) {
            device.promises.release(before.view.stamp.game.parse().unwrap());
        }
        // An ending that is redone is in the history already, under the id that it had then.
        if reply.view.frame.motion.is_some() && !(game.over && before.view.can_redo) {
            // No rule can hold back a day whose game is in an unread file under a later date.
            let is_in_the_dark = self.has_wrong_clocks && !reply.view.warnings.is_empty();
            if let Some(date) =
                game.date.filter(|_| game.ranked && game.moves == 1 && !is_in_the_dark)
            {
                device.promises.check_first_try(profile, to_view::read_date(date).unwrap());
            }
            device.promises.note_move(profile, id, game.moves);
        }
        let has_played =
            matches!(action, Action::InGame(_)) && reply.view.stamp != before.view.stamp;
        if has_played && reply.view.sign_in != SignIn::Out {
            let account = device.accounts[&profile].clone();
            // A game that is undone to its start is kept with the moves that it had.
            let undone = if reply.view.can_redo { before.view.game.moves } else { 0 };
            self.grant(&account, id, game.moves.max(undone));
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
}
