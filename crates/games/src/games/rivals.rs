//! Friends' games to beat. Each stays unseen until the player has had a try at the same luck.

use dobbar_engine::{Deal, Record};

use super::Games;
use crate::{Consent, Moment, Origin, Refusal, SavedGame, Slot, Watched};

impl Games {
    /// Opens the luck of a friend's game, with that game as the one to beat. If the player has had
    /// their try at it, this opens nothing and returns that try. Load the history first.
    pub fn take_on(
        &mut self,
        theirs: &Watched,
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<Option<SavedGame>, Refusal> {
        self.note_activity(moment);
        let luck = theirs.game.record().challenge();
        self.check_available(luck.deal, moment)?;
        let own = self.closed_try_at(&luck, moment).cloned();
        if own.is_none() {
            self.take_challenge(luck, consent, moment)?;
        }
        self.keep_rival(theirs.saved());
        Ok(own)
    }

    /// The ranked game with this luck, or else the first practice that was played to its end.
    fn closed_try_at(&self, luck: &Record, moment: &Moment) -> Option<&SavedGame> {
        let has_luck = |game: &&SavedGame| (game.rules(), game.deal()) == (luck.rules, luck.deal);
        let practice = self.under_way_at(Slot::Practice).map(|open| open.saved()).filter(has_luck);
        if self.slot_at_stake(luck.deal, moment).is_some() || practice.is_some() {
            return None;
        }
        let days_result = luck.deal.date().and_then(|date| self.history.day_result(date));
        let lapsed = self.lapsed_games(moment.today()).map(|(_, game)| game);
        let tries = self.closed_games().chain(lapsed).filter(has_luck).filter(|game| {
            game.origin() == Origin::Dealt && game.is_game() && (game.meta.is_ranked() || game.over)
        });
        (days_result.map(|(_, game)| game).filter(has_luck))
            .or_else(|| tries.min_by_key(|game| (!game.meta.is_ranked(), game.meta.started)))
    }

    /// One for each deal, and only for deals that are in a slot, so the save stays small.
    pub(super) fn keep_rival(&mut self, rival: SavedGame) {
        let deals: Vec<Deal> = self.games_in_slots().map(|game| game.deal()).collect();
        self.rivals.retain(|kept| kept.deal() != rival.deal() && deals.contains(&kept.deal()));
        self.rivals.push(rival);
    }

    /// The friend's game that has the same deal as the one on the board.
    pub fn rival(&self) -> Option<&SavedGame> {
        self.rivals.iter().find(|rival| rival.deal() == self.current.game().deal())
    }

    /// Whether the player has had their own try at the rival's deal.
    pub fn may_watch_rival(&self, moment: &Moment) -> bool {
        let game = self.current.game();
        (game.is_over() || self.result().is_some())
            && self.slot_at_stake(game.deal(), moment).is_none()
    }
}
