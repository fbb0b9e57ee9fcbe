//! Playing. These are answered at once, and saved afterwards.

use dobbar_engine::{Deal, Game};
use dobbar_protocol::{Act, Action, FreeAct, Handles, Reply, Responder, Visible};

use crate::{App, CoachJob, Device, Effect, ticket::Next};

impl Handles<Act> for App {
    fn handle(&mut self, act: Act, responder: Responder<Act>) {
        match self.player.help_would_close().filter(|_| act.action == Action::TakeHelp) {
            // Nothing is spent until the help is there. A browser may have to fetch it first.
            Some(rules) => {
                let act = self.then(responder.into(), |app, _, next| app.act(act, next));
                self.ask_coach(
                    CoachJob::Move(Game::new(rules, Deal::Seed(0)).board().clone()),
                    act,
                );
            }
            None => self.act(act, responder.into()),
        }
    }
}

impl App {
    fn act(&mut self, act: Act, next: Next<Reply>) {
        let is_refresh = act.action == Action::Refresh;
        let watched = match act.action {
            Action::PlayOn { game, .. } => self.watched.get(game).ok(),
            _ => None,
        };
        let closed_before = self.player.pending_archive().len();
        let mut reply = self.player.act(act, watched.map(|game| &**game), &mut self.moment);
        let mut should_vibrate = false;
        if let Ok(reply) = &mut reply {
            reply.warnings.extend(self.saving.warning());
            reply.warnings.extend(self.profile.warnings.iter().cloned());
            reply.site.clone_from(&self.site);
            reply.link = self.link.take();
            let has_joined = reply.view.frame.motion.as_ref().is_some_and(|it| it.gained > 0);
            should_vibrate = has_joined && reply.view.settings.haptics;
        }
        next.call(self, reply);
        if should_vibrate {
            self.emit(Effect::Device(Device::Vibrate));
        }
        self.commit_soon();
        if self.player.pending_archive().iter().skip(closed_before).any(|game| game.meta.ranked) {
            self.start_sync();
        } else if !is_refresh {
            self.sync_after_a_pause();
        }
    }
}

impl Handles<FreeAct> for App {
    fn handle(&mut self, act: FreeAct, responder: Responder<FreeAct>) {
        let view = self.player.act_freely(act);
        self.reply(responder, view);
        self.commit_soon();
    }
}

impl Handles<Visible> for App {
    fn handle(&mut self, Visible(is_visible): Visible, responder: Responder<Visible>) {
        self.reply(responder, Ok(()));
        match is_visible {
            true => self.start_sync(),
            false => self.suspend(),
        }
    }
}
