//! The verdict on one classic board: from a watched game, or as the player sets it up.

use dobbar_engine::{Board, Rules};
use dobbar_protocol::{
    Analyse, Analysis, Answered, AskFaced, Cause, Faced, Handles, ReadBoard, RequestError,
};
use dobbar_views::to_view;

use super::{ask, jobs::JudgeBoards, view};
use crate::{core::Core, requests::watched};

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

impl Handles<AskFaced> for Core {
    async fn handle(&self, AskFaced(game, moves): AskFaced) -> Answered<AskFaced> {
        let watched = watched(self, game)?;
        let faced = move || {
            let mut game = watched.game.clone();
            let played = game.rewind(moves).first().copied();
            (game.board().clone(), played.map(to_view::swipe))
        };
        let (board, played) = self.work(faced).await;
        Ok(Faced { analysis: analyse(self, &board).await?, played })
    }
}

pub(super) async fn analyse(core: &Core, board: &Board) -> Result<Analysis, RequestError> {
    let verdict = ask(core, JudgeBoards(vec![board.clone()])).await?.pop().flatten();
    Ok(view::analysis(board, &verdict.ok_or(Cause::BeyondCoach)?))
}
