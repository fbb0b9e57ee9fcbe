//! Sharing: as a link where the app knows a site's address, and otherwise as text.

use dobbar_engine::Record;
use dobbar_protocol::{Cause, Handles, RequestError, Responder, Share, Shared};

use crate::{App, Device, Effect, ticket::Next};

impl Handles<Share> for App {
    fn handle(&mut self, share: Share, responder: Responder<Share>) {
        let (send, site) = (self.then(responder.into(), App::send_text), self.site.clone());
        let (words, record) = match share {
            Share::Page { page, words } => {
                let text = site.map(|site| format!("{words}\n{site}{}", page.fragment()));
                return send.call(self, text.ok_or(Cause::NotPossible.into()));
            }
            Share::Record { game, words } => (words, self.watched.record(game).cloned()),
            Share::Challenge { game, words } => (words, self.challenge(game)),
            Share::Result { game, words } => match self.challenge(game) {
                Ok(challenge) if site.is_some() => (words, Ok(challenge)),
                _ => return send.call(self, Ok(words)),
            },
        };
        let write = move || match site {
            Some(site) => Ok(format!("{words}\n{site}{}", record?.fragment())),
            None => Ok(format!("{words}\n{}", record?)),
        };
        self.work(write, send);
    }
}

impl App {
    fn challenge(&self, game: dobbar_protocol::GameHandle) -> Result<Record, RequestError> {
        self.watched.record(game).map(Record::challenge)
    }

    fn send_text(&mut self, text: String, next: Next<Shared>) {
        let unsent = text.clone();
        let ticket = next.via(|shared: Result<Shared, String>| {
            Ok(shared
                .inspect_err(|why| log::warn!("cannot share: {why}"))
                .unwrap_or(Shared::Failed(unsent)))
        });
        self.emit(Effect::Device(Device::Share(text, ticket)));
    }
}
