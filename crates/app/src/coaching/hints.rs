//! The coach beside a practice game: hints, autoplay, and a word after a blunder.

use dobbar_coach::{chance::Aim, judge::Grade};
use dobbar_engine::{Board, Rules};
use dobbar_protocol::{Answered, AskBlunder, AskHint, AskMove, Blunder, Cause, Handles, Hint};
use dobbar_views::to_view;

use super::{
    ask,
    jobs::{Advice, Advise, JudgeMoves, QuickHint},
    view,
};
use crate::core::Core;

pub(super) fn aim_on(core: &Core, board: &Board) -> Aim {
    Aim::of_player(board.top(), core.player.get().games.top_tile(Rules::CLASSIC))
}

impl Handles<AskHint> for Core {
    async fn handle(&self, _: AskHint) -> Answered<AskHint> {
        let board = self.player.get().games.practice_board().ok_or(Cause::NotPossible)?;
        let aim = aim_on(self, &board);
        Ok(match ask(self, Advise(board, aim)).await? {
            Advice::Choices(choices) => {
                let chances = choices.iter().map(|it| (to_view::swipe(it.swipe), it.chance));
                Hint { goal: Some(view::tile(aim.goal)), swipes: chances.collect() }
            }
            Advice::Hint(hint) => {
                let shares = hint.0.iter().map(|&(it, at)| (to_view::swipe(it), hint.share(at)));
                Hint { goal: None, swipes: shares.collect() }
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

impl Handles<AskBlunder> for Core {
    async fn handle(&self, _: AskBlunder) -> Answered<AskBlunder> {
        let last = self.player.get().games.last_practice_move();
        let Some((at, board, played)) = last.filter(|it| it.1.rules() == Rules::CLASSIC) else {
            return Ok(None);
        };
        let aim = aim_on(self, &board);
        let judged = ask(self, JudgeMoves(vec![(board.clone(), played)], aim)).await?;
        Ok(judged.first().filter(|it| it.grade() == Grade::Blunder).map(|judged| Blunder {
            at,
            played: to_view::swipe(played),
            analysis: view::analysis(&board, aim, &judged.choices),
        }))
    }
}
