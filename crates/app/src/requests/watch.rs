//! Opening a closed game, and stepping through it.

use std::{collections::BTreeMap, sync::Arc};

use dobbar_coach::judge::LARGEST_TAUGHT;
use dobbar_engine::has_verse_board;
use dobbar_friends::Seat;
use dobbar_games::{Consent, GameMeta, Moment, Replaying, SavedGame, Watched};
use dobbar_protocol::{
    self as wire, Answered, Cause, GameHandle, Handles, Key, Opened, Replay, RequestError, Seek,
    Watch, WatchTarget,
};
use dobbar_views::{
    friends::{read_key, read_luck},
    summary, to_view,
};

use crate::{core::Core, friends};

/// More than the pages that can be open on top of one another.
const GAMES_KEPT: usize = 8;

#[derive(Default)]
pub(super) struct WatchedGames {
    games: BTreeMap<GameHandle, Arc<Watched>>,
    handles_given: u32,
}

/// Gives the game a handle.
pub(super) fn show(core: &Core, game: Watched) -> Replay {
    let mut watched = core.requests.watched.get();
    if watched.games.len() == GAMES_KEPT {
        watched.games.pop_first();
    }
    watched.handles_given += 1;
    let replay = Replay {
        handle: GameHandle(watched.handles_given),
        game: summary::of_game(game.meta, &game.game),
        is_quick_to_review: game.game.board().top() <= LARGEST_TAUGHT,
        steps: game.game.times().into_iter().flat_map(|times| times.steps()).collect(),
        fits_verse: has_verse_board(game.game.rules()),
        last: to_view::frame(&game.game, None),
    };
    watched.games.insert(replay.handle, Arc::new(game));
    replay
}

pub(crate) fn watched(core: &Core, handle: GameHandle) -> Result<Arc<Watched>, RequestError> {
    core.requests.watched.get().games.get(&handle).cloned().ok_or(Cause::NotPossible.into())
}

pub(crate) fn close_watched_games(core: &Core) {
    core.requests.watched.get().games.clear();
}

impl Handles<Watch> for Core {
    async fn handle(&self, Watch { target, consent }: Watch) -> Answered<Watch> {
        let game = match target {
            WatchTarget::Place { group, luck, person } => {
                let replaying = |seat: &Seat, _: &Moment| from_table(seat, &luck, &person);
                replay(self, friends::at_table(self, group.as_ref(), replaying).await??).await?
            }
            _ => replay_saved(self, find(self, target).ok_or(Cause::NotPossible)?).await?,
        };
        watch(self, game, to_view::read_consent(consent))
    }
}

/// The player's own keeps its id. Anybody else's is as a pasted game.
fn from_table(seat: &Seat, luck: &wire::Luck, person: &Key) -> Result<Replaying, RequestError> {
    let (luck, person, today) = (read_luck(luck)?, read_key(person)?, seat.myself.heard);
    let record = luck.record(seat.score(luck, person).as_ref());
    let own = seat.games.result_with(luck.rules, luck.deal, today).filter(|_| person == seat.me);
    let own = own.filter(|own| own.record().is_ok_and(|it| it == record)).map(|own| own.meta);
    Ok(Replaying::new(own.unwrap_or_else(GameMeta::pasted), record))
}

fn find(core: &Core, target: WatchTarget) -> Option<SavedGame> {
    let games = &core.player.get().games;
    let found = match target {
        WatchTarget::Finished => Some(games.current().saved()).filter(|game| game.over),
        WatchTarget::Result => games.result(),
        WatchTarget::Place { .. } => None,
        // The place came from a list, so the history has been loaded.
        WatchTarget::Closed(place) => games.history().games().get(place),
        WatchTarget::Lapsed(date) => (games.lapsed_games(core.today()))
            .find_map(|(lapsed, game)| (to_view::date(lapsed) == date).then_some(game)),
    };
    found.cloned()
}

impl Handles<Seek> for Core {
    async fn handle(&self, Seek { game, moves, with_motion }: Seek) -> Answered<Seek> {
        let watched = watched(self, game)?;
        Ok(self.work(move || summary::frame_after(&watched.game, moves, with_motion)).await)
    }
}

async fn replay_saved(core: &Core, game: SavedGame) -> Result<Watched, RequestError> {
    let replaying = core.work(move || Replaying::of(&game)).await;
    replay(core, replaying.map_err(to_view::error)?).await
}

pub(crate) async fn replay(core: &Core, mut replaying: Replaying) -> Result<Watched, RequestError> {
    while replaying.moves_left() > 0 {
        replaying = core.work(|| replaying.step()).await.map_err(to_view::error)?;
    }
    replaying.finish().map_err(to_view::error)
}

pub(super) fn watch(core: &Core, game: Watched, consent: Consent) -> Result<Opened, RequestError> {
    let may_watch = core.change_games(|games, now| games.begin_watching(&game, consent, now))?;
    Ok(if may_watch { Opened::Watching(show(core, game).into()) } else { Opened::Playing })
}
