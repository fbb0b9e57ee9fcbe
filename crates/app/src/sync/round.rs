//! What one round of sync has still to send and to fetch.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use dobbar_engine::compact;
use dobbar_games::{SavedGame, Slot};
use dobbar_protocol::Delay;
use dobbar_sync::{Fingerprint, MAX_BATCH_BYTES, MAX_BATCH_GAMES, Reason, SyncedGame};

use super::inventory::{Inventory, Ledger};

/// A game's JSON apart from its record, with room to spare.
const BYTES_AROUND_A_RECORD: usize = 150;
/// Small enough to get through a slow connection, and through a proxy with a small limit.
pub(super) const BATCH_BYTES: usize = 200_000;

type Outgoing = (Fingerprint, SavedGame);

#[derive(Default)]
pub(super) struct Round {
    /// Taken as the round begins, and again once games have been fetched.
    pub ours: Inventory,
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
    moved: usize,
}

pub(super) fn delay(reason: Reason) -> Delay {
    match reason {
        Reason::FutureDay => Delay::FutureDay,
        Reason::TooLarge => Delay::TooLong,
        Reason::IllegalGame | Reason::Malformed => Delay::Refused,
        _ => Delay::NotSent,
    }
}

fn bytes(game: &SavedGame) -> usize {
    game.record_text().len() + BYTES_AROUND_A_RECORD
}

impl Round {
    pub fn new(ours: Inventory, ledger: &mut Ledger) -> Self {
        let mut round = Self { ours, ..Self::default() };
        round.plan(ledger);
        round
    }

    pub fn progress(&self) -> (usize, usize) {
        (self.moved, self.moved + self.to_send.len() + self.to_fetch.len())
    }

    pub fn plan(&mut self, ledger: &mut Ledger) {
        let missing = ledger.missing_from(&self.ours).filter(|it| !self.tried.contains(it));
        let (open, closed): (Vec<_>, Vec<_>) = missing.partition(|game| game.is_open());
        self.to_fetch = closed.into_iter().chain(open).collect();
        let is_wanted = |game: Fingerprint| {
            let is_done =
                self.tried.contains(&game) || (game.is_open() && self.has_sent_open_games);
            ledger.server_lacks(game) && !is_done
        };
        let wanted = self.ours.iter().filter(|&(&it, _)| is_wanted(it));
        let mut to_send = Vec::from_iter(wanted.map(|(&it, game)| (it, game.clone())));
        // The newest first, since today's standings are waiting for it.
        compact::sort_by_key(&mut to_send, |(it, game)| {
            (it.is_open(), std::cmp::Reverse(game.meta.started))
        });
        for outgoing in to_send {
            let too_long = (bytes(&outgoing.1) > MAX_BATCH_BYTES).then_some(Delay::TooLong);
            match ledger.lasting_refusal(outgoing.0).or(too_long) {
                Some(delay) => self.note_receipt(outgoing, Some(delay), ledger),
                None => self.to_send.push_back(outgoing),
            }
        }
    }

    /// The games for one request.
    pub fn next_to_send(&mut self, ledger: &mut Ledger) -> Option<Vec<SyncedGame>> {
        // The server would close a new game in favour of the longer one that it thinks is open.
        self.to_send.retain(|&(fingerprint, ref game)| {
            let blocked = self.blocked.get(&Slot::of(game)).filter(|_| fingerprint.is_open());
            blocked.inspect(|&&delay| ledger.note_delay(fingerprint, delay)).is_none()
        });
        let is_open = self.to_send.front()?.0.is_open();
        let alike = self.to_send.iter().take_while(|(it, _)| it.is_open() == is_open);
        let batch = alike.take(MAX_BATCH_GAMES).scan(0, |total, (_, game)| {
            let is_first = *total == 0;
            *total += bytes(game);
            (is_first || *total <= BATCH_BYTES).then(|| SyncedGame::new(game, is_open))
        });
        Some(batch.collect())
    }

    /// For each game of the batch, why it was not taken.
    pub fn note_sent(&mut self, delays: Vec<Option<Delay>>, ledger: &mut Ledger) {
        for delay in delays {
            let Some(outgoing) = self.to_send.pop_front() else { return };
            self.has_sent_open_games |= outgoing.0.is_open();
            self.moved += 1;
            self.note_receipt(outgoing, delay, ledger);
        }
    }

    fn note_receipt(&mut self, outgoing: Outgoing, delay: Option<Delay>, ledger: &mut Ledger) {
        let (fingerprint, game) = outgoing;
        self.tried.insert(fingerprint);
        let Some(delay) = delay else { return ledger.note_on_server([fingerprint]) };
        log::info!("game {} is not on the server: {delay:?}", game.meta.id);
        ledger.note_delay(fingerprint, delay);
        if !fingerprint.is_open() && ledger.is_open_on_server(fingerprint) {
            self.blocked.insert(Slot::of(&game), delay);
        }
    }

    pub fn next_to_fetch(&self) -> Option<Vec<Fingerprint>> {
        let wanted = self.to_fetch.iter().take(MAX_BATCH_GAMES).copied();
        (!self.to_fetch.is_empty()).then(|| wanted.collect())
    }

    /// The server answered for the first `count` of the batch, and these were good.
    pub fn note_fetched(&mut self, count: usize, merged: &[Fingerprint], ledger: &mut Ledger) {
        let answered = Vec::from_iter(self.to_fetch.drain(..count));
        self.tried.extend(&answered);
        self.moved += count;
        // Those that had merely changed on the server drop out at the next comparison.
        ledger.note_unreadable(answered.into_iter().filter(|it| !merged.contains(it)));
    }
}
