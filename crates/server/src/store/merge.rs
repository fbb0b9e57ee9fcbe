//! Takes a game into an account. These are the steps of `Player::merge` for a ranked game, so
//! that the app and the server end up with the same games.

use chrono::{DateTime, Utc};
use dobbar_player::{
    Arrival, SavedGame, Slot,
    merge::{self, Addition, Placement},
};
use dobbar_sync::{ApiError, Reason};

use super::{
    games::{Games, StoredGame},
    results,
};
use crate::error::Result;

/// Each arrival is compared with every closed game that has its id, so there cannot be any number.
const MAX_GAMES_PER_ID: usize = 100;

/// If the game is refused, nothing has been written.
pub fn merge(games: &Games<'_>, arrival: &Arrival, now: DateTime<Utc>) -> Result<()> {
    let game = arrival.game();
    let same_id = games.closed_with_id(game.meta.id)?;
    let addition = addition(game, &same_id);
    if addition == Addition::New && same_id.len() >= MAX_GAMES_PER_ID {
        let message = "too many different games have this id".into();
        return Err(ApiError { error: Reason::TooLarge, message }.into());
    }
    let held = games.open_at(Slot::of(game))?;
    let placement = match arrival {
        Arrival::Closed(_) => Placement::Close,
        Arrival::Open(_) => {
            let held = held.as_ref().map(|held| &held.game);
            let result = results::of_same_day(games, game)?;
            merge::placement(game, held, addition == Addition::Known, result.as_ref())
        }
    };
    match placement {
        Placement::Ignore => {}
        Placement::Open => _ = games.put(held.map(|held| held.key), game, true)?,
        Placement::Displace => {
            held.map_or(Ok(()), |held| close(games, &held, now))?;
            games.put(None, game, true)?;
        }
        Placement::Close => {
            archive(games, game, addition, now)?;
            let ended = held.filter(|held| game.meta.ranked && merge::ends(game, &held.game));
            ended.map_or(Ok(()), |held| close(games, &held, now))?;
        }
    }
    Ok(())
}

fn addition(game: &SavedGame, same_id: &[StoredGame]) -> Addition<i64> {
    merge::addition(game, same_id.iter().map(|known| (known.key, &known.game)))
}

fn close(games: &Games<'_>, open: &StoredGame, now: DateTime<Utc>) -> Result<()> {
    games.delete(open.key)?;
    let same_id = games.closed_with_id(open.game.meta.id)?;
    archive(games, &open.game, addition(&open.game, &same_id), now)
}

fn archive(
    games: &Games<'_>,
    game: &SavedGame,
    addition: Addition<i64>,
    now: DateTime<Utc>,
) -> Result<()> {
    let key = match addition {
        Addition::Known => return Ok(()),
        Addition::Replaces(key) => games.put(Some(key), game, false)?,
        Addition::New => games.put(None, game, false)?,
    };
    results::update(games, key, game, now)
}
