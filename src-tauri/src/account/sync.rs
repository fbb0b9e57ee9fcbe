//! The background thread that exchanges games with the server.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use dobbar_player::{Kept, Label};
use dobbar_protocol::{Cause, SyncState};
use dobbar_sync::{Client, Failure, RankedGame, Reason};

use super::{Account, cause, file::SignedIn};
use crate::{clock, saves::Keeper};

/// Launch comes first.
const FIRST_WAIT: Duration = Duration::from_secs(2);
const LONGEST_WAIT: Duration = Duration::from_secs(15 * 60);

/// A server that never stops sending must not keep the thread for ever.
const MOST_PAGES: usize = 200;

/// What the server is known to have. It is not stored: each launch fetches everything, which mends
/// a device that lost games, and a server that was restored from an old backup.
#[derive(Default)]
struct Known {
    token: String,
    revision: i64,
    games: BTreeSet<String>,
}

impl Account {
    /// Calls `tell` after each attempt.
    pub fn start_syncing(self: &Arc<Self>, keeper: Arc<Keeper>, tell: impl Fn() + Send + 'static) {
        let account = Arc::clone(self);
        std::thread::spawn(move || {
            let mut known = Known::default();
            let (mut wait, mut retry) = (FIRST_WAIT, FIRST_WAIT);
            loop {
                let Some(signed_in) = account.wait_for_a_reason(wait) else { continue };
                if known.token != signed_in.token {
                    known = Known { token: signed_in.token.clone(), ..Known::default() };
                }
                let failed = account.sync(&keeper, signed_in, &mut known).is_err();
                retry = if failed { (retry * 2).min(LONGEST_WAIT) } else { FIRST_WAIT };
                wait = if failed { retry } else { LONGEST_WAIT };
                tell();
            }
        });
    }

    fn wait_for_a_reason(&self, most: Duration) -> Option<SignedIn> {
        let is_signed_in = self.file.lock().stored.signed_in.is_some();
        let mut due = self.due.lock();
        if is_signed_in {
            self.woken.wait_while_for(&mut due, |due| !*due, most);
        } else {
            self.woken.wait_while(&mut due, |due| !*due);
        }
        *due = false;
        drop(due);
        self.file.lock().stored.signed_in.clone()
    }

    fn sync(&self, keeper: &Keeper, before: SignedIn, known: &mut Known) -> Result<(), Cause> {
        let mut after = before.clone();
        let outcome = self.client().and_then(|client| {
            let still_wanted = || self.is_signed_in_with(&before.token);
            // The address may have changed since `before`, if the player signed out.
            if !still_wanted() {
                return Err(Cause::Stopped);
            }
            download(&client, keeper, &mut after, known, still_wanted).map_err(cause)?;
            upload(&client, keeper, &mut after.refused, known, still_wanted).map_err(cause)
        });
        if !self.is_signed_in_with(&before.token) {
            return Ok(());
        }
        if after != before {
            self.file.lock().change(|stored| {
                stored.signed_in.iter_mut().filter(|now| now.token == before.token).for_each(
                    |now| {
                        now.refused.clone_from(&after.refused);
                        now.listed =
                            if after.listed == before.listed { now.listed } else { after.listed };
                    },
                );
            });
        }
        match outcome {
            Err(Cause::SignedOut) => self.forget(SyncState::Failed(Cause::SignedOut)),
            _ => *self.state.lock() = outcome.map_or_else(SyncState::Failed, |()| SyncState::Done),
        }
        outcome
    }

    fn is_signed_in_with(&self, token: &str) -> bool {
        self.file.lock().stored.signed_in.as_ref().is_some_and(|now| now.token == token)
    }
}

fn key(kept: &Kept) -> String {
    format!("{}-{:08x}", kept.label.id, crc32fast::hash(kept.record().as_bytes()))
}

/// The server's games are replayed here too: no score is taken on trust.
fn checked(game: &RankedGame) -> Option<Kept> {
    Kept::checked(Label::new(game.id.parse().ok()?, game.started, true), &game.record.parse().ok()?)
        .ok()
}

fn download(
    client: &Client,
    keeper: &Keeper,
    signed_in: &mut SignedIn,
    known: &mut Known,
    still_wanted: impl Fn() -> bool,
) -> Result<(), Failure> {
    for _ in (0..MOST_PAGES).take_while(|_| still_wanted()) {
        let page = client.games(known.revision)?;
        (known.revision, signed_in.listed) = (page.revision, page.listed);
        if page.games.is_empty() {
            break;
        }
        let games: Vec<Kept> = page.games.iter().filter_map(checked).collect();
        known.games.extend(games.iter().map(key));
        keeper.change_history(|player, history| {
            games
                .into_iter()
                .for_each(|kept| _ = player.merge_closed(kept, history, clock::moment()));
        });
    }
    Ok(())
}

/// Sends only what the server would keep: each best, and each day's result, newest day first.
fn upload(
    client: &Client,
    keeper: &Keeper,
    refused: &mut BTreeSet<String>,
    known: &mut Known,
    still_wanted: impl Fn() -> bool,
) -> Result<(), Failure> {
    let days = keeper.read_history(|history| {
        history.day_results().into_values().map(|(_, kept)| kept.clone()).collect()
    });
    // If the history cannot be read, its days wait for a later sync.
    let mut games: Vec<Kept> = days.unwrap_or_default();
    games.extend(keeper.read(|player| player.bests().cloned().collect::<Vec<_>>()));
    for kept in games.iter().rev().take_while(|_| still_wanted()) {
        let key = key(kept);
        if known.games.contains(&key) || refused.contains(&key) {
            continue;
        }
        let Label { id, started, .. } = kept.label;
        match client.upload(&RankedGame {
            id: id.to_string(),
            started,
            record: kept.record().into(),
        }) {
            Ok(_) => _ = known.games.insert(key),
            Err(Failure::Refused(Reason::IllegalGame | Reason::FutureDay | Reason::TooLarge)) => {
                refused.insert(key);
            }
            Err(failure) => return Err(failure),
        }
    }
    Ok(())
}
