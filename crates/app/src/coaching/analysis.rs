//! The analysis board: any classic position, with each swipe's chance and reason.

use dobbar_engine::{Board, Rules};
use dobbar_player::to_view;
use dobbar_protocol::{Analyse, Analysis, Cause, Consent, Handles, ReadBoard, Responder};

use super::{CoachJob, Judgement, view};
use crate::{App, ticket::Next};

/// Far more than any way of writing sixteen numbers, with a message around them.
const LONGEST_TEXT: usize = 10_000;

impl Handles<ReadBoard> for App {
    fn handle(&mut self, ReadBoard(text): ReadBoard, responder: Responder<ReadBoard>) {
        if text.len() > LONGEST_TEXT {
            return self.reply(responder, Err(Cause::TooLarge.into()));
        }
        let cells = match Board::in_text(&text, Rules::CLASSIC) {
            Ok(board) if board.rules() == Rules::CLASSIC => Ok(board.cells().into()),
            Ok(board) => Err(Cause::NotClassic.with(board.rules().shape())),
            Err(why) => Err(to_view::error(why)),
        };
        self.reply(responder, cells);
    }
}

impl Handles<Analyse> for App {
    fn handle(&mut self, Analyse { board, consent }: Analyse, responder: Responder<Analyse>) {
        let board = match to_view::read_board(&board) {
            Ok(board) => board,
            Err(error) => return self.reply(responder, Err(error)),
        };
        let free = self.player.take_help_with(&board, Consent::default(), &mut self.moment);
        if let Err(error) = free
            && !consent.help
        {
            return self.reply(responder, Err(error));
        }
        // Nothing is spent until the help is there.
        let analysed = board.clone();
        let pay = self.finally(responder.into(), move |app, analysis| {
            app.player.take_help_with(&analysed, consent, &mut app.moment)?;
            if consent.help {
                app.keep_changes();
            }
            Ok(analysis)
        });
        self.analyse(board, pay);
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
