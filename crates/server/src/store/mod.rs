//! The SQLite database, as the routes use it.

pub mod entries;
pub mod exchange;
pub mod files;
pub mod games;
mod merge;
pub mod moderation;
pub mod players;
pub mod results;
pub mod schema;
pub mod standings;
mod writer;

use std::{
    path::Path,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use rusqlite::{Connection, OpenFlags};

use self::{
    players::Player,
    writer::{Writer, WriterThread},
};
use crate::{
    error::{Error, Result},
    secrets::Digest,
};

/// Anybody may ask about health, so it writes no more often than this while all is well.
const PROBE_INTERVAL: Duration = Duration::from_secs(1);

/// A write that failed for want of space leaves room for a tiny one, which would prove nothing.
const PROBE_BYTES_AFTER_FAILURE: usize = 256 << 10;

pub struct Store {
    reader: Mutex<Connection>,
    token_reader: Mutex<Connection>,
    /// Dropped after the readers, so that its connection is the last and removes the -wal file.
    writer: Writer,
    has_failed_write: AtomicBool,
    last_probe: tokio::sync::Mutex<Option<Instant>>,
}

impl Store {
    /// Creates or migrates the database if need be.
    pub fn open(path: &Path) -> anyhow::Result<(Self, WriterThread)> {
        let database = files::open_to_serve(path)?;
        database.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 16777216;
             PRAGMA temp_store = MEMORY;",
        )?;
        let open_reader =
            || Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).map(Mutex::new);
        let (reader, token_reader) = (open_reader()?, open_reader()?);
        // A first read opens the -wal file, without which closing would not remove it.
        schema::version(&database)?;
        let (writer, thread) = Writer::start(database);
        let (has_failed_write, last_probe) = Default::default();
        Ok((Self { reader, token_reader, writer, has_failed_write, last_probe }, thread))
    }

    pub fn read<T>(&self, query: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        tokio::task::block_in_place(|| query(&*self.reader.lock().transaction()?))
    }

    /// Nearly every request begins with this. It has its own connection so that it never waits
    /// behind a long read, and is then too quick to be worth leaving the async thread for.
    pub fn player_with_token(&self, token: Digest) -> Result<Player> {
        players::with_token(&self.token_reader.lock(), token)
    }

    /// If `change` fails, none of it happens.
    pub async fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let result = self.writer.write(change).await;
        if matches!(result, Err(Error::Internal(_))) {
            self.has_failed_write.store(true, Ordering::Relaxed);
        }
        result
    }

    /// Fails unless the database can be both read and written.
    pub async fn check_health(&self) -> Result<()> {
        self.read(|database| Ok(database.execute_batch("SELECT max(id) FROM players")?))?;
        let mut last_probe = self.last_probe.lock().await;
        let has_failed = self.has_failed_write.load(Ordering::Relaxed);
        if !has_failed && last_probe.is_some_and(|at| at.elapsed() < PROBE_INTERVAL) {
            return Ok(());
        }
        let bytes = if has_failed { PROBE_BYTES_AFTER_FAILURE } else { 16 };
        let sql = "INSERT OR REPLACE INTO probe VALUES (1, randomblob(?))";
        self.write(move |database| Ok(database.execute(sql, [bytes])?)).await?;
        self.has_failed_write.fetch_and(!has_failed, Ordering::Relaxed);
        *last_probe = Some(Instant::now());
        Ok(())
    }
}
