//! What this device has for the account, and what it knows the server to have. None of it is
//! stored: each launch compares afresh, which also mends a side that has lost games.

use std::collections::{BTreeMap, BTreeSet};

use dobbar_engine::compact;
use dobbar_games::{Entry, Games, Kind, SavedGame};
use dobbar_protocol::Delay;
use dobbar_sync::{Differences, Fingerprint};

pub(super) type Inventory = BTreeMap<Fingerprint, SavedGame>;

/// Every ranked game, and a marker for each day that only practice counts for the streak.
pub(super) fn inventory(games: &Games) -> Inventory {
    let closed = games.closed_games().filter_map(|game| match game.entry() {
        Entry::Game(Kind::Ranked) | Entry::SpentTry(_) => Some(game.clone()),
        Entry::PractisedDay(date) => Some(SavedGame::day_marker(date)),
        Entry::Game(_) | Entry::Empty => None,
    });
    let closed = closed.chain(games.practice_days().map(SavedGame::day_marker));
    let open = games.open_ranked_games().map(|game| (Fingerprint::of(game, true), game.clone()));
    compact::collect(closed.map(|game| (Fingerprint::of(&game, false), game)).chain(open))
}

#[derive(Default)]
pub(super) struct Ledger {
    /// None until the first comparison.
    on_server: Option<BTreeSet<Fingerprint>>,
    /// Why games were not taken when they were last offered.
    delayed: BTreeMap<Fingerprint, Delay>,
    /// On the server, and not understood here.
    unreadable: BTreeSet<Fingerprint>,
}

impl Ledger {
    pub fn has_compared(&self) -> bool {
        self.on_server.is_some()
    }

    /// `ours` is the inventory that the server was asked about.
    pub fn note_comparison(&mut self, ours: &Inventory, differences: &Differences) {
        let on_server = differences.on_server(ours.keys().copied());
        self.unreadable.retain(|game| on_server.contains(game));
        self.delayed.retain(|game, _| ours.contains_key(game));
        self.on_server = Some(on_server);
    }

    pub fn note_on_server(&mut self, games: impl IntoIterator<Item = Fingerprint>) {
        self.on_server.get_or_insert_default().extend(games);
    }

    pub fn note_delay(&mut self, game: Fingerprint, delay: Delay) {
        self.delayed.insert(game, delay);
    }

    pub fn note_unreadable(&mut self, games: impl IntoIterator<Item = Fingerprint>) {
        self.unreadable.extend(games);
    }

    pub fn forget_refusals(&mut self) {
        self.delayed.clear();
        self.unreadable.clear();
    }

    /// False until the first comparison.
    pub fn server_lacks(&self, game: Fingerprint) -> bool {
        self.on_server.as_ref().is_some_and(|on_server| !on_server.contains(&game))
    }

    pub fn delay(&self, game: Fingerprint) -> Option<Delay> {
        self.delayed.get(&game).copied()
    }

    /// A refusal that sending the game again would not change.
    pub fn lasting_refusal(&self, game: Fingerprint) -> Option<Delay> {
        self.delay(game).filter(|it| matches!(it, Delay::TooLong | Delay::Refused))
    }

    /// Whether the server has an open state of this game.
    pub fn is_open_on_server(&self, game: Fingerprint) -> bool {
        let mut on_server = self.on_server.iter().flat_map(|it| it.range(game.same_id()));
        on_server.any(|other| other.is_open())
    }

    pub fn missing_from<'a>(&'a self, ours: &'a Inventory) -> impl Iterator<Item = Fingerprint> {
        let on_server = self.on_server.iter().flatten().copied();
        on_server.filter(|game| !ours.contains_key(game) && !self.unreadable.contains(game))
    }

    /// A reason for each game that only one side has.
    pub fn delays<'a>(&'a self, ours: &'a Inventory) -> impl Iterator<Item = Delay> {
        let unsent = ours.keys().filter(|&&game| self.server_lacks(game));
        let delays = unsent.map(|&game| self.delay(game).unwrap_or(Delay::NotSent));
        delays.chain(self.unreadable.iter().map(|_| Delay::Unreadable))
    }
}
