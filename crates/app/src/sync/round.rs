//! One round of sync: send what the server lacks, compare, fetch what this device lacks, and go on
//! until a comparison finds nothing new. Any request may be lost or repeated without harm.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use dobbar_player::{Arrival, Replaying, SavedGame, Slot};
use dobbar_protocol::{Cause, Delay, RequestError};
use dobbar_sync::{
    Api, Compare, Differences, Fetched, Fingerprint, MAX_BATCH_BYTES, MAX_BATCH_GAMES, Reason,
    Receipts, SyncedGame,
};

use super::inventory;
use crate::{App, Effect, Ticket, ticket::Next};

/// Two devices that both keep playing must not keep a round going for ever.
const MOST_COMPARISONS: usize = 8;
/// A game's JSON apart from its record, with room to spare.
const BYTES_AROUND_A_RECORD: usize = 150;
/// Small enough to get through a slow connection, and through a proxy with a small limit.
const BATCH_BYTES: usize = 200_000;

type Outgoing = (Fingerprint, SavedGame);

#[derive(Default)]
pub(super) struct Round {
    /// In both queues closed games come first: an open game would otherwise have to compete for
    /// its slot with one that has ended.
    to_send: VecDeque<Outgoing>,
    to_fetch: VecDeque<Fingerprint>,
    /// Each state of a game is sent or fetched once in a round.
    tried: BTreeSet<Fingerprint>,
    /// Later moves wait for the next pause in play.
    has_sent_open_games: bool,
    /// Slots where the server still has a game open, because its ending was not taken.
    blocked: BTreeMap<Slot, Delay>,
    must_compare: bool,
    comparisons: usize,
    pub moved: usize,
}

impl Round {
    pub fn progress(&self) -> (usize, usize) {
        (self.moved, self.moved + self.to_send.len() + self.to_fetch.len())
    }

    /// How many of the games to send go in the next request.
    fn batch_size(&self) -> usize {
        let Some((first, _)) = self.to_send.front() else { return 0 };
        let alike = self.to_send.iter().take_while(|(it, _)| it.is_open() == first.is_open());
        let sizes = alike.take(MAX_BATCH_GAMES).scan(0, |bytes, (_, game)| {
            *bytes += game.record_text().len() + BYTES_AROUND_A_RECORD;
            Some(*bytes)
        });
        sizes.take_while(|&bytes| bytes <= BATCH_BYTES).count().max(1)
    }
}

fn delay(reason: Reason) -> Delay {
    match reason {
        Reason::FutureDay => Delay::FutureDay,
        Reason::TooLarge => Delay::TooLong,
        Reason::IllegalGame | Reason::Malformed => Delay::Refused,
        _ => Delay::NotSent,
    }
}

impl App {
    pub(super) fn begin_round(&mut self, end: Next<()>) {
        self.sync.round = Round { must_compare: true, ..Round::default() };
        self.plan_round();
        self.continue_round(end);
    }

    fn plan_round(&mut self) {
        let ours = inventory(&self.player);
        let (ledger, round) = (&self.sync.ledger, &mut self.sync.round);
        round.to_fetch =
            ledger.missing_from(&ours).filter(|it| !round.tried.contains(it)).collect();
        round.to_fetch.make_contiguous().sort_by_key(|game| game.is_open());
        let is_wanted = |&(game, _): &Outgoing| {
            let is_done =
                round.tried.contains(&game) || (game.is_open() && round.has_sent_open_games);
            ledger.server_lacks(game) && !is_done
        };
        let mut to_send: Vec<Outgoing> = ours.into_iter().filter(is_wanted).collect();
        // The newest first, since today's standings are waiting for it.
        to_send.sort_by_key(|(it, game)| (it.is_open(), std::cmp::Reverse(game.meta.started)));
        for outgoing @ (fingerprint, game) in &to_send {
            let is_too_long = game.record_text().len() + BYTES_AROUND_A_RECORD > MAX_BATCH_BYTES;
            let refusal = self.sync.ledger.lasting_refusal(*fingerprint);
            match refusal.or(is_too_long.then_some(Delay::TooLong)) {
                Some(delay) => self.note_receipt(outgoing, Some(delay)),
                None => self.sync.round.to_send.push_back(outgoing.clone()),
            }
        }
    }

    fn continue_round(&mut self, end: Next<()>) {
        let api = match self.account.api() {
            Ok(api) => api,
            Err(error) => return end.call(self, Err(error)),
        };
        self.hold_back_blocked_games();
        let round = &self.sync.round;
        if round.progress().1 > 1 {
            self.effects.push(Effect::Changed);
        }
        if !round.to_send.is_empty() {
            self.send_batch(&api, end);
        } else if round.must_compare && round.comparisons < MOST_COMPARISONS {
            self.compare(&api, end);
        } else if !round.must_compare && !round.to_fetch.is_empty() {
            self.fetch_batch(&api, end);
        } else {
            end.call(self, Ok(()));
        }
    }

    /// The server would close a new game in favour of the longer one that it thinks is open.
    fn hold_back_blocked_games(&mut self) {
        let (ledger, round) = (&mut self.sync.ledger, &mut self.sync.round);
        round.to_send.retain(|&(fingerprint, ref game)| {
            let blocked = round.blocked.get(&Slot::of(game)).filter(|_| fingerprint.is_open());
            blocked.inspect(|&&delay| ledger.note_delay(fingerprint, delay)).is_none()
        });
    }

