//! The game screen. This is the one place where its view is built.

use dobbar_engine::{Deal, Game, Move, Rules, TileSet, day};
use dobbar_friends::Seat;
use dobbar_games::{Games, Moment, Moved, Notice, Slot};
use dobbar_protocol::{
    self as wire, News, PlayerName, Reply, SaveWarning, Settings, SignIn, Stamp, Tip, View,
};

use crate::{
    friends, joins, progress, races, summary,
    to_view::{self, TileStyler},
};

/// Those that cannot be played yet fill the strip up to this many.
const JOINS_SHOWN: usize = 6;

/// What an action did.
pub struct Outcome {
    pub moved: Option<Moved>,
    pub notice: Option<Notice>,
}

/// What the screen shows of the player, beside their games.
pub struct Personal<'a> {
    pub settings: &'a Settings,
    pub tip: Option<Tip>,
    pub seats: Vec<Seat<'a>>,
    pub name_to_ask: Option<String>,
}

/// What the screen shows that is the device's to say.
#[derive(Default)]
pub struct Surroundings {
    pub turn_of: Option<PlayerName>,
    pub sign_in: SignIn,
    pub has_server: bool,
    pub is_signing_in: bool,
    pub warnings: Vec<SaveWarning>,
    pub site: Option<String>,
}

pub fn stamp(games: &Games) -> Stamp {
    Stamp { game: games.current().meta().id.to_string(), turn: games.current().turn }
}

pub fn reply(
    games: &Games,
    outcome: Outcome,
    personal: Personal,
    around: Surroundings,
    moment: &Moment,
) -> Reply {
    let Outcome { moved, notice } = outcome;
    let news = News {
        celebrate: moved.as_ref().is_some_and(|moved| moved.is_triumph),
        milestone: moved.as_ref().and_then(|moved| progress::milestone(games, moved.top_before)),
        notice: notice.map(|notice| match notice {
            Notice::CarriedOn => wire::Notice::CarriedOn,
            Notice::ClosedElsewhere => wire::Notice::ClosedElsewhere,
            Notice::StandingsClosed => wire::Notice::StandingsClosed,
        }),
    };
    Reply { view: view(games, moved.map(|moved| moved.made), personal, around, moment), news }
}

fn view(
    games: &Games,
    made: Option<Move>,
    personal: Personal,
    around: Surroundings,
    moment: &Moment,
) -> View {
    let (open, today) = (games.current(), moment.today());
    let (game, Surroundings { turn_of, sign_in, has_server, is_signing_in, warnings, site }) =
        (open.game(), around);
    let Personal { settings, tip, seats, name_to_ask } = personal;
    let today_is_done = games.slot_at_stake(Deal::Daily(today), moment).is_none();
    let (slot, offer) = match games.slot() {
        Slot::Day(date) if date == today => (wire::Slot::Today, games.unfinished_yesterday(moment)),
        Slot::Day(_) => (wire::Slot::Today, Some(today)),
        Slot::New(_) => (wire::Slot::New, None),
        Slot::Race => (wire::Slot::Race, None),
        Slot::Practice => {
            (wire::Slot::Practice, game.deal().date().filter(|_| !today_is_done).map(|_| today))
        }
    };
    View {
        stamp: stamp(games),
        slot,
        game: summary::of_game(open.meta(), game),
        result: games.result().map(summary::of_saved),
        frame: to_view::frame(game, made),
        best: games.best(game.rules()),
        won: progress::goal_met(games).map(|goal| TileStyler::of(game).top(goal)),
        can_redo: open.next_redo().is_some(),
        race: races::race(games),
        counts: (settings.counts == Some(true))
            .then(|| races::counts(game, open.meta().origin(game)))
            .flatten(),
        is_coached: games.is_coached(),
        has_coached_game: games.has_coached_game(),
        checkpoint: games.checkpoint().map(|tile| TileStyler::of(game).tile(tile)),
        numberwang: game.is_numberwang(),
        joins: joins(game),
        today: to_view::date(today),
        today_is_done,
        millis_left: (day::end_of(today) - moment.now).num_milliseconds().unsigned_abs(),
        day_ends: day::end_of(today).timestamp_millis(),
        offer: offer.map(to_view::date),
        practice_waiting: games.slot() != Slot::Practice
            && games.under_way_at(Slot::Practice).is_some(),
        tip,
        aim: progress::aim(games),
        rival: friends::rival(games, &seats),
        has_rankings: seats
            .iter()
            .any(|seat| friends::has_table(seat, friends::on_the_board(games))),
        name_to_ask,
        is_newcomer: games.bests().next().is_none(),
        has_own_game: games.under_way_at(Slot::New(Rules::CLASSIC)).is_some(),
        has_played_today: games.days_played().contains(today),
        streak: games.days_played().streak(today),
        settings: settings.clone(),
        turn_of,
        sign_in,
        has_server,
        must_sign_in: is_signing_in || sign_in == SignIn::Ended,
        warnings,
        site,
    }
}

/// Those that can be played come first, and the largest first among each kind.
fn joins(game: &Game) -> Vec<wire::Join> {
    if matches!(game.rules(), Rules::Sums(_, TileSet::PowersOfTwo) | Rules::Numberwang) {
        return Vec::new();
    }
    let (board, styler) = (game.board(), TileStyler::of(game));
    // The tiles that are about to appear count too, so that there is always something to show.
    let tiles = [board.cells(), &[board.appearing()[0]; 2]].concat();
    let (playable, possible) = (joins::playable(board), joins::possible(game.rules(), &tiles, 3));
    let now = playable.iter().rev().map(|join| styler.join(join));
    let later = possible.iter().rev().filter(|join| !playable.contains(join));
    let later = later.map(|join| wire::Join { is_out_of_reach: true, ..styler.join(join) });
    now.chain(later).take(JOINS_SHOWN.max(playable.len())).collect()
}

#[cfg(test)]
mod tests {
    use dobbar_engine::Board;

    use super::*;

    /// Each as how many tiles it takes, what it makes, and whether it can be played.
    fn shown(rules: &str, cells: &[u64]) -> Vec<(usize, wire::Face, bool)> {
        let board = Board::new(rules.parse().unwrap(), cells.into()).unwrap();
        let joins = joins(&Game::from_board(board, Deal::Seed(0))).into_iter();
        joins.map(|join| (join.tiles.len(), join.makes.face, !join.is_out_of_reach)).collect()
    }

    #[test]
    fn joins_that_can_be_played_come_first_however_long() {
        let mut joins = shown("3x3:a126684", &[5, 0, 1, 21, 2, 0, 85, 10, 4]);
        assert!(joins.is_sorted_by_key(|(.., is_playable)| !is_playable));
        joins.retain(|(.., is_playable)| *is_playable);
        assert_eq!(joins, [(2, wire::Face::Number(5), true)]);
        let run = shown("2x4:primes", &[1, 1, 1, 2, 0, 0, 0, 0]);
        assert_eq!(run[0], (4, wire::Face::Number(5), true));
    }

    #[test]
    fn no_join_that_can_be_played_is_left_out() {
        let joins = shown("4x4:3-smooth", &[1, 1, 2, 2, 3, 3, 4, 4, 6, 6, 8, 8, 9, 9, 12, 12]);
        assert!(joins.len() > JOINS_SHOWN && joins.iter().all(|(.., is_playable)| *is_playable));
    }
}
