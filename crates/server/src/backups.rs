//! Making backups, and putting one back.

use std::{
    fs,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use chrono::NaiveDateTime;
use rusqlite::{ErrorCode, config::DbConfig};

use crate::store::{
    files::{self, TIMESTAMP, timestamp, with_ending},
    schema,
};

/// The copy gets its name only once it is whole, checked and on disk.
pub fn write(database: &Path, to: &Path) -> Result<()> {
    ensure!(!to.is_dir(), "{} is a folder: name a file in it, or add --keep", to.display());
    ensure!(!to.exists(), "{} exists already", to.display());
    let source = files::open_existing(database)?;
    files::checked_copy(&source, to)
        .and_then(|copy| files::keep(copy, to))
        .with_context(|| format!("cannot write {}", to.display()))
}

/// Old backups go only once a good one is made, and files with other names are left alone.
pub fn rotate(database: &Path, folder: &Path, keep: NonZeroUsize) -> Result<PathBuf> {
    if !folder.exists() {
        files::open_existing(database)?;
        files::make_private_folder(folder)?;
        give_to_owner_of(database, folder)?;
    }
    let newest = folder.join(format!("dobbar-{}.sqlite", timestamp()));
    write(database, &newest)?;
    let pattern = format!("dobbar-{TIMESTAMP}.sqlite");
    let mut others = Vec::new();
    for file in fs::read_dir(folder)? {
        let file = file?;
        let made = NaiveDateTime::parse_from_str(&file.file_name().to_string_lossy(), &pattern);
        if made.is_ok() && file.path() != newest {
            others.push(file.path());
        }
    }
    others.sort();
    others.iter().rev().skip(keep.get() - 1).try_for_each(fs::remove_file)?;
    Ok(newest)
}

/// Returns where the database that was replaced is now kept.
pub fn restore(database: &Path, from: &Path) -> Result<Option<PathBuf>> {
    let backup = files::open_existing(from)?;
    let is_known = schema::version(&backup)? <= schema::VERSION;
    ensure!(is_known, "{} is from a newer dobbar-server", from.display());
    let copy = files::checked_copy(&backup, database)
        .with_context(|| format!("cannot restore {}", from.display()))?;
    drop(backup);
    give_to_owner_of(&files::folder_of(database)?, &copy)?;
    let existed = database.exists();
    if existed {
        ensure_unused(database)?;
    }
    let replaced = with_ending(database, &format!(".replaced-{}", timestamp()));
    // The -shm file holds no data, and SQLite makes it afresh.
    for ending in ["", "-wal", "-journal"] {
        if with_ending(database, ending).exists() {
            fs::rename(with_ending(database, ending), with_ending(&replaced, ending))?;
        }
    }
    files::keep(copy, database)?;
    Ok(existed.then_some(replaced))
}

fn ensure_unused(path: &Path) -> Result<()> {
    let (is_mixed, database) = (files::has_stray_log(path)?, files::open(path)?);
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, is_mixed)?;
    database.busy_timeout(Duration::ZERO)?;
    match database.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE") {
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
            bail!("the database is in use: stop the server first")
        }
        // Any other failure is the damage that the backup is for.
        _ => Ok(()),
    }
}

/// Root may act for the service's user. Nobody else can give a file away, or needs to.
fn give_to_owner_of(model: &Path, file: &Path) -> Result<()> {
    let (model, own) = (model.metadata()?, file.metadata()?);
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, chown};

        if own.uid() == 0 {
            chown(file, Some(model.uid()), Some(model.gid()))?;
        }
    }
    #[cfg(not(unix))]
    drop((model, own));
    Ok(())
}
