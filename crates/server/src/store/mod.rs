//! The SQLite database. One thread writes, and nothing is acknowledged before it is on disk.

pub mod games;
pub mod players;
pub mod standings;

use std::{error::Error, path::Path, sync::mpsc};

use dobbar_sync::Reason;
use parking_lot::Mutex;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};
use tokio::sync::oneshot;

use crate::refusal::{Outcome, Refused};

const MIGRATIONS: [&str; 1] = [include_str!("../migrations/1.sql")];

/// Writes that are waiting share one commit, and so one flush to disk.
const WRITES_PER_COMMIT: usize = 256;

/// Does its work, and returns what to call once that work has been committed.
type Job = Box<dyn FnOnce(&Connection) -> (bool, Box<dyn FnOnce()>) + Send>;

pub struct Store {
    reader: Mutex<Connection>,
    writer: mpsc::Sender<Job>,
}

impl Store {
    pub fn open(path: &Path) -> Result<Self, Box<dyn Error>> {
        let mut writing = Connection::open(path)?;
        migrate(&mut writing)?;
        writing.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
             PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;",
        )?;
        let reader =
            Mutex::new(Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?);
        let (writer, jobs) = mpsc::channel::<Job>();
        std::thread::spawn(move || {
            while let Ok(first) = jobs.recv() {
                let batch = [first].into_iter().chain(jobs.try_iter()).take(WRITES_PER_COMMIT);
                if let Err(cause) = commit(&mut writing, batch) {
                    tracing::error!(%cause, "could not commit");
                }
            }
        });
        Ok(Self { reader, writer })
    }

    pub fn read<T>(&self, look: impl FnOnce(&Connection) -> Outcome<T>) -> Outcome<T> {
        tokio::task::block_in_place(|| look(&*self.reader.lock().transaction()?))
    }

    /// If `change` fails, none of it happens.
    pub async fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection) -> Outcome<T> + Send + 'static,
    ) -> Outcome<T> {
        let (answer, answered) = oneshot::channel();
        let job: Job = Box::new(move |database| {
            let outcome = change(database);
            (outcome.is_ok(), Box::new(move || _ = answer.send(outcome)))
        });
        self.writer.send(job).map_err(Refused::internal)?;
        answered.await.map_err(|_| Reason::Unavailable)?
    }
}

fn commit(database: &mut Connection, batch: impl Iterator<Item = Job>) -> rusqlite::Result<()> {
    let mut transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let mut answers = Vec::new();
    for job in batch {
        let savepoint = transaction.savepoint()?;
        let (succeeded, answer) = job(&savepoint);
        if succeeded {
            savepoint.commit()?
        } else {
            savepoint.finish()?
        }
        answers.push(answer);
    }
    transaction.commit()?;
    answers.into_iter().for_each(|answer| answer());
    Ok(())
}

fn migrate(database: &mut Connection) -> Result<(), Box<dyn Error>> {
    let transaction = database.transaction()?;
    let version: usize = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let due = MIGRATIONS.get(version..).ok_or("the database is from a newer dobbar-server")?;
    due.iter().try_for_each(|migration| transaction.execute_batch(migration))?;
    transaction.pragma_update(None, "user_version", MIGRATIONS.len())?;
    Ok(transaction.commit()?)
}

pub fn back_up(database: &Path, to: &Path) -> Result<(), Box<dyn Error>> {
    if to.exists() {
        return Err(format!("{} exists already", to.display()).into());
    }
    let database = Connection::open_with_flags(database, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    database.execute("VACUUM INTO ?", [to.to_str().ok_or("the file's name is not UTF-8")?])?;
    Ok(std::fs::File::options().write(true).open(to)?.sync_all()?)
}
