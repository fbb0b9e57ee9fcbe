//! Accidents that must cost nothing. Each function returns None if the app dies in the middle.

use chrono::TimeDelta;
use dobbar_protocol::{Action, Consent, GameAction, OpenFile, Restore};

use super::Run;

impl Run {
    pub fn take_help(&mut self, at: usize) -> Option<()> {
        let has_no_coach = self.rng.bool();
        self.devices[at].phone.has_no_coach = has_no_coach;
        let before = self.act(at, Action::Refresh)?;
        self.act(at, GameAction::TakeHelp.into())?;
        let after = self.act(at, Action::Refresh)?;
        let became_practice = before.game.at_stake()
            && !after.game.ranked
            && (after.frame.board, after.game.date) == (before.frame.board, before.game.date);
        assert!(!(has_no_coach && became_practice && before.game.moves > 0), "no help was given");
        Some(())
    }

    /// The new tab loads what the old one has stored, which is as good as a kill.
    pub fn open_a_second_tab(&mut self, at: usize) -> Option<()> {
        let device = &mut self.devices[at];
        device.phone.try_ask(dobbar_protocol::Act::refresh())?.ok()?;
        if !device.phone.give_way() {
            return Some(());
        }
        device.catch_up();
        let is_whole = device.phone.disk.is_dead() || device.promises.is_all_committed();
        assert!(is_whole, "a tab gave way with moves that it had not saved");
        None
    }

    pub fn pick_a_wrong_file(&mut self, at: usize) -> Option<()> {
        let phone = &mut self.devices[at].phone;
        phone.file = Some((0..2000).map(|_| self.rng.u8(..)).collect());
        assert!(phone.try_ask(Restore::FromFile)?.is_err());
        assert!(phone.try_ask(OpenFile(Consent::default()))?.is_err());
        Some(())
    }

    pub fn swipe_under_a_wrong_clock(&mut self, at: usize) -> Option<()> {
        let before = self.act(at, Action::ChooseToday)?;
        let error = TimeDelta::days([2, 3, 3 * 365, -400][self.rng.usize(..4)]);
        self.has_wrong_clocks = true;
        self.devices[at].phone.clock_error += error;
        let swiped = self.act(at, Action::ChooseToday).and_then(|_| self.swipe(at, 3));
        self.devices[at].phone.clock_error -= error;
        swiped?;
        let after = self.act(at, Action::ChooseToday)?;
        // Under a clock that is a year behind, a week of later days has been played already.
        if before.game.at_stake()
            && self.devices[at].phone.clock_error > -TimeDelta::weeks(1)
            && before.game.date == Some(before.today)
            && after.today == before.today
        {
            assert_eq!(after.game, before.game, "a wrong clock has cost the day's game");
        }
        Some(())
    }
}
