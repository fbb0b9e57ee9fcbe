//! The database as files on disk: opening it safely, and making copies that can be trusted.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use chrono::Utc;
use rusqlite::{Connection, ErrorCode, OpenFlags, config::DbConfig};
use serde_json::json;
use tempfile::{NamedTempFile, TempPath};

use super::schema;
use crate::logging;

/// How long to wait for a turn among a busy server's writes.
const LOCK_WAIT: Duration = Duration::from_secs(30);
/// Where SQLite's header says whether the file has a write-ahead log: 1 for no, and 2 for yes.
const JOURNAL_BYTE: usize = 18;

/// Makes the database if it is missing, and upgrades it if it is old.
pub fn open_to_serve(path: &Path) -> Result<Connection> {
    if !path.exists() {
        // SQLite would make it for everybody to read, and gives its other files the same mode.
        new_file_beside(path)?.persist_noclobber(path)?;
        let path = std::path::absolute(path)?;
        logging::info(json!({"message": "made a new database", "path": path.to_string_lossy()}));
    }
    #[cfg(unix)]
    keep_private(path)?;
    if has_stray_log(path)? {
        let name = with_ending(path, &format!(".stray-{}-wal", timestamp()));
        fs::rename(with_ending(path, "-wal"), &name)?;
        let message = "set aside a -wal file that belongs to another database";
        logging::info(json!({"message": message, "path": name.to_string_lossy()}));
    }
    let was_killed = has_log(path);
    let mut database = open(path)?;
    if was_killed {
        // If the log is another file's, closing must not write it into this one.
        database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        check(&database, "quick_check").context("use `dobbar-server restore` with a backup")?;
        database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    }
    schema::configure(&database)?;
    upgrade(&mut database, path)?;
    Ok(database)
}

fn upgrade(database: &mut Connection, path: &Path) -> Result<()> {
    let version = schema::version(database)?;
    if !(1..schema::VERSION).contains(&version) {
        return schema::migrate(database);
    }
    let name = with_ending(path, &format!(".version-{version}-{}", timestamp()));
    let copy = checked_copy(database, &name).context("cannot copy it before upgrading")?;
    keep(copy, &name)?;
    // A failed upgrade changes nothing, and a copy from each restart would fill the disk.
    schema::migrate(database).inspect_err(|_| _ = fs::remove_file(&name))?;
    logging::info(json!({"message": "upgraded the database", "copy": name.to_string_lossy()}));
    Ok(())
}

/// For the commands, which never make a database or take another file for one.
pub fn open_existing(path: &Path) -> Result<Connection> {
    let open_ours = || {
        ensure!(path.is_file(), "there is no such file in {}", folder_of(path)?.display());
        // Only a server that is starting can be sure that no other is writing that log.
        ensure!(
            !has_stray_log(path)?,
            "a file was copied over it, and does not match its -wal: stop the server, and use `restore`"
        );
        let database = open(path)?;
        let is_ours = match schema::version(&database) {
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::NotADatabase) => false,
            version => version? > 0 && database.table_exists(None, "players")?,
        };
        ensure!(is_ours, "it is not a dobbar-server database");
        Ok(database)
    };
    open_ours().with_context(|| format!("cannot open {}", path.display()))
}

/// Migrating here could pull the tables from under an older server that is still running.
pub fn open_current(path: &Path) -> Result<Connection> {
    let database = open_existing(path)?;
    ensure!(
        schema::version(&database)? == schema::VERSION,
        "the database is from another version of dobbar-server: serve it with this one first"
    );
    schema::configure(&database)?;
    Ok(database)
}

/// Writable even for a backup: a read-only connection would leave -wal and -shm files behind.
pub fn open(path: &Path) -> Result<Connection> {
    let database = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    database.busy_timeout(LOCK_WAIT)?;
    Ok(database)
}

fn has_log(path: &Path) -> bool {
    with_ending(path, "-wal").metadata().is_ok_and(|log| log.len() > 0)
}

/// A backup, or a database that was stopped, says that it has no log. So a log beside it was left
/// by the file that it replaced, and SQLite would corrupt it by applying that.
pub fn has_stray_log(path: &Path) -> Result<bool> {
    let mut header = [0; JOURNAL_BYTE + 1];
    Ok(has_log(path)
        && File::open(path)?.read_exact(&mut header).is_ok()
        && header[JOURNAL_BYTE] == 1)
}

fn check(database: &Connection, pragma: &str) -> Result<()> {
    let verdict = database.pragma_query_value(None, pragma, |row| row.get::<_, String>(0));
    let verdict = verdict.context("the database is damaged")?;
    ensure!(verdict == "ok", "the database is damaged: {verdict}");
    Ok(())
}

/// A whole copy on disk beside `name`, which is deleted unless it is given to [`keep`].
pub fn checked_copy(source: &Connection, name: &Path) -> Result<TempPath> {
    let copy = new_file_beside(name)?;
    source.execute("VACUUM INTO ?", [copy.path().to_str().context("the path is not UTF-8")?])?;
    copy.as_file().sync_all()?;
    check(&open(copy.path())?, "integrity_check")?;
    Ok(copy.into_temp_path())
}

/// Gives a copy its name, and replaces no file.
pub fn keep(copy: TempPath, name: &Path) -> Result<()> {
    copy.persist_noclobber(name)?;
    // Windows cannot open a folder to flush it.
    if cfg!(unix) {
        File::open(folder_of(name)?)?.sync_all()?;
    }
    Ok(())
}

/// Only its owner can read it.
fn new_file_beside(path: &Path) -> Result<NamedTempFile> {
    let folder = folder_of(path)?;
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    Ok(tempfile::Builder::new().prefix(".dobbar-backup-").tempfile_in(folder)?)
}

pub fn folder_of(path: &Path) -> Result<PathBuf> {
    Ok(std::path::absolute(path)?.parent().context("that is not a file's name")?.into())
}

pub fn make_private_folder(folder: &Path) -> Result<()> {
    let builder = &mut fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
    let made = builder.recursive(true).create(folder);
    made.with_context(|| format!("cannot make {}", folder.display()))
}

/// It holds password hashes. A mode that already keeps strangers out is the owner's own choice.
#[cfg(unix)]
fn keep_private(path: &Path) -> Result<()> {
    use std::os::unix::fs::PermissionsExt;

    for file in ["", "-wal", "-shm"].map(|ending| with_ending(path, ending)) {
        if file.metadata().is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o007 != 0) {
            fs::set_permissions(file, fs::Permissions::from_mode(0o600))
                .context("everybody can read it, and its mode cannot be changed")?;
        }
    }
    Ok(())
}

pub fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// For a file's name. These sort in order of time.
pub const TIMESTAMP: &str = "%Y-%m-%dT%H%M%S%.3fZ";

pub fn timestamp() -> String {
    Utc::now().format(TIMESTAMP).to_string()
}