    fn compare(&mut self, api: &Api, end: Next<()>) {
        let ours: Vec<Fingerprint> = inventory(&self.player).into_keys().collect();
        let call = api.compare(&Compare::of(ours.iter().copied()));
        let plan = self.then(end, |app, differences: Differences, end| {
            app.set_listed(differences.listed);
            app.sync.ledger.note_comparison(ours, differences);
            app.sync.round.must_compare = false;
            app.sync.round.comparisons += 1;
            app.plan_round();
            app.continue_round(end);
        });
        self.call(call, plan);
    }

    fn send_batch(&mut self, api: &Api, end: Next<()>) {
        let round = &self.sync.round;
        let (count, games) = (round.batch_size(), round.to_send.iter());
        let games = games.take(count).map(|(it, game)| SyncedGame::new(game, it.is_open()));
        let call = api.send(games.collect());
        let note = self.then(end, move |app, receipts: Option<Receipts>, end| {
            let delays: Vec<Option<Delay>> = match receipts {
                Some(it) => it.refusals.iter().map(|it| Some(delay(it.as_ref()?.error))).collect(),
                // A proxy would not pass the one long game that the batch held.
                None if count == 1 => vec![Some(Delay::TooLong)],
                None => Vec::new(),
            };
            if delays.len() != count {
                return end.call(app, Err(Cause::ServerFailed.into()));
            }
            let sent: Vec<Outgoing> = app.sync.round.to_send.drain(..count).collect();
            for (outgoing, delay) in sent.iter().zip(delays) {
                app.sync.round.has_sent_open_games |= outgoing.0.is_open();
                app.sync.round.must_compare = true;
                app.sync.round.moved += 1;
                app.note_receipt(outgoing, delay);
            }
            app.continue_round(end);
        });
        self.call(call, note.via(none_if(Cause::TooLarge)));
    }

    fn note_receipt(&mut self, &(fingerprint, ref game): &Outgoing, delay: Option<Delay>) {
        let (ledger, round) = (&mut self.sync.ledger, &mut self.sync.round);
        round.tried.insert(fingerprint);
        let Some(delay) = delay else { return ledger.note_on_server([fingerprint]) };
        log::info!("game {} is not on the server: {delay:?}", game.meta.id);
        ledger.note_delay(fingerprint, delay);
        if !fingerprint.is_open() && ledger.is_open_on_server(fingerprint) {
            round.blocked.insert(Slot::of(game), delay);
        }
    }

    fn fetch_batch(&mut self, api: &Api, end: Next<()>) {
        let wanted: Vec<_> =
            self.sync.round.to_fetch.iter().take(MAX_BATCH_GAMES).copied().collect();
        let asked = wanted.len();
        let take = self.then(end, move |app, fetched: Fetched, end| {
            let answered = fetched.answered.clamp(1, asked);
            let go_on = app.then(end, move |app, merged: BTreeSet<Fingerprint>, end| {
                let round = &mut app.sync.round;
                let answered: Vec<Fingerprint> = round.to_fetch.drain(..answered).collect();
                round.tried.extend(&answered);
                round.moved += answered.len();
                round.must_compare = round.to_fetch.is_empty();
                // Those that had merely changed on the server drop out at the next comparison.
                app.sync
                    .ledger
                    .note_unreadable(answered.into_iter().filter(|it| !merged.contains(it)));
                app.continue_round(end);
            });
            app.verify_and_merge(fetched.games.into(), Vec::new(), go_on);
        });
        self.call(api.fetch(wanted), take);
    }

    /// The server's games are replayed here too, so no score is taken on trust. `next` gets those
    /// that were good, once they are stored.
    fn verify_and_merge(
        &mut self,
        mut games: VecDeque<SyncedGame>,
        mut arrivals: Vec<Arrival>,
        next: Next<BTreeSet<Fingerprint>>,
    ) {
        if games.is_empty() {
            return self.merge_arrivals(arrivals, next);
        }
        let go_on = self.then(next, |app, (games, arrivals), next| {
            app.verify_and_merge(games, arrivals, next);
        });
        let verify = move || {
            let mut moves = 0;
            while let Some(game) = games.pop_front_if(|_| moves < Replaying::MOVES_PER_STEP) {
                moves += game.record.len();
                match game.verify() {
                    Ok(arrival) => arrivals.push(arrival),
                    Err(why) => log::warn!("game {:?} from the server: {}", game.id, why.message),
                }
            }
            Ok((games, arrivals))
        };
        self.work(verify, go_on);
    }

    fn merge_arrivals(&mut self, mut arrivals: Vec<Arrival>, next: Next<BTreeSet<Fingerprint>>) {
        let fingerprint = |it: &Arrival| Fingerprint::of(it.game(), matches!(it, Arrival::Open(_)));
        let merged = arrivals.iter().map(fingerprint).collect();
        arrivals.sort_by_key(Arrival::order);
        for arrival in arrivals {
            self.player.merge(arrival, &mut self.moment);
        }
        self.emit(Effect::Changed);
        self.commit_now(Ticket::via(next, |stored: Result<(), _>| stored.map(|()| merged)));
    }
}

/// Turns one expected refusal into an answer of None.
fn none_if<T>(
    cause: Cause,
) -> impl FnOnce(Result<T, RequestError>) -> Result<Option<T>, RequestError> {
    move |answer| match answer {
        Err(error) if error.cause == cause => Ok(None),
        answer => answer.map(Some),
    }
}
