//! The coach beside a practice game: hints, autoplay, and a word after a mistake.

use dobbar_engine::Rules;
use dobbar_protocol::{Answered, AskHint, AskMove, AskWarning, Cause, Handles, Hint, Warning};
use dobbar_views::to_view;

use super::{
    ask,
    jobs::{Advice, Advise, JudgeBoards, QuickHint},
    view,
};
use crate::core::Core;

/// A player who is further ahead of the coach than this has no use for its word.
const MOST_MOVES_BEHIND: usize = 6;

impl Handles<AskHint> for Core {
    async fn handle(&self, _: AskHint) -> Answered<AskHint> {
        let board = self.player.get().games.practice_board().ok_or(Cause::NotPossible)?;
        Ok(match ask(self, Advise(board.clone())).await? {
            Advice::Verdict(verdict) => view::analysis(&board, &verdict).hint(),
            Advice::Hint(hint) => {
                hint.best().map(|best| Hint { swipe: to_view::swipe(best), why: None })
            }
        })
    }
}

impl Handles<AskMove> for Core {
    async fn handle(&self, _: AskMove) -> Answered<AskMove> {
        let board = self.player.get().games.practice_board().ok_or(Cause::NotPossible)?;
        Ok(ask(self, QuickHint(board)).await?.best().map(to_view::swipe))
    }
}

impl Handles<AskWarning> for Core {
    async fn handle(&self, AskWarning(seen): AskWarning) -> Answered<AskWarning> {
        let mut moves = self.player.get().games.last_practice_moves(MOST_MOVES_BEHIND);
        moves.retain(|(at, board, _)| *at >= seen && board.rules() == Rules::CLASSIC);
        let verdicts =
            ask(self, JudgeBoards(moves.iter().map(|it| it.1.clone()).collect())).await?;
        Ok(moves.into_iter().zip(verdicts).rev().find_map(|((at, board, played), verdict)| {
            let verdict = verdict?;
            let choice = verdict.choices.iter().find(|it| it.swipe == played)?;
            choice.needs_a_word().then(|| Warning {
                at,
                played: to_view::swipe(played),
                analysis: view::analysis(&board, &verdict),
            })
        }))
    }
}
