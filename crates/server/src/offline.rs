//! The server's own verification and storage, without HTTP, threads, rate limits or a clock.

use chrono::{DateTime, NaiveDate, Utc};
use dobbar_sync::{
    Batch, Compare, Differences, EntryChanges, Fetch, Fetched, FetchedEntries, Receipts, Standings,
};
use rusqlite::Connection;

pub use crate::error::Error;
use crate::{
    error::Result,
    names::Name,
    store::{
        entries, exchange,
        players::{self, Player},
        schema, standings,
    },
    verify,
};

pub struct Database {
    connection: Connection,
    players: Vec<Player>,
}

/// Belongs to the database that gave it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(usize);

impl Database {
    pub fn in_memory() -> Result<Self> {
        let mut connection = Connection::open_in_memory()?;
        schema::configure(&connection)?;
        schema::migrate(&mut connection).map_err(Error::internal)?;
        Ok(Self { connection, players: Vec::new() })
    }

    /// The player has no password.
    pub fn add_player(&mut self, name: &str) -> Result<PlayerId> {
        self.players.push(players::create(&self.connection, &Name::new(name)?, "", [0; 32])?);
        Ok(PlayerId(self.players.len() - 1))
    }

    pub fn compare(&mut self, player: PlayerId, compare: &Compare) -> Result<Differences> {
        self.transact(player, |database, player| exchange::compare(database, player, compare))
    }

    pub fn fetch(&mut self, player: PlayerId, fetch: &Fetch) -> Result<Fetched> {
        self.transact(player, |database, player| exchange::fetch(database, player.id, fetch))
    }

    pub fn send(&mut self, player: PlayerId, batch: Batch, now: DateTime<Utc>) -> Result<Receipts> {
        let verdicts = verify::batch(batch, now)?;
        self.transact(player, |database, player| exchange::send(database, player.id, verdicts, now))
    }

    pub fn account_id(&mut self, player: PlayerId) -> Result<String> {
        self.transact(player, |_, player| Ok(player.account_id.clone()))
    }

    pub fn delete(&mut self, player: PlayerId) -> Result<()> {
        self.transact(player, |database, player| players::delete(database, player.id))
    }

    pub fn compare_entries(&mut self, player: PlayerId, compare: &Compare) -> Result<Differences> {
        self.transact(player, |database, player| entries::compare(database, player, compare))
    }

    pub fn fetch_entries(&mut self, player: PlayerId, fetch: &Fetch) -> Result<FetchedEntries> {
        self.transact(player, |database, player| entries::fetch(database, player.id, fetch))
    }

    pub fn change_entries(&mut self, player: PlayerId, changes: &EntryChanges) -> Result<()> {
        self.transact(player, |database, player| entries::change(database, player.id, changes))
    }

    pub fn standings(
        &mut self,
        player: PlayerId,
        date: NaiveDate,
        now: DateTime<Utc>,
    ) -> Result<Standings> {
        self.transact(player, |database, player| standings::of(database, date, player, now))
    }

    fn transact<T>(
        &mut self,
        PlayerId(index): PlayerId,
        work: impl FnOnce(&Connection, &Player) -> Result<T>,
    ) -> Result<T> {
        let player = self.players.get(index).ok_or(dobbar_sync::Reason::SignedOut)?;
        let transaction = self.connection.transaction()?;
        let answer = work(&transaction, player)?;
        transaction.commit()?;
        Ok(answer)
    }
}
