//! The game screen's view of the player.

use dobbar_engine::{Game, Move, Rules, TileSet, day};
use dobbar_protocol::{self as wire, Stamp, View};

use super::{Moment, Player, Seat};
use crate::draw::{self, Painter};

const JOINS_SHOWN: usize = 6;

impl Player {
    pub(super) fn stamp(&self) -> Stamp {
        Stamp { game: self.play.label.id.to_string(), turn: self.play.turn }
    }

    /// A ranked game counts while it is still being played.
    pub(crate) fn best(&self, rules: Rules) -> u64 {
        let live = self.plays().filter(|play| play.label.ranked && play.game.rules() == rules);
        let closed = self.bests.get(&rules).map(|kept| kept.score);
        live.map(|play| play.game.score()).chain(closed).max().unwrap_or(0)
    }

    pub(crate) fn is_under_way(&self, rules: Rules) -> bool {
        self.at(Seat::New(rules)).is_some_and(|play| play.is_under_way())
    }

    pub(super) fn view(&self, made: Option<Move>, moment: Moment) -> View {
        let (game, today) = (&self.play.game, moment.today());
        let (seat, offer) = match self.seat {
            Seat::Day(date) if date == today => {
                (wire::Seat::Today, self.unfinished_day_before(today))
            }
            Seat::Day(_) => (wire::Seat::Today, Some(today)),
            Seat::New(_) => (wire::Seat::New, None),
            Seat::Visit => (wire::Seat::Visit, None),
        };
        let goal = game.rules().goal().filter(|_| game.is_won());
        View {
            stamp: self.stamp(),
            seat,
            about: self.play.label.about(game),
            frame: draw::frame(game, made),
            best: self.best(game.rules()),
            won: goal.map(|goal| Painter::of(game).tile(goal)),
            can_redo: !self.play.undone.is_empty(),
            numberwang: game.is_numberwang(),
            joins: joins(game),
            today: draw::date(today),
            millis_left: (day::end_of(today) - moment.now).num_milliseconds().unsigned_abs(),
            offer: offer.map(draw::date),
            visit_waiting: self.waiting.get(&Seat::Visit).is_some_and(|play| play.is_under_way()),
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
    Painter::of(game).joins(&tiles, JOINS_SHOWN)
}
