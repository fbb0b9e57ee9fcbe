//! The analysis board: any classic position, with each swipe's chance and reason.

use dobbar_engine::{Board, Rules};
use dobbar_player::to_view;
use dobbar_protocol::{Analyse, Analysis, Cause, Handles, ReadBoard, Responder};

use super::{CoachJob, Judgement, view};
use crate::{App, ticket::Next};

/// Far more than any way of writing sixteen numbers, with a message around them.
const LONGEST_TEXT: usize = 10_000;

impl Handles<ReadBoard> for App {
    fn handle(&mut self, ReadBoard(text): ReadBoard, responder: Responder<ReadBoard>) {
        if text.len() > LONGEST_TEXT {
            return self.reply(responder, Err(Cause::TooLarge.into()));
        }
        let board = Board::find(&text).unwrap_or_else(|| Board::read(Rules::CLASSIC, &text));
        self.reply(responder, board.map(|board| board.cells().into()).map_err(to_view::error));
    }
}

impl Handles<Analyse> for App {
    fn handle(&mut self, Analyse { board, consent }: Analyse, responder: Responder<Analyse>) {
        let allowed = to_view::read_board(&board).and_then(|board| {
            self.player.take_help_with(&board, consent, &mut self.moment).map(|()| board)
        });
        if consent.help {
            self.keep_changes();
        }
        self.then(responder.into(), App::analyse).call(self, allowed);
    }
}

impl App {
    pub(super) fn analyse(&mut self, board: Board, next: Next<Analysis>) {
        let aim = self.aim_on(&board);
        let job = CoachJob::Analyse(board.clone(), aim);
        let next = self.finally(next, move |_, judgement| match judgement {
            Judgement::Choices(choices) => Ok(view::analysis(&board, aim, &choices)),
            _ => Err(Cause::BeyondCoach.into()),
        });
        self.ask_coach(job, next);
    }
}
