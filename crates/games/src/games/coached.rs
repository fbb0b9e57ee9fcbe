//! The course's whole game: practice in which the coach teaches, and a loss goes back to a checkpoint.

use dobbar_engine::{Deal, Game, Rules};

use super::Games;
use crate::{Consent, Kind, Moment, OpenGame, Refusal, Slot};

/// Its seed begins with these 32 bits, so it is known in any save or backup, and on any device.
const SEED_MARK: u64 = 0xc0ac_4ed0;
const CHECKPOINTS: [u64; 3] = [1024, 512, 256];

fn is_coached(open: &OpenGame) -> bool {
    let is_marked = matches!(open.game().deal(), Deal::Seed(seed) if seed >> 32 == SEED_MARK);
    is_marked && !open.meta().is_ranked() && open.game().rules() == Rules::CLASSIC
}

impl Games {
    pub fn is_coached(&self) -> bool {
        is_coached(&self.current)
    }

    /// On the board or not.
    pub fn has_coached_game(&self) -> bool {
        self.under_way_at(Slot::Practice).is_some_and(is_coached)
    }

    /// Returns to the coached game, unless that has made 2048.
    pub fn play_with_the_coach(
        &mut self,
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<(), Refusal> {
        if self.at(Slot::Practice).is_some_and(|open| is_coached(open) && !open.game().is_won()) {
            self.resume(Slot::Practice);
            if self.current.game().is_over() {
                self.play_again(moment);
            }
            return Ok(());
        }
        let game = Game::new(Rules::CLASSIC, Deal::Seed(SEED_MARK << 32 | moment.new_id() >> 32));
        self.start_practice(OpenGame::new(moment.new_meta(Kind::Practice), game), consent, moment)
    }

    /// The tile that starting again goes back to. One that was only just made does not count, so that
    /// a hopeless checkpoint can be left for the one before.
    pub fn checkpoint(&self) -> Option<u64> {
        let mut before = Some(self.current.game()).filter(|_| self.is_coached())?.clone();
        before.rewind(before.moves().len().checked_sub(1)?);
        CHECKPOINTS.into_iter().find(|&tile| before.board().top() >= tile)
    }

    /// The coached game on the board, as it stood at its checkpoint or else at its start.
    pub(super) fn at_the_checkpoint(&self) -> Game {
        let (mut game, tile) = (self.current.game().clone(), self.checkpoint().unwrap_or(0));
        for swipe in game.rewind(0) {
            if game.board().top() < tile {
                game.play(swipe);
            }
        }
        game
    }
}
