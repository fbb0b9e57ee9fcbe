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
/// stray and the other is longer. Of one game that went two ways, a finished way is.
pub fn is_days_result(game: &SavedGame, other: &SavedGame) -> bool {
    fn order(game: &SavedGame) -> impl Ord {
        let stray = is_stray(game).then(|| Reverse(game.moves()));
        let further = Reverse((game.over, game.score, game.moves()));
        (stray, game.meta.started, game.meta.id, further, game.letters())
    }
    order(game) < order(other)
}

/// Whether a day's closed result counts yet. It does not while a try that outranks it is open.
pub fn result_stands(closed: &SavedGame, open: Option<&SavedGame>) -> bool {
    open.is_none_or(|open| is_days_result(closed, open))
}

/// Whether `game` is a better best than `other`.
pub(crate) fn is_better(game: &SavedGame, other: &SavedGame) -> bool {
    (game.score, game.moves()) > (other.score, other.moves())
}

/// Whether a closed game ends the open one in its slot: because it is the same game, further on or
/// finished another way, or because it is the day's result whatever the open one comes to.
pub(crate) fn ends(closed: &SavedGame, open: &SavedGame) -> bool {
    let is_result = open.ranked_day().is_some() && is_days_result(closed, open);
    let has_finished_it = closed.over && (closed.identity() == open.identity() || is_result);
    closed.covers(open) || has_finished_it || gives_way(open, closed)
}

/// Of two different open games for one slot, whether `game` stays open rather than `other`.
pub(crate) fn stays_open(game: &SavedGame, other: &SavedGame) -> bool {
    fn order(game: &SavedGame) -> impl Ord {
        (game.moves(), Reverse((game.meta.started, game.meta.id)), game.letters())
    }
    order(game) > order(other)
}

/// Where a game from another device goes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Place {
    /// All its moves are here already.
    Nowhere,
    History,
    Slot,
}

#[derive(Debug, Clone, Copy)]
pub struct Plan {
    pub place: Place,
    /// The open game in its slot goes to the history. If not, an arrival that takes the slot is a
    /// later state of that game.
    pub closes_held: bool,
}

/// What is here already that bears on an arrival.
pub struct Known<'a> {
    /// The open ranked game in its slot.
    pub held: Option<&'a SavedGame>,
    /// A closed game has all its moves.
    pub is_closed: bool,
    /// It went another way somewhere, and was finished.
    pub is_finished: bool,
    /// The closed result of its day.
    pub result: Option<&'a SavedGame>,
}

/// For a ranked game or a marker, which `is_open` on the device that it comes from, or not.
pub fn plan(game: &SavedGame, is_open: bool, known: Known<'_>) -> Plan {
    let Known { held, is_closed, is_finished, result } = known;
    let place = match held {
        _ if !is_open => Place::History,
        _ if is_closed || held.is_some_and(|held| held.covers(game)) => Place::Nowhere,
        _ if game.over || is_finished || !game.is_game() => Place::History,
        _ if result.is_some_and(|result| ends(result, game)) => Place::History,
        Some(held) if !game.covers(held) && !stays_open(game, held) => Place::History,
        _ => Place::Slot,
    };
    let closes_held = held.is_some_and(|held| match place {
        Place::Nowhere => false,
        Place::History => game.meta.is_ranked() && ends(game, held),
        Place::Slot => !game.covers(held),
    });
    Plan { place, closes_held }
}
