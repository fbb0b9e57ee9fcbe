//! The coach beside a practice game: hints, autoplay, and a word after a blunder.

use dobbar_coach::{chance::Aim, judge::Grade};
use dobbar_engine::{Board, Rules};
use dobbar_player::to_view;
use dobbar_protocol::{AskBlunder, AskHint, AskMove, Blunder, Cause, Handles, Hint, Responder};

use super::{CoachJob, Judgement, view};
use crate::App;

impl App {
    pub(crate) fn aim_on(&self, board: &Board) -> Aim {
        Aim::of_player(board.top(), self.player.top_tile(Rules::CLASSIC))
    }
}

impl Handles<AskHint> for App {
    fn handle(&mut self, _: AskHint, responder: Responder<AskHint>) {
        let Some(board) = self.player.practice_board() else {
            return self.reply(responder, Err(Cause::NotPossible.into()));
        };
        let aim = self.aim_on(&board);
        let next = self.finally(responder.into(), move |_, judgement| match judgement {
            Judgement::Choices(choices) => {
                let swipes =
                    choices.iter().map(|it| (to_view::swipe(it.swipe), it.chance)).collect();
                Ok(Hint { goal: Some(view::tile(aim.goal)), swipes })
            }
            Judgement::Hint(hint) => {
                let shares =
                    hint.0.iter().map(|&(swipe, at)| (to_view::swipe(swipe), hint.share(at)));
                Ok(Hint { goal: None, swipes: shares.collect() })
            }
            _ => Err(Cause::NotPossible.into()),
        });
        self.ask_coach(CoachJob::Advise(board, aim), next);
    }
}

impl Handles<AskMove> for App {
    fn handle(&mut self, _: AskMove, responder: Responder<AskMove>) {
        let Some(board) = self.player.practice_board() else {
            return self.reply(responder, Err(Cause::NotPossible.into()));
        };
        let next = self.finally(responder.into(), |_, judgement| match judgement {
            Judgement::Hint(hint) => Ok(hint.best().map(to_view::swipe)),
            _ => Err(Cause::NotPossible.into()),
        });
        self.ask_coach(CoachJob::Move(board), next);
    }
}

impl Handles<AskBlunder> for App {
    fn handle(&mut self, _: AskBlunder, responder: Responder<AskBlunder>) {
        let last = self
            .player
            .last_practice_move()
            .filter(|(_, board, _)| board.rules() == Rules::CLASSIC);
        let Some((at, board, played)) = last else { return self.reply(responder, Ok(None)) };
        let aim = self.aim_on(&board);
        let job = CoachJob::Judge(vec![(board.clone(), played)], aim);
        let next = self.finally(responder.into(), move |_, judgement| {
            let Judgement::Moves(judged) = judgement else { return Err(Cause::NotPossible.into()) };
            Ok(judged.first().filter(|it| it.grade() == Grade::Blunder).map(|judged| Blunder {
                at,
                played: to_view::swipe(played),
                analysis: view::analysis(&board, aim, &judged.choices),
            }))
        });
        self.ask_coach(job, next);
    }
}
