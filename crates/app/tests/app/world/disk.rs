//! A disk in memory on which any step may fail, be torn, or be the last.

use std::{
    cell::{RefCell, RefMut},
    collections::{BTreeMap, BTreeSet},
    io::{Error, ErrorKind, Result},
    path::{Path, PathBuf},
    rc::Rc,
};

use dobbar_store::{Disk, Entries, JsonFiles};
use fastrand::Rng;

#[derive(Clone)]
pub struct FakeDisk(Rc<RefCell<State>>);

#[derive(Clone, Default)]
pub struct Faults {
    /// Of every hundred steps.
    pub failures: u32,
    /// Writes stop part of the way through.
    pub is_full: bool,
    /// These cannot be read, though nothing stops them from being replaced.
    pub unreadable: BTreeSet<PathBuf>,
    pub unwritable: BTreeSet<PathBuf>,
    /// The process dies in the middle of the step after this many.
    pub steps_to_live: Option<u32>,
    /// It reports success and does nothing, as no disk should.
    pub ignores_sync: bool,
}

type Names = BTreeMap<PathBuf, usize>;

#[derive(Clone, Default)]
struct File {
    bytes: Vec<u8>,
    synced: Vec<u8>,
    /// This much has not been touched since it was synced.
    safe: usize,
}

#[derive(Clone)]
struct State {
    files: Vec<File>,
    names: Names,
    /// Each state of the names since they were last synced. A power cut may leave any one.
    earlier_names: Vec<Names>,
    faults: Faults,
    /// Files that this launch tried to read, and could not.
    unread: BTreeSet<PathBuf>,
    is_dead: bool,
    rng: Rng,
}

impl FakeDisk {
    pub fn new(seed: u64) -> Self {
        let (files, names, earlier_names, faults, unread) = Default::default();
        let rng = Rng::with_seed(seed);
        Self(Rc::new(RefCell::new(State {
            files,
            names,
            earlier_names,
            faults,
            unread,
            is_dead: false,
            rng,
        })))
    }

    /// The same files on a disk with no faults.
    pub fn healthy_copy(&self) -> Self {
        let state = State { faults: Faults::default(), ..self.0.borrow().clone() };
        let copy = Self(Rc::new(RefCell::new(state)));
        copy.revive();
        copy
    }

    pub fn faults(&self) -> RefMut<'_, Faults> {
        RefMut::map(self.0.borrow_mut(), |state| &mut state.faults)
    }

    pub fn is_dead(&self) -> bool {
        self.0.borrow().is_dead
    }

    pub fn revive(&self) {
        let state = &mut *self.0.borrow_mut();
        (state.is_dead, state.faults.steps_to_live) = (false, None);
        state.unread.clear();
    }

    /// For a load that starts afresh.
    pub fn forget_unread(&self, folder: &Path) {
        self.0
            .borrow_mut()
            .unread
            .retain(|path| path.parent() != Some(folder) || path.ends_with("account.json"));
    }

    /// Loses any part of what was not synced.
    pub fn cut_power(&self) {
        let State { files, names, earlier_names, rng, .. } = &mut *self.0.borrow_mut();
        earlier_names.push(names.clone());
        *names = earlier_names.swap_remove(rng.usize(..earlier_names.len()));
        earlier_names.clear();
        for file in files.iter_mut().filter(|file| file.bytes != file.synced) {
            let written = rng.usize(file.safe..=file.bytes.len());
            match rng.u8(..4) {
                0 => file.bytes.clone_from(&file.synced),
                1 => file.bytes.truncate(written),
                2 => file.bytes[written..].fill(0),
                _ => {}
            }
            file.sync();
        }
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.0.borrow().names.keys().cloned().collect()
    }

    pub fn contents(&self, path: impl AsRef<Path>) -> Vec<u8> {
        self.healthy_copy().read(path.as_ref()).unwrap()
    }

    /// Counts one step. An error means that it does not take place, or only in part.
    fn step(&self) -> Result<RefMut<'_, State>> {
        let mut state = self.0.borrow_mut();
        state.is_dead |= state.faults.steps_to_live == Some(0);
        state.faults.steps_to_live =
            state.faults.steps_to_live.map(|steps| steps.saturating_sub(1));
        match state.is_dead || state.rng.u32(..100) < state.faults.failures {
            true => Err(Error::other("input/output error")),
            false => Ok(state),
        }
    }

    fn write(&self, path: &Path, bytes: &[u8], appends: bool) -> Result<()> {
        if self.is_dead() || self.faults().unwritable.contains(path) {
            return Err(ErrorKind::PermissionDenied.into());
        }
        let mut outcome = self.step().map(drop);
        let state = &mut *self.0.borrow_mut();
        if state.faults.is_full {
            outcome = Err(ErrorKind::StorageFull.into());
        }
        let length = if outcome.is_ok() { bytes.len() } else { state.rng.usize(..=bytes.len()) };
        if !state.names.contains_key(path) {
            state.files.push(File::default());
            state.name(path, Some(state.files.len() - 1));
        } else if !appends {
            state.check_not_unread(path);
            state.file(path)?.truncate(0);
        }
        state.file(path)?.bytes.extend(&bytes[..length]);
        outcome
    }
}

