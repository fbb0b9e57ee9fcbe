//! The game screen's view of the player.

use dobbar_engine::{Deal, Game, Move, Rules, TileSet, day};
use dobbar_protocol::{self as wire, Stamp, View};

use super::{Player, progress};
use crate::{
    Moment, SavedGame, Slot,
    to_view::{self, TileStyler},
};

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
        self.results.get(&self.slot).filter(|result| result.meta != self.current.meta())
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
        let goal = game.rules().goal().filter(|_| game.is_won());
        View {
            stamp: self.stamp(),
            slot,
            game: self.current.meta().summary(game),
            result: self.result().map(SavedGame::summary),
            frame: to_view::frame(game, made),
            best: self.best(game.rules()),
            won: goal.map(|goal| TileStyler::of(game).tile(goal)),
            can_redo: self.current.next_redo().is_some(),
            numberwang: game.is_numberwang(),
            joins: joins(game),
            today: to_view::date(today),
            today_is_done: self.slot_at_stake(Deal::Daily(today), moment).is_none(),
            millis_left: (day::end_of(today) - moment.now).num_milliseconds().unsigned_abs(),
            offer: offer.map(to_view::date),
            practice_waiting: self.slot != Slot::Practice
                && self.under_way_at(Slot::Practice).is_some(),
            tip: self.tip.filter(|_| game.rules() == Rules::CLASSIC),
            aim: progress::aim(game),
            rival: self.rival_view(moment),
            has_played_today: self.played.contains(today),
            streak: self.played.streak(today),
            settings: self.settings.clone(),
        }
    }
}

/// The tiles that are about to appear count too, so that there is always something to show.
fn joins(game: &Game) -> Vec<wire::Join> {
    if matches!(game.rules(), Rules::Sums(_, TileSet::PowersOfTwo) | Rules::Numberwang) {
        return Vec::new();
    }
    let [common, _] = game.board().appearing();
    let tiles = [game.board().cells(), &[common; 2]].concat();
    TileStyler::of(game).joins(&tiles, JOINS_SHOWN)
}
