//! Sharing: words, a link, and for a game a picture, which the interface has drawn.

use dobbar_engine::{PUZZLE_LINK, Record, Sent};
use dobbar_player::to_view;
use dobbar_protocol::{APP_ADDRESS, Cause, Handles, Responder, SavePicture, Share, Shared};

use crate::{App, Contents, Device, Effect, Message, ticket::Next};

impl Handles<Share> for App {
    fn handle(&mut self, share: Share, responder: Responder<Share>) {
        let (send, site) = (self.then(responder.into(), App::send_message), self.site.clone());
        match share {
            Share::Backup => self.write_backup(
                send.via(|it: Result<_, _>| it.map(|(_, text)| Message { text, picture: None })),
            ),
            Share::Page { page, words } => {
                send.call(self, Ok(linked(&words, site, &page.fragment())))
            }
            Share::Board { board, words } => {
                let board = to_view::read_board(&board);
                send.call(self, board.map(|board| linked(&words, site, &board.fragment())));
            }
            Share::Puzzle { date, words } => {
                let date = to_view::read_date(date);
                send.call(
                    self,
                    date.map(|date| linked(&words, site, &format!("{PUZZLE_LINK}{date}"))),
                );
            }
            Share::Replay { game, words } => {
                let record = self.watched.record(game).cloned();
                let write = move || {
                    let record = record?;
                    let text = match site {
                        Some(site) => format!("{words}\n{site}{}", record.fragment(Sent::ToWatch)),
                        None => format!("{words}\n{record}"),
                    };
                    Ok(Message { text, picture: None })
                };
                self.work(write, send);
            }
            Share::Game { game, words, picture } => {
                let record = match game {
                    Some(game) => self.watched.get(game).map(|game| game.record().cloned()),
                    None => Ok(self.player.record_on_the_board().cloned()),
                };
                let write = move || Ok(Message { text: challenge(words, site, record?), picture });
                self.work(write, send);
            }
        }
    }
}

fn linked(words: &str, site: Option<String>, fragment: &str) -> Message {
    Message {
        text: format!("{words}\n{}{fragment}", site.as_deref().unwrap_or(APP_ADDRESS)),
        picture: None,
    }
}

/// A game that was not dealt has no record, and so no link.
fn challenge(words: String, site: Option<String>, record: Option<Record>) -> String {
    record.map_or(words.clone(), |record| linked(&words, site, &record.fragment(Sent::ToBeat)).text)
}

impl Handles<SavePicture> for App {
    fn handle(&mut self, SavePicture(picture): SavePicture, responder: Responder<SavePicture>) {
        let name = format!("dobbar-{}.png", self.moment.today());
        let ticket = Next::from(responder).failing_as(Cause::FileFailed);
        let contents = Contents::Picture(picture);
        self.emit(Effect::Device(Device::SaveFile { name, contents, ticket }));
    }
}

impl App {
    fn send_message(&mut self, message: Message, next: Next<Shared>) {
        let unsent = message.text.clone();
        let ticket = next.via(|shared: Result<Shared, String>| {
            Ok(shared
                .inspect_err(|why| log::warn!("cannot share: {why}"))
                .unwrap_or(Shared::Failed(unsent)))
        });
        self.emit(Effect::Device(Device::Share(message, ticket)));
    }
}