impl File {
    fn sync(&mut self) {
        self.synced.clone_from(&self.bytes);
        self.safe = self.bytes.len();
    }

    fn truncate(&mut self, length: usize) {
        self.bytes.resize(length, 0);
        self.safe = self.safe.min(length);
    }
}

impl State {
    fn file(&mut self, path: &Path) -> Result<&mut File> {
        Ok(&mut self.files[*self.names.get(path).ok_or(ErrorKind::NotFound)?])
    }

    fn name(&mut self, path: &Path, file: Option<usize>) {
        self.check_not_unread(path);
        self.earlier_names.push(self.names.clone());
        match file {
            Some(file) => self.names.insert(path.into(), file),
            None => self.names.remove(path),
        };
    }

    fn check_not_unread(&self, path: &Path) {
        // The scratch copy of a save is not yet promised to anybody.
        let is_lost = self.unread.contains(path) && !path.to_string_lossy().contains(".next.");
        assert!(!is_lost, "{} could not be read, and was written over", path.display());
    }

    fn sync_names(&mut self) {
        self.earlier_names.clear();
        for (number, file) in self.files.iter_mut().enumerate() {
            if !self.names.values().any(|&named| named == number) {
                *file = File::default();
            }
        }
    }
}

impl JsonFiles for FakeDisk {
    fn load(&self, path: &Path) -> Result<Entries> {
        serde_json::from_slice(&self.read(path)?)
            .map_err(|it| Error::new(ErrorKind::InvalidData, it))
    }

    fn save(&self, path: &Path, entries: Entries) -> Result<()> {
        self.write(path, &serde_json::to_vec(&entries)?, false)
    }
}

impl Disk for FakeDisk {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let outcome = self.step().map(drop);
        let state = &mut *self.0.borrow_mut();
        if state.names.contains_key(path) {
            state.unread.insert(path.into());
        }
        outcome?;
        let bytes = state.file(path)?.bytes.clone();
        if state.faults.unreadable.contains(path) {
            return Err(ErrorKind::PermissionDenied.into());
        }
        state.unread.remove(path);
        Ok(bytes)
    }

    fn length(&self, path: &Path) -> Result<u64> {
        Ok(self.step()?.file(path)?.bytes.len() as u64)
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>> {
        let state = self.step()?;
        let inside =
            state.names.keys().filter_map(|path| path.strip_prefix(folder).ok()?.iter().next());
        let names = BTreeSet::from_iter(inside.map(|name| name.to_string_lossy().into_owned()));
        Ok(names.into_iter().collect())
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.write(path, bytes, true)
    }

    fn truncate(&self, path: &Path, length: u64) -> Result<()> {
        self.step()?.file(path)?.truncate(length as usize);
        Ok(())
    }

    fn sync(&self, path: &Path) -> Result<()> {
        let mut state = self.step()?;
        let ignores_sync = state.faults.ignores_sync;
        let file = state.file(path)?;
        if !ignores_sync {
            file.sync();
        }
        Ok(())
    }

    /// It may be the last step, but has no way to report a failure.
    fn sync_folder(&self, _: &Path) {
        if self.step().is_ok() || !self.is_dead() {
            self.0.borrow_mut().sync_names();
        }
    }

    fn rename(&self, from: &Path, to: &Path) -> Result<()> {
        let mut state = self.step()?;
        let file = *state.names.get(from).ok_or(ErrorKind::NotFound)?;
        state.check_not_unread(from);
        state.name(to, Some(file));
        state.names.remove(from);
        Ok(())
    }

    fn remove(&self, path: &Path) -> Result<()> {
        let mut state = self.step()?;
        state.file(path)?;
        state.name(path, None);
        Ok(())
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let scratch = path.with_extension("scratch");
        self.write(&scratch, bytes, false)?;
        self.sync(&scratch)?;
        self.rename(&scratch, path)?;
        self.sync_folder(path);
        Ok(())
    }
}
