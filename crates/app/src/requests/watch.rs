//! Opening a closed game, and stepping through it.

use std::{collections::BTreeMap, sync::Arc};

use dobbar_engine::Record;
use dobbar_player::{Replaying, SavedGame, Watched, to_view};
use dobbar_protocol::{
    Cause, Consent, GameHandle, Handles, Opened, Replay, RequestError, Responder, Seek, Watch,
    WatchTarget,
};

use crate::{App, Ticket, ticket::Next};

/// More than the pages that can be open on top of one another.
const GAMES_KEPT: usize = 8;

#[derive(Default)]
pub(crate) struct WatchedGames {
    games: BTreeMap<GameHandle, Arc<Watched>>,
    handles_given: u32,
}

impl WatchedGames {
    pub fn add(&mut self, game: Watched) -> Replay {
        if self.games.len() == GAMES_KEPT {
            self.games.pop_first();
        }
        self.handles_given += 1;
        let replay = game.replay(GameHandle(self.handles_given));
        self.games.insert(replay.handle, Arc::new(game));
        replay
    }

    pub fn get(&self, handle: GameHandle) -> Result<&Arc<Watched>, RequestError> {
        self.games.get(&handle).ok_or(Cause::NotPossible.into())
    }

    pub fn record(&self, handle: GameHandle) -> Result<&Record, RequestError> {
        self.get(handle)?.record().ok_or(Cause::NotPossible.into())
    }

    pub fn clear(&mut self) {
        self.games.clear();
    }
}

impl Handles<Watch> for App {
    fn handle(&mut self, Watch { target, consent }: Watch, responder: Responder<Watch>) {
        let watch = self.then(responder.into(), move |app, it, next| app.watch(it, consent, next));
        let game = match target {
            WatchTarget::Finished => {
                let game = self.player.finished_game().ok_or(Cause::NotPossible.into());
                return watch.call(self, game);
            }
            WatchTarget::Result => self.player.result(),
            WatchTarget::Rival => self.player.rival(),
            // The place came from a list, so the history has been loaded.
            WatchTarget::Closed(place) => self.player.history().games().get(place),
            WatchTarget::Lapsed(date) => (self.player.lapsed_games(self.moment.today()))
                .find_map(|(lapsed, game)| (to_view::date(lapsed) == date).then_some(game)),
        };
        match game.cloned() {
            Some(game) => self.replay_saved(game, watch),
            None => watch.call(self, Err(Cause::NotPossible.into())),
        }
    }
}

impl Handles<Seek> for App {
    fn handle(&mut self, seek: Seek, responder: Responder<Seek>) {
        let game = self.watched.get(seek.game).cloned();
        self.work(move || Ok(game?.frame(seek.moves, seek.with_motion)), responder.into());
    }
}

impl App {
    fn replay_saved(&mut self, game: SavedGame, next: Next<Watched>) {
        let read = move || Replaying::of(&game).map_err(to_view::error);
        self.work(read, self.then(next, App::replay));
    }

    pub(super) fn replay(&mut self, replaying: Replaying, next: Next<Watched>) {
        match replaying.moves_left() {
            0 => next.call(self, replaying.finish().map_err(to_view::error)),
            _ => {
                self.work(|| replaying.step().map_err(to_view::error), self.then(next, App::replay))
            }
        }
    }

    pub(super) fn watch(&mut self, game: Watched, consent: Consent, next: Next<Opened>) {
        let may_watch = self.player.begin_watching(&game, consent, &mut self.moment);
        self.keep_changes();
        let opened = may_watch.map(|may_watch| match may_watch {
            true => Opened::Watching(self.watched.add(game).into()),
            false => Opened::Playing,
        });
        next.call(self, opened);
    }

    pub(super) fn take_on(&mut self, theirs: Watched, consent: Consent, next: Next<Opened>) {
        let take_on = self.then(next, move |app, (), next| {
            let own = app.player.take_on(&theirs, consent, &mut app.moment);
            app.keep_changes();
            let Ok(Some(own)) = own else { return next.call(app, own.map(|_| Opened::Playing)) };
            let compare = app.finally(next, |app, own| {
                Ok(Opened::Compared([own, theirs].map(|game| app.watched.add(game)).into()))
            });
            app.replay_saved(own, compare);
        });
        // A history that cannot be read is no reason to refuse a challenge.
        self.with_history(Ticket::new(|app, _| take_on.call(app, Ok(()))));
    }
}
