//! The analysis board: any classic position, with each swipe's chance and reason.

use dobbar_engine::{Board, Rules};
use dobbar_protocol::{Analyse, Analysis, Answered, Cause, Handles, ReadBoard, RequestError};
use dobbar_views::to_view;

use super::{ask, hints::aim_on, jobs::AnalyseBoard, view};
use crate::core::Core;

/// Far more than any way of writing sixteen numbers, with a message around them.
const LONGEST_TEXT: usize = 10_000;

impl Handles<ReadBoard> for Core {
    async fn handle(&self, ReadBoard(text): ReadBoard) -> Answered<ReadBoard> {
        if text.len() > LONGEST_TEXT {
            return Err(Cause::TooLarge.into());
        }
        match Board::in_text(&text, Rules::CLASSIC).map_err(to_view::error)? {
            board if board.rules() == Rules::CLASSIC => Ok(board.cells().into()),
            board => Err(Cause::NotClassic.with(board.rules().shape())),
        }
    }
}

impl Handles<Analyse> for Core {
    async fn handle(&self, Analyse { board, consent }: Analyse) -> Answered<Analyse> {
        let (board, consent) = (to_view::read_board(&board)?, to_view::read_consent(consent));
        let take_help =
            || self.change_games(|games, now| games.take_help_with(&board, consent, now));
        // Without consent this only asks. With it, nothing is spent until the help is there.
        if !consent.help {
            take_help()?;
        }
        let analysis = analyse(self, &board).await?;
        take_help()?;
        Ok(analysis)
    }
}

pub(super) async fn analyse(core: &Core, board: &Board) -> Result<Analysis, RequestError> {
    let aim = aim_on(core, board);
    let choices = ask(core, AnalyseBoard(board.clone(), aim)).await?;
    Ok(view::analysis(board, aim, &choices.ok_or(Cause::BeyondCoach)?))
}
