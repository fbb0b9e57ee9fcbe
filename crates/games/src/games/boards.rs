//! Boards and games that were not dealt here. None may become a free hint for a ranked game.

use dobbar_engine::{Board, Game, Rules};

use super::Games;
use crate::{Consent, Kind, Moment, OpenGame, Refusal, Watched};

impl Games {
    /// Showing the coach a board that an open ranked game has had, however it is turned, closes that
    /// game. Without consent this refuses, with its score.
    pub fn take_help_with(
        &mut self,
        board: &Board,
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<(), Refusal> {
        let has_had_it = |game: &Game| {
            // Each move adds 2 or 4 to the total, which says about where to look.
            let since = game.board().total().checked_sub(board.total());
            since.is_some_and(|since| {
                let mut earlier = game.clone();
                let mut later = earlier
                    .rewind(game.moves().len().saturating_sub(since as usize / 2))
                    .into_iter();
                while earlier.board().total() < board.total()
                    && later.next().and_then(|it| earlier.play(it)).is_some()
                {}
                earlier.board().is_like(board)
            })
        };
        self.take_help_if(has_had_it, consent, moment)
    }

    fn take_help_if(
        &mut self,
        is_helped: impl Fn(&Game) -> bool,
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<(), Refusal> {
        self.note_activity(moment);
        let at_stake = self.games_at_stake(moment.today());
        let helped = at_stake.filter(|(_, game)| game.rules() == Rules::CLASSIC && is_helped(game));
        for (slot, score) in Vec::from_iter(helped.map(|(slot, game)| (slot, game.score()))) {
            if !consent.help {
                return Err(Refusal::RankedBoard(score));
            }
            self.turn_to_practice(slot, moment);
        }
        Ok(())
    }

    pub fn play_from(
        &mut self,
        opening: Board,
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<(), Refusal> {
        if opening.is_over() {
            return Err(Refusal::NotPossible);
        }
        self.note_activity(moment);
        // Help cannot be taken back, so every other reason to refuse comes first.
        self.check_practice_slot(consent)?;
        self.take_help_with(&opening, consent, moment)?;
        let game = Game::from_given(opening.into(), moment.new_deal());
        self.start_practice(OpenGame::new(moment.new_meta(Kind::Practice), game), consent, moment)
    }

    /// Adds another program's game to the history, unless it is there. Load the history first.
    /// `boards` are all of the game's.
    pub fn import(
        &mut self,
        game: Game,
        boards: &[Board],
        consent: Consent,
        moment: &mut Moment,
    ) -> Result<Watched, Refusal> {
        // Games often share their first few boards by chance, and those give nothing away.
        const FEWEST_MOVES: usize = 10;
        let is_helped = |own: &Game| {
            own.moves().len() >= FEWEST_MOVES && boards.iter().any(|it| it.is_like(own.board()))
        };
        self.take_help_if(is_helped, consent, moment)?;
        let known = self
            .closed_games()
            .find(|known| known.deal() == game.deal() && known.moves() == game.moves().len());
        let watched = Watched {
            meta: known.map_or_else(|| moment.new_meta(Kind::Practice), |known| known.meta),
            game,
        };
        self.archive(watched.saved(), moment);
        Ok(watched)
    }
}
