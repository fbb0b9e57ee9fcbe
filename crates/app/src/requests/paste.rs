//! Opening whatever was pasted, linked to, or picked as a file.

use std::sync::Arc;

use dobbar_engine::{Board, Found, Game, Rules, Sent, read_message, text, unwrapped};
use dobbar_player::{Replaying, Watched, backup::BackupReader, to_view};
use dobbar_protocol::{
    Cause, Consent, FollowLink, Handles, OpenFile, Opened, PageName, Paste, RequestError, Responder,
};

use super::several::Things;
use crate::{App, Ticket, ticket::Next};

pub(super) enum Pasted {
    /// Every backup in a text that has nothing else.
    Backups(Box<BackupReader>),
    One(Found),
    Several(Things),
    Page(PageName),
}

fn read_pasted(text: &str) -> Result<Pasted, RequestError> {
    if text.len() > text::MAX_BYTES {
        return BackupReader::new(text).map(Pasted::Backups);
    }
    let mut found = match read_message(text) {
        Ok(found) => found,
        Err(flaw) => {
            let page = unwrapped(text).ok().and_then(|text| PageName::find(&text));
            return Ok(Pasted::Page(page.ok_or(to_view::error(flaw))??));
        }
    };
    if found.iter().all(|it| matches!(it, Ok(Found::Backup(_)))) {
        return BackupReader::new(text).map(Pasted::Backups);
    }
    // A chat often shows a link again in its preview, or in a reply.
    found.dedup_by(|later, earlier| match (later, earlier) {
        (Ok(Found::Record(a, a_for)), Ok(Found::Record(b, b_for))) => (a, a_for) == (b, b_for),
        _ => false,
    });
    Ok(match found.pop() {
        Some(Ok(one)) if found.is_empty() => Pasted::One(one),
        last => Pasted::Several(Things::new(text, found.into_iter().chain(last).collect())),
    })
}

/// Any web page can make a link, so one never restores a backup.
fn read_link(text: &str) -> Result<Pasted, RequestError> {
    match read_pasted(text)? {
        Pasted::Backups(_) => Err(Cause::NoRecord.into()),
        Pasted::Several(things) if things.has_backup() => Err(Cause::NoRecord.into()),
        pasted => Ok(pasted),
    }
}

impl Handles<Paste> for App {
    fn handle(&mut self, Paste { text, consent }: Paste, responder: Responder<Paste>) {
        let open = self.open_pasted(consent, responder.into());
        self.work(move || read_pasted(&text), open);
    }
}

impl Handles<FollowLink> for App {
    fn handle(&mut self, FollowLink(link): FollowLink, responder: Responder<FollowLink>) {
        let open = self.open_pasted(link.consent, responder.into());
        self.work(move || read_link(&link.text), open);
    }
}

impl Handles<OpenFile> for App {
    fn handle(&mut self, OpenFile(consent): OpenFile, responder: Responder<OpenFile>) {
        let read = self.then(responder.into(), move |app, file: Option<Arc<String>>, next| {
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
    pub(super) fn open_pasted(&mut self, consent: Consent, next: Next<Opened>) -> Next<Pasted> {
        self.then(next, move |app, pasted, next| match pasted {
            Pasted::Backups(reader) => {
                app.restore(reader, next.via(|it: Result<_, _>| it.map(Opened::Restored)));
            }
            Pasted::Page(page) => next.call(app, Ok(Opened::Page(page))),
            Pasted::Several(things) => {
                let several = app.several.keep(things);
                next.call(app, Ok(Opened::Several(several)));
            }
            Pasted::One(found) => app.open_found(found, consent, next),
        })
    }

    fn open_found(&mut self, found: Found, consent: Consent, next: Next<Opened>) {
        let opened = match found {
            Found::Backup(_) => Err(Cause::NotPossible.into()),
            Found::Puzzle(date) if date > self.moment.today() => Err(Cause::FutureDate.into()),
            Found::Puzzle(date) => Ok(Opened::Puzzle(to_view::date(date))),
            Found::Board(board) => self.open_board(board, consent),
            Found::Imported(game) => return self.import(*game, consent, next),
            Found::Record(record, _) if record.moves.is_empty() => {
                let taken = self.player.take_challenge(record, consent, &mut self.moment);
                self.keep_changes();
                taken.map(|()| Opened::Playing)
            }
            Found::Record(record, sent) => {
                let open = self.then(next, move |app, game, next| match sent {
                    Sent::ToWatch => app.watch(game, consent, next),
                    Sent::ToBeat => app.take_on(game, consent, next),
                });
                let replaying = Replaying::new(self.moment.new_meta(false), record);
                return self.replay(replaying, open);
            }
        };
        next.call(self, opened);
    }

    /// Only a classic board can be analysed. Any other is played on, or shown if it has no move.
    fn open_board(&mut self, board: Board, consent: Consent) -> Result<Opened, RequestError> {
        if board.rules() == Rules::CLASSIC {
            return Ok(Opened::Board(board.cells().into()));
        }
        if board.is_over() {
            let game = Game::from_given(board.into(), self.moment.new_deal());
            let watched = Watched { meta: self.moment.new_meta(false), game };
            return Ok(Opened::Watching(self.watched.add(watched).into()));
        }
        self.player.play_from(board, consent, &mut self.moment)?;
        self.keep_changes();
        Ok(Opened::Playing)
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
