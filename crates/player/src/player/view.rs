//! The game screen's view of the player.

use dobbar_engine::{Deal, Game, Move, Rules, TileSet, day};
use dobbar_protocol::{self as wire, Stamp, View};

use super::Player;
use crate::{
    Moment, SavedGame, Slot, joins, merge,
    to_view::{self, TileStyler},
};

/// Those that cannot be played yet fill the strip up to this many.
const JOINS_SHOWN: usize = 6;

impl Player {
    pub fn stamp(&self) -> Stamp {
        Stamp { game: self.current.meta().id.to_string(), turn: self.current.turn }
    }

    pub(crate) fn is_under_way(&self, rules: Rules) -> bool {
        self.under_way_at(Slot::New(rules)).is_some()
    }

    /// The closed ranked game to show beside the one on the board, if that is another game.
    pub fn result(&self) -> Option<&SavedGame> {
        // A try that has given way to the one on the board is no result.
        let stands = |result: &&SavedGame| {
            !self.current.meta().ranked || merge::is_days_result(result, self.current.saved())
        };
        self.results.get(&self.slot).filter(|it| it.meta != self.current.meta()).filter(stands)
    }

    pub(super) fn view(&self, made: Option<Move>, moment: &Moment) -> View {
        let (game, today) = (self.current.game(), moment.today());
        let (slot, offer) = match self.slot {
            Slot::Day(date) if date == today => {
                (wire::Slot::Today, self.unfinished_yesterday(moment))
            }
            Slot::Day(_) => (wire::Slot::Today, Some(today)),
            Slot::New(_) => (wire::Slot::New, None),
            Slot::Practice => (wire::Slot::Practice, None),
        };
        View {
            stamp: self.stamp(),
            slot,
            game: self.current.meta().summary(game),
            result: self.result().map(SavedGame::summary),
            frame: to_view::frame(game, made),
            best: self.best(game.rules()),
            won: self.goal_met().map(|goal| TileStyler::of(game).top(goal)),
            can_redo: self.current.next_redo().is_some(),
            numberwang: game.is_numberwang(),
            joins: joins(game),
            today: to_view::date(today),
            today_is_done: self.slot_at_stake(Deal::Daily(today), moment).is_none(),
            millis_left: (day::end_of(today) - moment.now).num_milliseconds().unsigned_abs(),
            offer: offer.map(to_view::date),
            practice_waiting: self.slot != Slot::Practice
                && self.under_way_at(Slot::Practice).is_some(),
            tip: self.tip.filter(|_| super::tips::suits(game.board())),
            aim: self.aim(),
            rival: self.rival_view(moment),
            has_played_today: self.played.contains(today),
            streak: self.played.streak(today),
            settings: self.settings.clone(),
        }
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
