//! What the player does with the game on the board.

use dobbar_engine::{Board, Game, Move, Rules, Swipe, fifths};

use super::Games;
use crate::{Consent, Entry, GameMeta, Kind, Moment, OpenGame, Refusal, Slot};

/// A swipe that moved something.
pub struct Moved {
    pub made: Move,
    pub top_before: u64,
    /// It met the goal for the first time, reached the summit, or closed the circle of fifths again.
    pub is_triumph: bool,
}

/// The largest tile that can be made. Only powers of two have one.
pub fn summit_tile(rules: Rules) -> Option<u64> {
    Board::summit(rules).map(|board| 2 * board.top())
}

fn is_new_height(game: &Game, top_before: u64) -> bool {
    match game.board().top() {
        top if game.rules() == Rules::Fifths => fifths::laps(top) > fifths::laps(top_before),
        top => top > top_before && Some(top) == summit_tile(game.rules()),
    }
}

impl Games {
    /// The board, for the coach. It never sees the deal, or a ranked game in progress.
    pub fn practice_board(&self) -> Option<Board> {
        (!self.current.meta().is_ranked()).then(|| self.current.game().board().clone())
    }

    /// Up to so many of its last moves, each with the number of moves and the board before it.
    pub fn last_practice_moves(&self, most: usize) -> Vec<(usize, Board, Swipe)> {
        let mut game = self.current.game().clone();
        let most = if self.current.meta().is_ranked() { 0 } else { most };
        let last = game.rewind(game.moves().len().saturating_sub(most));
        let replay = |played| {
            let faced = (game.moves().len(), game.board().clone(), played);
            game.play(played);
            faced
        };
        last.into_iter().map(replay).collect()
    }

    /// `at` is when its key was pressed, in milliseconds of a clock that never goes back while it runs.
    pub fn swipe(&mut self, swipe: Swipe, at: Option<i64>, moment: &mut Moment) -> Option<Moved> {
        let timed_before = self.current.game().times().map_or(0, |times| times.millis());
        let (is_first, is_redo) =
            (self.current.is_untouched(), self.current.next_redo() == Some(swipe));
        let top_before = self.current.game().board().top();
        let made = self.current.swipe(swipe)?;
        if is_first {
            let GameMeta { id, kind, .. } = self.current.meta();
            self.current.set_meta(GameMeta::new(id, moment.now, kind));
            self.count_days(&self.current.saved().clone());
        }
        let meta = self.current.meta();
        if meta.is_ranked() || self.slot == Slot::Race {
            let since_start = (moment.now - meta.started).num_milliseconds();
            let at = at.unwrap_or(moment.now.timestamp_millis());
            self.current.time_last_move(at, since_start, top_before, timed_before);
        }
        if self.current.game().is_over() {
            self.end(is_redo, moment);
        }
        let game = self.current.game();
        let has_just_won = game.is_won() && !self.current.celebrated;
        let is_triumph = has_just_won || is_new_height(game, top_before);
        self.current.celebrated |= is_triumph;
        Some(Moved { made, top_before, is_triumph })
    }

    pub fn redo(&mut self, moment: &mut Moment) -> Option<Moved> {
        self.swipe(self.current.next_redo()?, None, moment)
    }

    fn end(&mut self, is_redo: bool, moment: &Moment) {
        let ended = self.current.saved().clone();
        match self
            .results
            .get(&self.slot)
            .filter(|ranked| ranked.record_text() == ended.record_text())
        {
            // A practice copy that ends just as the ranked game did is that game again.
            Some(ranked) => self.current.set_meta(ranked.meta),
            // This ending was undone, and was archived when it was first reached.
            None if is_redo => {}
            None => self.retire(ended, moment),
        }
    }

    pub fn undo(&mut self, moment: &mut Moment) {
        if self.current.game().moves().is_empty() {
            return;
        }
        let meta = self.current.meta();
        if !meta.is_ranked() && self.current.game().is_over() {
            // The history has this id as finished, and would finish the game again when loaded.
            self.current.set_meta(GameMeta { id: moment.new_meta(Kind::Practice).id, ..meta });
        }
        self.turn_to_practice(self.slot, moment);
        self.current.undo();
    }

    /// The board of the ranked game that [`Self::take_help`] would close.
    pub fn help_would_close(&self) -> Option<Board> {
        (self.current.is_at_stake() && !self.is_unstarted_day())
            .then(|| self.current.game().board().clone())
    }

    fn is_unstarted_day(&self) -> bool {
        matches!(self.slot, Slot::Day(_))
            && self.current.meta().is_ranked()
            && self.current.is_untouched()
    }

    /// Closes a ranked game and carries on in a practice copy. Before the first move of Today's game
    /// it opens practice on another deal instead.
    pub fn take_help(&mut self, consent: Consent, moment: &mut Moment) -> Result<(), Refusal> {
        if self.is_unstarted_day() {
            let game = Game::new(Rules::CLASSIC, moment.new_deal());
            return self.start_practice(
                OpenGame::new(moment.new_meta(Kind::Practice), game),
                consent,
                moment,
            );
        }
        self.turn_to_practice(self.slot, moment);
        Ok(())
    }

    /// Closes a slot's ranked game as it stands, and leaves a practice copy in its place.
    pub(super) fn turn_to_practice(&mut self, slot: Slot, moment: &mut Moment) {
        let Some(game) = self.at_mut(slot).filter(|game| game.meta().is_ranked()) else { return };
        let ranked = game.saved().clone();
        game.set_meta(moment.new_meta(Kind::Practice));
        if ranked.over {
            self.results.entry(slot).or_insert(ranked);
        } else if ranked.entry() != Entry::Empty {
            self.retire(ranked, moment);
        }
    }

    pub fn play_again(&mut self, moment: &mut Moment) {
        let next = match self.slot {
            // Each date has one ranked try, and it is not thrown away.
            Slot::Day(_) if self.current.is_at_stake() => return,
            Slot::Race => return self.race_again(moment),
            Slot::New(_) => self.fresh(self.slot, moment),
            _ if self.is_coached() => {
                OpenGame::copy(moment.new_meta(Kind::Practice), self.at_the_checkpoint())
            }
            _ if self.current.is_only_a_copy => return,
            Slot::Day(_) | Slot::Practice => {
                self.current.again(moment.new_meta(self.current.meta().kind.for_practice()))
            }
        };
        self.start(self.slot, next, moment);
    }

    pub fn open_summit(
        &mut self,
        rules: Rules,
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<(), Refusal> {
        let board = Board::summit(rules).ok_or(Refusal::NotPossible)?;
        if self.resume_practice_if(|open| {
            open.meta().kind == Kind::Summit && open.game().rules() == rules
        }) {
            return Ok(());
        }
        let meta = moment.new_meta(Kind::Summit);
        let game = OpenGame::new(meta, Game::from_board(board, moment.new_deal()));
        self.start_practice(game, consent, moment)
    }
}
