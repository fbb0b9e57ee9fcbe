//! Opening whatever was pasted, linked to, or picked as a file.

use std::sync::Arc;

use chrono::NaiveDate;
use dobbar_engine::{Board, Found, Game, Rules, Sent, day, text};
use dobbar_player::{Replaying, backup::BackupReader, to_view};
use dobbar_protocol::{
    Cause, Consent, FollowLink, Handles, OpenFile, Opened, PageName, Paste, RequestError, Responder,
};

use crate::{App, Ticket, ticket::Next};

pub const PUZZLE_LINK: &str = "#puzzle1/";

enum Pasted {
    Backup(Box<BackupReader>),
    Found(Found),
    Page(PageName),
    Puzzle(NaiveDate),
}

fn read_pasted(bytes: &[u8]) -> Result<Pasted, RequestError> {
    match BackupReader::new(bytes) {
        Err(error) if error.cause == Cause::NoBackup => read_link(bytes),
        backup => backup.map(Pasted::Backup),
    }
}

fn read_link(bytes: &[u8]) -> Result<Pasted, RequestError> {
    let flaw = match Found::in_message(bytes) {
        Ok(found) => return Ok(Pasted::Found(found)),
        Err(flaw) => to_view::error(flaw),
    };
    let text = text::decode(bytes);
    if let Some((_, rest)) = text.split_once(PUZZLE_LINK) {
        let date = rest.get(..10).ok_or(Cause::LinkCutShort)?;
        return day::parse(date).map(Pasted::Puzzle).map_err(to_view::error);
    }
    Ok(Pasted::Page(PageName::find(&text).ok_or(flaw)??))
}

impl Handles<Paste> for App {
    fn handle(&mut self, Paste { text, consent }: Paste, responder: Responder<Paste>) {
        let open = self.open_pasted(consent, responder.into());
        self.work(move || read_pasted(text.as_bytes()), open);
    }
}

impl Handles<FollowLink> for App {
    fn handle(&mut self, FollowLink(link): FollowLink, responder: Responder<FollowLink>) {
        let open = self.open_pasted(link.consent, responder.into());
        self.work(move || read_link(link.text.as_bytes()), open);
    }
}

impl Handles<OpenFile> for App {
    fn handle(&mut self, OpenFile(consent): OpenFile, responder: Responder<OpenFile>) {
        let read = self.then(responder.into(), move |app, file: Option<Arc<Vec<u8>>>, next| {
            let Some(file) = file else { return next.call(app, Ok(Opened::Nothing)) };
            app.picked_file = Some(file.clone());
            // It is kept only while the player is being asked a question about it.
            let forget = Ticket::new(|app: &mut App, opened: Result<Opened, RequestError>| {
                let asks = opened.as_ref().is_err_and(|error| error.cause.asks_consent());
                app.picked_file.take_if(|_| !asks);
                next.call(app, opened);
            });
            let open = app.open_pasted(consent, forget);
            app.work(move || read_pasted(&file), open);
        });
        match self.picked_file.take().filter(|_| consent != Consent::default()) {
            Some(file) => read.call(self, Ok(Some(file))),
            None => self.pick_file(read.via(|file: Result<Option<_>, _>| Ok(file?.map(Arc::new)))),
        }
    }
}

impl App {
    fn open_pasted(&mut self, consent: Consent, next: Next<Opened>) -> Next<Pasted> {
        self.then(next, move |app, pasted, next| match pasted {
            Pasted::Backup(reader) => {
                app.restore(reader, next.via(|it: Result<_, _>| it.map(Opened::Restored)));
            }
            Pasted::Page(page) => next.call(app, Ok(Opened::Page(page))),
            Pasted::Puzzle(date) if date > app.moment.today() => {
                next.call(app, Err(Cause::FutureDate.into()))
            }
            Pasted::Puzzle(date) => next.call(app, Ok(Opened::Puzzle(to_view::date(date)))),
            Pasted::Found(Found::Board(board)) => {
                let classic =
                    Board::new(Rules::CLASSIC, board.cells().into()).map_err(to_view::error);
                next.call(app, classic.map(|board| Opened::Board(board.cells().into())));
            }
            Pasted::Found(Found::Imported(game)) => app.import(*game, consent, next),
            Pasted::Found(Found::Record(record, _)) if record.moves.is_empty() => {
                let taken = app.player.take_challenge(record, consent, &mut app.moment);
                app.keep_changes();
                next.call(app, taken.map(|()| Opened::Playing));
            }
            Pasted::Found(Found::Record(record, sent)) => {
                let open = app.then(next, move |app, game, next| match sent {
                    Sent::ToWatch => app.watch(game, consent, next),
                    Sent::ToBeat => app.take_on(game, consent, next),
                });
                let replaying = Replaying::new(app.moment.new_meta(false), record);
                app.replay(replaying, open);
            }
        })
    }

    fn import(&mut self, game: Game, consent: Consent, next: Next<Opened>) {
        self.with_history(self.then(next, move |app, (), next| {
            let keep = app.finally(next, move |app, (game, boards): (Game, Vec<Board>)| {
                let watched = app.player.import(game, &boards, consent, &mut app.moment)?;
                app.keep_changes();
                Ok(Opened::Watching(app.watched.add(watched).into()))
            });
            let list_boards = move || {
                let boards = game.positions().into_iter().map(|(board, _)| board).collect();
                Ok((game, boards))
            };
            app.work(list_boards, keep);
        }));
    }
}
