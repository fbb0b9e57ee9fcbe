//! What an operator can ask for.

use std::{fs::File, net::SocketAddr, path::Path, time::Duration};

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, OpenFlags, TransactionBehavior};
use serde_json::json;
use tokio::{net::TcpListener, runtime::Runtime};

pub use crate::routes::{Origin, Setup, Site};
use crate::{
    error, listen, logging, names, routes,
    store::{
        Store,
        players::{self, Player},
        schema,
    },
};

/// How long a command waits for its turn among a busy server's writes.
const LOCK_WAIT: Duration = Duration::from_secs(30);

/// Returns after SIGTERM or Ctrl+C, once everything is in the database's one file.
pub fn serve(database: &Path, address: SocketAddr, setup: Setup) -> Result<()> {
    logging::start();
    let runtime = Runtime::new()?;
    // Bind first, so that the database is not migrated under an older server on the same port.
    let listener = runtime
        .block_on(TcpListener::bind(address))
        .with_context(|| format!("cannot listen on {address}"))?;
    let (store, writer) =
        Store::open(database).with_context(|| format!("cannot open {}", database.display()))?;
    let served = runtime.block_on(listen::serve(listener, routes::router(store, setup)));
    // Dropping the tasks that are left drops the store, which lets the writer finish.
    drop(runtime);
    writer.join().context("the -wal file still holds data, so keep it with the database")?;
    logging::info(json!({"message": "stopped", "finished": served?}));
    Ok(())
}

/// The copy gets its name only once it is whole and on disk.
pub fn back_up(database: &Path, to: &Path) -> Result<()> {
    ensure!(!to.exists(), "{} exists already", to.display());
    let source = open_existing(database)?;
    write_copy(&source, to).with_context(|| format!("cannot write {}", to.display()))
}

fn write_copy(source: &Connection, to: &Path) -> Result<()> {
    let to = std::path::absolute(to)?;
    let folder = to.parent().context("that is not a file's name")?;
    let copy = tempfile::Builder::new().prefix(".dobbar-backup-").tempfile_in(folder)?;
    source.execute("VACUUM INTO ?", [copy.path().to_str().context("the path is not UTF-8")?])?;
    copy.as_file().sync_all()?;
    copy.persist_noclobber(&to)?;
    // Windows cannot open a folder to flush it.
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}

/// Returns the name as its player spells it.
pub fn hide(database: &Path, name: &str) -> Result<String> {
    change_player(database, name, players::hide_name)
}

/// Returns the name as its player spelled it.
pub fn remove(database: &Path, name: &str) -> Result<String> {
    change_player(database, name, |database, player| players::delete(database, player.id))
}

fn change_player(
    database: &Path,
    name: &str,
    change: impl FnOnce(&Connection, &Player) -> error::Result<()>,
) -> Result<String> {
    let mut database = open_existing(database)?;
    schema::configure(&database)?;
    let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Migrating here could pull the tables from under an older server that is still running.
    ensure!(
        schema::version(&transaction)? == schema::VERSION,
        "the database is from another version of dobbar-server: serve it with this one first"
    );
    let player = players::named(&transaction, &names::key(name))?
        .with_context(|| format!("no player is named {name}"))?;
    change(&transaction, &player)?;
    transaction.commit()?;
    Ok(player.name)
}

/// Writable even for a backup: a read-only connection would leave -wal and -shm files behind.
fn open_existing(path: &Path) -> Result<Connection> {
    let open = || {
        let database = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        database.busy_timeout(LOCK_WAIT)?;
        ensure!(schema::version(&database)? > 0, "it is not a dobbar-server database");
        Ok(database)
    };
    open().with_context(|| format!("cannot open {}", path.display()))
}
