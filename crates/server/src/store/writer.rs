//! The one thread that writes. Nothing is acknowledged before it is on disk.

use std::{
    sync::mpsc::{self, Receiver, Sender},
    thread::JoinHandle,
    time::Duration,
};

use anyhow::{anyhow, ensure};
use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::oneshot;

use crate::{
    error::{Error, Result},
    logging,
};

/// Writes that are waiting share one commit, and so one flush to disk.
const WRITES_PER_COMMIT: usize = 256;

/// Does its work, and returns whether that succeeded and how to answer once it is committed.
type Job = Box<dyn FnOnce(&Connection) -> (bool, Box<dyn FnOnce()>) + Send>;

pub struct Writer(Sender<Job>);

pub struct WriterThread(JoinHandle<anyhow::Result<()>>);

impl Writer {
    pub fn start(database: Connection) -> (Self, WriterThread) {
        let (sender, jobs) = mpsc::channel();
        (Self(sender), WriterThread(std::thread::spawn(move || run(database, &jobs))))
    }

    /// If `change` fails, none of it happens.
    pub async fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (answer, answered) = oneshot::channel();
        let job: Job = Box::new(move |database| match change(database) {
            Ok(value) => (true, Box::new(move || _ = answer.send(Ok(value)))),
            // At once, or a commit that fails as well would hide the cause.
            Err(error) => {
                _ = answer.send(Err(error));
                (false, Box::new(|| ()))
            }
        });
        self.0.send(job).map_err(|_| Error::internal("the writer has stopped"))?;
        answered.await.map_err(|_| Error::internal("the write was not committed"))?
    }
}

impl WriterThread {
    /// Waits until the [`Writer`] has been dropped and the database is one whole file.
    pub fn join(self) -> anyhow::Result<()> {
        self.0.join().map_err(|_| anyhow!("the writer panicked"))?
    }
}

fn run(mut database: Connection, jobs: &Receiver<Job>) -> anyhow::Result<()> {
    while let Ok(first) = jobs.recv() {
        let batch = [first].into_iter().chain(jobs.try_iter()).take(WRITES_PER_COMMIT);
        if let Err(cause) = commit(&mut database, batch) {
            logging::error("could not commit", cause);
        }
    }
    // Closing checkpoints too, but not while another program has the file open, and silently.
    let is_blocked: bool =
        database.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    ensure!(!is_blocked, "another program is using the database");
    // The file now says that it has no log, so a copy of it cannot be paired with a stray one.
    // This fails only if another program has it open, and then the file is still whole.
    database.busy_timeout(Duration::ZERO)?;
    _ = database.execute_batch("PRAGMA journal_mode = DELETE");
    Ok(())
}

fn commit(database: &mut Connection, batch: impl Iterator<Item = Job>) -> rusqlite::Result<()> {
    let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // rusqlite's own savepoints would compile their SQL for every job.
    let execute = |sql| transaction.prepare_cached(sql)?.execute([]);
    let mut answers = Vec::new();
    for job in batch {
        execute("SAVEPOINT job")?;
        let (succeeded, answer) = job(&transaction);
        if !succeeded {
            execute("ROLLBACK TO job")?;
        }
        execute("RELEASE job")?;
        answers.push(answer);
    }
    transaction.commit()?;
    answers.into_iter().for_each(|answer| answer());
    Ok(())
}
