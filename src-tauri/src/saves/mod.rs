//! Keeps the player's state in memory, and on disk a moment later. No swipe waits for the disk.

mod history_file;
mod save_file;
mod store;
#[cfg(test)]
mod tests;

use std::{
    fs::{self, File, TryLockError},
    io,
    path::Path,
    sync::Arc,
    time::Duration,
};

use dobbar_player::{History, Player};
use dobbar_protocol::{Cause, Problem, Trouble};
use history_file::HistoryFile;
use parking_lot::{Condvar, Mutex};
use save_file::SaveFile;
use tauri::{AppHandle, Runtime};

use crate::clock;

/// The rest between writes. With a write on either side it stays under a quarter of a second.
const REST: Duration = Duration::from_millis(60);
const RETRY: Duration = Duration::from_secs(2);

/// What the writer thread tells the rest of the app.
pub enum Written {
    TroublesChanged,
    GamesFiled,
}

/// Locks are taken in the order of these fields.
pub struct Keeper {
    history: Mutex<HistoryFile>,
    save: Mutex<SaveFile>,
    player: Mutex<Player>,
    troubles: Mutex<Vec<Trouble>>,
    dirty: Mutex<bool>,
    changed: Condvar,
    _sole_use: Option<File>,
}

impl Keeper {
    /// Fails only if another copy of the app is using the folder.
    pub fn open<R: Runtime>(app: &AppHandle<R>, folder: &Path) -> io::Result<Arc<Self>> {
        let sole_use = claim(folder)?;
        let (save, saved, troubles) = SaveFile::open(Box::new(app.clone()), folder);
        let save_is_current = saved.is_some() && troubles.is_empty();
        let keeper = Self {
            history: Mutex::new(HistoryFile::new(folder)),
            save: Mutex::new(save),
            player: Mutex::new(saved.unwrap_or_else(|| Player::new(clock::moment()))),
            troubles: Mutex::new(troubles),
            dirty: Mutex::new(false),
            changed: Condvar::new(),
            _sole_use: sole_use,
        };
        if !save_is_current {
            keeper.change_history(|player, history| player.recall(history, clock::moment()));
        }
        Ok(Arc::new(keeper))
    }

    pub fn troubles(&self) -> Vec<Trouble> {
        self.troubles.lock().clone()
    }

    pub fn read<T>(&self, look: impl FnOnce(&Player) -> T) -> T {
        look(&self.player.lock())
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut Player) -> T) -> T {
        let result = change(&mut self.player.lock());
        *self.dirty.lock() = true;
        self.changed.notify_one();
        result
    }

    /// The history is read on first use, so its size never slows launch or a swipe. If it cannot
    /// be read this fails, so that a part of it is never listed or backed up as the whole.
    pub fn read_history<T>(&self, look: impl FnOnce(&History) -> T) -> Result<T, Problem> {
        let mut file = self.history.lock();
        file.read().map_err(|error| Cause::FileFailed.about(error))?;
        Ok(look(self.caught_up(&mut file)))
    }

    pub fn change_history<T>(&self, change: impl FnOnce(&mut Player, &mut History) -> T) -> T {
        let mut file = self.history.lock();
        // Changes only add, so they are safe to make without the games that could not be read.
        let _ = file.read();
        let history = self.caught_up(&mut file);
        self.change(|player| change(player, history))
    }

    fn caught_up<'a>(&self, file: &'a mut HistoryFile) -> &'a mut History {
        let history = file.games();
        for kept in self.read(|player| player.unfiled().to_vec()) {
            history.add(kept);
        }
        history
    }

    /// Starts the writer thread.
    pub fn start_writing(self: &Arc<Self>, tell: impl Fn(Written) + Send + 'static) {
        let keeper = Arc::clone(self);
        std::thread::spawn(move || {
            loop {
                let before = keeper.troubles();
                let is_behind = keeper.read(|player| !player.unfiled().is_empty());
                keeper.wait_for_work(is_behind || before.contains(&Trouble::CannotSave));
                let has_closed = keeper.read(|player| !player.unfiled().is_empty());
                keeper.write(keeper.history.try_lock().as_deref_mut());
                if has_closed && keeper.read(|player| player.unfiled().is_empty()) {
                    tell(Written::GamesFiled);
                }
                if keeper.troubles() != before {
                    tell(Written::TroublesChanged);
                }
                std::thread::sleep(REST);
            }
        });
    }

    fn wait_for_work(&self, retrying: bool) {
        let mut dirty = self.dirty.lock();
        if retrying {
            self.changed.wait_while_for(&mut dirty, |dirty| !*dirty, RETRY);
        } else {
            self.changed.wait_while(&mut dirty, |dirty| !*dirty);
        }
        *dirty = false;
    }

    pub fn write_now(&self) {
        self.write(Some(&mut self.history.lock()));
    }

    /// Closed games stay in the save until the history has them, so the save need not wait for a
    /// history that is busy or cannot be written.
    fn write(&self, history: Option<&mut HistoryFile>) {
        let mut save = self.save.lock();
        let mut filed = Ok(());
        if let Some(history) = history {
            let closed = self.read(|player| player.unfiled().to_vec());
            filed = history.append(&closed).map(|()| self.player.lock().mark_filed(closed.len()));
        }
        let saved = save.write(self.read(Player::save));
        let mut troubles = self.troubles.lock();
        troubles.retain(|&trouble| trouble != Trouble::CannotSave);
        troubles.extend(filed.and(saved).is_err().then_some(Trouble::CannotSave));
    }
}

/// The single-instance plugin needs a session bus on Linux; this lock holds without one. A disk
/// that cannot be locked is no reason to stop play.
fn claim(folder: &Path) -> io::Result<Option<File>> {
    let lock = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock"))).ok();
    match lock.as_ref().map(File::try_lock) {
        Some(Err(TryLockError::WouldBlock)) => Err(io::Error::other("it is already running")),
        _ => Ok(lock),
    }
}

/// Makes a rename or a new file last through a power cut. Windows cannot, and need not.
fn sync_folder(file: &Path) {
    if let Some(Ok(folder)) = file.parent().map(File::open) {
        let _ = folder.sync_all();
    }
}

/// Writes a whole file, readable by its owner alone, or leaves the old one as it was.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let scratch = path.with_added_extension("part");
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create(true).truncate(true).open(&scratch)?;
    let written = io::Write::write_all(&mut file, bytes).and_then(|()| file.sync_all());
    drop(file);
    written
        .and_then(|()| fs::rename(&scratch, path))
        .inspect_err(|_| _ = fs::remove_file(&scratch))?;
    sync_folder(path);
    Ok(())
}
