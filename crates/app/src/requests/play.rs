//! Playing. These are answered at once, and saved afterwards.

use dobbar_games::{Moment, Watched};
use dobbar_player::Player;
use dobbar_protocol::{Act, Action, Answered, FreeAct, GameAction, Handles, RequestError, Visible};
use dobbar_views::screen::{Outcome, Surroundings};

use super::watched;
use crate::{
    Device, Effect,
    coaching::{self, jobs::Advise},
    core::Core,
    players, saving, sync,
};

impl Handles<Act> for Core {
    async fn handle(&self, act: Act) -> Answered<Act> {
        let at_stake = self.player.get().games.help_would_close();
        if let Some(board) = at_stake.filter(|_| may_need_the_coach(&act)) {
            // Nothing is spent until the help is there. A browser may have to fetch it first.
            coaching::ask(self, Advise(board)).await?;
        }
        play(self, act, Player::act)
    }
}

pub(super) fn may_need_the_coach(act: &Act) -> bool {
    act.action == GameAction::TakeHelp.into()
}

type Acting = fn(&mut Player, Act, Option<&Watched>, &mut Moment) -> Result<Outcome, RequestError>;

pub(super) fn play(core: &Core, act: Act, acting: Acting) -> Answered<Act> {
    let is_refresh = act.action == Action::Refresh;
    let watched = match act.action {
        Action::InGame(GameAction::PlayOn { game, .. }) => watched(core, game).ok(),
        _ => None,
    };
    let (mut player, mut moment) = (core.player.get(), core.moment.get());
    let closed_before = player.games.pending_archive().len();
    let outcome = acting(&mut player, act, watched.as_deref(), &mut moment);

    saving::soon(core);
    if player.games.pending_archive().iter().skip(closed_before).any(|it| it.meta.is_ranked()) {
        sync::at_once(core);
    } else if !is_refresh {
        sync::after_a_pause(core);
    }
    let is_signing_in = core.account.get().is_signing_in();
    let has_server = core.account.get().has_server();
    let around = Surroundings {
        is_signing_in,
        has_server,
        turn_of: players::turn_of(core, &player),
        sign_in: core.account.get().sign_in(),
        warnings: saving::warnings(core),
        site: core.site.clone(),
    };
    let reply = player.reply(outcome?, around, &moment);
    let has_joined = reply.view.frame.motion.as_ref().is_some_and(|motion| motion.gained > 0);
    if has_joined && reply.view.settings.haptics {
        core.emit(Effect::Device(Device::Vibrate));
    }
    Ok(reply)
}

impl Handles<FreeAct> for Core {
    async fn handle(&self, act: FreeAct) -> Answered<FreeAct> {
        self.keep_changes();
        self.player.get().free.act(act)
    }
}

impl Handles<Visible> for Core {
    async fn handle(&self, Visible(is_visible): Visible) -> Answered<Visible> {
        match is_visible {
            true => sync::at_once(self),
            false => self.suspend(),
        }
        Ok(())
    }
}
