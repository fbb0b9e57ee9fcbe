//! Opening a closed or pasted game, and stepping through it.

use std::{collections::BTreeMap, sync::Arc};

use dobbar_engine::Record;
use dobbar_player::{Replaying, Watched, backup::BackupReader, to_view};
use dobbar_protocol::{
    Cause, Consent, GameHandle, Handles, Opened, PageName, Paste, RequestError, Responder, Seek,
    Watch, WatchTarget,
};

use crate::{App, ticket::Next};

/// More than the pages that can be open on top of one another.
const GAMES_KEPT: usize = 8;

#[derive(Default)]
pub(crate) struct WatchedGames {
    games: BTreeMap<GameHandle, Arc<Watched>>,
    handles_given: u32,
}

impl WatchedGames {
    fn add(&mut self, game: Arc<Watched>) -> GameHandle {
        if self.games.len() == GAMES_KEPT {
            self.games.pop_first();
        }
        self.handles_given += 1;
        self.games.insert(GameHandle(self.handles_given), game);
        GameHandle(self.handles_given)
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

enum Pasted {
    Backup(Box<BackupReader>),
    Record(Record),
    Page(PageName),
}

fn read_pasted(text: &str) -> Result<Pasted, RequestError> {
    match BackupReader::new(text.as_bytes()) {
        Err(error) if error.cause == Cause::NoBackup => {
            match (text.parse(), PageName::find(text)) {
                (Err(_), Some(page)) => Ok(Pasted::Page(page?)),
                (record, _) => record.map(Pasted::Record).map_err(to_view::error),
            }
        }
        backup => backup.map(Pasted::Backup),
    }
}

impl Handles<Paste> for App {
    fn handle(&mut self, Paste { text, consent }: Paste, responder: Responder<Paste>) {
        let open = self.then(responder.into(), move |app, pasted, next| match pasted {
            Pasted::Backup(reader) => {
                app.restore(reader, next.via(|it: Result<_, _>| it.map(Opened::Restored)));
            }
            Pasted::Page(page) => next.call(app, Ok(Opened::Page(page))),
            Pasted::Record(record) if record.moves.is_empty() => {
                let taken = app.player.take_challenge(record, consent, &mut app.moment);
                app.keep_changes();
                next.call(app, taken.map(|()| Opened::Playing));
            }
            Pasted::Record(record) => {
                let replaying = Replaying::new(app.moment.new_meta(false), record);
                app.replay_and_watch(replaying, consent, next);
            }
        });
        self.work(move || read_pasted(&text), open);
    }
}

impl Handles<Watch> for App {
    fn handle(&mut self, Watch { target, consent }: Watch, responder: Responder<Watch>) {
        let next = Next::from(responder);
        let game = match target {
            WatchTarget::Finished => {
                let game = self.player.finished_game().ok_or(Cause::NotPossible.into());
                let opened = game.and_then(|game| self.begin_watching(game, consent));
                return next.call(self, opened);
            }
            WatchTarget::Result => self.player.result(),
            WatchTarget::PutOff => self.player.put_off_game(),
            // The place came from a list, so the history has been loaded.
            WatchTarget::Listed(place) => self.player.history().games().get(place),
        };
        let Some(game) = game.cloned() else {
            return next.call(self, Err(Cause::NotPossible.into()));
        };
        let watch = self.then(next, move |app, it, next| app.replay_and_watch(it, consent, next));
        let read = move || Ok(Replaying::new(game.meta, game.record().map_err(to_view::error)?));
        self.work(read, watch);
    }
}

impl Handles<Seek> for App {
    fn handle(&mut self, seek: Seek, responder: Responder<Seek>) {
        let game = self.watched.get(seek.game).cloned();
        self.work(move || Ok(game?.frame(seek.moves, seek.with_motion)), responder.into());
    }
}

impl App {
    fn replay_and_watch(&mut self, replaying: Replaying, consent: Consent, next: Next<Opened>) {
        if replaying.moves_left() == 0 {
            let game = replaying.finish().map_err(to_view::error);
            let opened = game.and_then(|game| self.begin_watching(game, consent));
            return next.call(self, opened);
        }
        let go_on = self.then(next, move |app, it, next| app.replay_and_watch(it, consent, next));
        self.work(|| replaying.step().map_err(to_view::error), go_on);
    }

    fn begin_watching(&mut self, game: Watched, consent: Consent) -> Result<Opened, RequestError> {
        let may_watch = self.player.begin_watching(&game, consent, &mut self.moment);
        self.keep_changes();
        if !may_watch? {
            return Ok(Opened::Playing);
        }
        let game = Arc::new(game);
        Ok(Opened::Watching(game.replay(self.watched.add(Arc::clone(&game))).into()))
    }

    /// Opening a game may close a ranked one, or put another on the board.
    fn keep_changes(&mut self) {
        self.commit_soon();
        self.sync_after_a_pause();
    }
}
