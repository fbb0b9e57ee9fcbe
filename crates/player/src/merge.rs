//! The rules by which two sets of ranked games become one. The app and the server both use these,
//! so they always come to the same result.

use std::cmp::Reverse;

use crate::SavedGame;

/// An unfinished try with fewer moves than this was probably a stray swipe.
const FEWEST_MOVES_OF_A_REAL_TRY: usize = 20;

/// How a closed game relates to the closed games that have its id.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Addition<Key> {
    /// One of them has all its moves already.
    Known,
    /// It is this one, played further.
    Replaces(Key),
    /// It is new, or its id went two ways and both are kept.
    New,
}

pub fn addition<'a, Key>(
    game: &SavedGame,
    same_id: impl IntoIterator<Item = (Key, &'a SavedGame)>,
) -> Addition<Key> {
    let mut found = Addition::New;
    for (key, known) in same_id {
        if known.covers(game) {
            return Addition::Known;
        } else if game.covers(known) {
            found = Addition::Replaces(key);
        }
    }
    found
}

fn is_stray(game: &SavedGame) -> bool {
    !game.over && game.moves() < FEWEST_MOVES_OF_A_REAL_TRY
}

/// Whether a try at a day was only a stray swipe or two beside this other try.
pub(crate) fn gives_way(game: &SavedGame, to: &SavedGame) -> bool {
    game.ranked_day().is_some() && is_stray(game) && to.moves() > game.moves()
}

/// Whether `game` is the day's result rather than `other`: the earlier start is, unless it is a
/// stray and the other is longer.
pub fn is_days_result(game: &SavedGame, other: &SavedGame) -> bool {
    fn order(game: &SavedGame) -> impl Ord {
        let stray = is_stray(game).then(|| Reverse(game.moves()));
        let further = Reverse((game.score, game.moves()));
        (stray, game.meta.started, game.meta.id, further, game.letters())
    }
    order(game) < order(other)
}

/// Whether `game` is a better best than `other`.
pub(crate) fn is_better(game: &SavedGame, other: &SavedGame) -> bool {
    (game.score, game.moves()) > (other.score, other.moves())
}

/// Whether a closed game ends the open one in its slot: because it is the same game, or a longer
/// try at the same day than a stray one.
pub fn ends(closed: &SavedGame, open: &SavedGame) -> bool {
    closed.covers(open) || gives_way(open, closed)
}

/// Of two different open games for one slot, whether `game` stays open rather than `other`.
pub fn stays_open(game: &SavedGame, other: &SavedGame) -> bool {
    fn order(game: &SavedGame) -> impl Ord {
        (game.moves(), Reverse((game.meta.started, game.meta.id)), game.letters())
    }
    order(game) > order(other)
}

/// What to do with an open game from another device.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Placement {
    /// All its moves are here already.
    Ignore,
    /// Keep it as a closed game.
    Close,
    /// Put it in its slot. Any game there is an earlier state of it.
    Open,
    /// Put it in its slot, and close the game that is there.
    Displace,
}

/// `held` is the open ranked game in the arrival's slot, `is_closed` says that a closed game has
/// all the arrival's moves, and `result` is the closed result of its day.
pub fn placement(
    arrival: &SavedGame,
    held: Option<&SavedGame>,
    is_closed: bool,
    result: Option<&SavedGame>,
) -> Placement {
    match held {
        _ if is_closed || held.is_some_and(|held| held.covers(arrival)) => Placement::Ignore,
        _ if arrival.over || arrival.is_marker() => Placement::Close,
        _ if result.is_some_and(|result| gives_way(arrival, result)) => Placement::Close,
        None => Placement::Open,
        Some(held) if arrival.covers(held) => Placement::Open,
        Some(held) if stays_open(arrival, held) => Placement::Displace,
        Some(_) => Placement::Close,
    }
}
