//! Takes a game into an account, by the plan that the app follows too.

use chrono::{DateTime, Utc};
use dobbar_games::{
    Arrival, SavedGame, Slot,
    merge::{self, Addition, Known, Place},
};
use dobbar_sync::{ApiError, Reason};

use super::{
    games::{GameRows, StoredGame},
    results,
};
use crate::error::Result;

/// Each arrival is compared with every closed game that has its id, so there cannot be any number.
const MAX_GAMES_PER_ID: usize = 100;

/// If the game is refused, nothing has been written.
pub fn merge(games: &GameRows<'_>, arrival: &Arrival, now: DateTime<Utc>) -> Result<()> {
    let game = arrival.game();
    let same_id = games.closed_with_id(game.meta.id)?;
    let addition = addition(game, &same_id);
    if addition == Addition::New && same_id.len() >= MAX_GAMES_PER_ID {
        let message = "too many different games have this id".into();
        return Err(ApiError { error: Reason::TooLarge, message }.into());
    }
    let held = games.open_at(Slot::of(game))?;
    let is_open = matches!(arrival, Arrival::Open(_));
    // Only an open game can give way to a result.
    let result = if is_open { results::of_same_day(games, game)? } else { None };
    let known = Known {
        held: held.as_ref().map(|held| &held.game),
        is_closed: addition == Addition::Known,
        is_finished: same_id.iter().any(|it| it.game.over && it.game.identity() == game.identity()),
        result: result.as_ref(),
    };
    let plan = merge::plan(game, is_open, known);
    if plan.place == Place::History {
        archive(games, game, addition)?;
    }
    if let Some(held) = held.as_ref().filter(|_| plan.closes_held) {
        close(games, held)?;
    }
    if plan.place == Place::Slot {
        games.put(held.filter(|_| !plan.closes_held).map(|held| held.key), game, true)?;
    }
    results::rank(games, game, now)
}

fn addition(game: &SavedGame, same_id: &[StoredGame]) -> Addition<i64> {
    merge::addition(game, same_id.iter().map(|known| (known.key, &known.game)))
}

fn close(games: &GameRows<'_>, open: &StoredGame) -> Result<()> {
    games.delete(open.key)?;
    let same_id = games.closed_with_id(open.game.meta.id)?;
    archive(games, &open.game, addition(&open.game, &same_id))
}

fn archive(games: &GameRows<'_>, game: &SavedGame, addition: Addition<i64>) -> Result<()> {
    let key = match addition {
        Addition::Known => return Ok(()),
        Addition::Replaces(key) => games.put(Some(key), game, false)?,
        Addition::New => games.put(None, game, false)?,
    };
    results::update(games, key, game)
}
