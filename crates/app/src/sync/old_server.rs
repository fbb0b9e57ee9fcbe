//! A round with a server of version 1, which keeps only each best and each day's result.

use std::collections::BTreeSet;

use dobbar_protocol::{Cause, Delay, RequestError};
use dobbar_sync::{Fingerprint, Games, MAX_UPLOAD_BYTES, SyncedGame, Verified};

use super::{inventory, round::BYTES_AROUND_A_RECORD};
use crate::{App, ticket::Next};

impl App {
    pub(super) fn sync_with_old_server(&mut self, end: Next<()>) {
        self.sync.ledger.note_old_server();
        let after = self.sync.ledger.old_revision.unwrap_or(0);
        let take = self.then(end, move |app, page: Games, end| {
            app.set_listed(page.listed);
            if page.games.is_empty() || page.revision <= after {
                app.plan_uploads();
                return match app.sync.round.to_send.is_empty() {
                    true => end.call(app, Ok(())),
                    false => app.upload_next(end),
                };
            }
            let go_on = app.then(end, move |app, merged: BTreeSet<Fingerprint>, end| {
                app.sync.round.moved += merged.len();
                app.sync.ledger.note_on_server(merged);
                app.sync.ledger.old_revision = Some(page.revision);
                app.sync_with_old_server(end);
            });
            let games = page.games.into_iter().map(SyncedGame::from);
            app.verify_and_merge(games.collect(), Vec::new(), go_on);
        });
        match self.account.api() {
            Ok(api) => self.call(api.games(after), take),
            Err(error) => take.call(self, Err(error)),
        }
    }

    fn plan_uploads(&mut self) {
        let kept = self.player.bests().chain(self.player.history().day_results());
        let kept: BTreeSet<_> = kept.map(|game| Fingerprint::of(game, false)).collect();
        let (ledger, round) = (&mut self.sync.ledger, &mut self.sync.round);
        ledger.note_on_server([]);
        for (fingerprint, game) in inventory(&self.player) {
            let is_too_long = game.record_text().len() + BYTES_AROUND_A_RECORD > MAX_UPLOAD_BYTES;
            if !kept.contains(&fingerprint) && game.ranked_day().is_none() {
                // It may have been a best there, until a better one took its place.
                ledger.note_dropped(fingerprint);
            }
            let is_refused = ledger.lasting_refusal(fingerprint).is_some()
                || ledger.delay(fingerprint) == Some(Delay::OldServer);
            if !ledger.server_lacks(fingerprint) || is_refused || round.tried.contains(&fingerprint)
            {
                continue;
            }
            match kept.contains(&fingerprint) && !is_too_long {
                true => round.to_send.push_back((fingerprint, game)),
                false => ledger.note_delay(fingerprint, Delay::OldServer),
            }
        }
        round.to_send.make_contiguous().sort_by_key(|(_, game)| game.meta.started);
    }

    /// The newest first, since today's standings are waiting for it.
    fn upload_next(&mut self, end: Next<()>) {
        let (Ok(api), Some(outgoing)) = (self.account.api(), self.sync.round.to_send.pop_back())
        else {
            return self.sync_with_old_server(end);
        };
        let call = api.upload(&SyncedGame::new(&outgoing.1, false).into());
        let note = self.then(end, move |app, delay, end| {
            app.note_receipt(&outgoing, Some(delay));
            app.sync.round.moved += 1;
            app.upload_next(end);
        });
        self.call(call, note.via(receipt));
    }
}

/// The server also accepts a game that it then drops, so only its list shows what it has kept.
fn receipt(answer: Result<Verified, RequestError>) -> Result<Delay, RequestError> {
    let Err(error) = answer else { return Ok(Delay::OldServer) };
    match error.cause {
        Cause::FutureDate => Ok(Delay::FutureDay),
        Cause::TooLarge => Ok(Delay::TooLong),
        Cause::MovesNothing => Ok(Delay::Refused),
        _ => Err(error),
    }
}
