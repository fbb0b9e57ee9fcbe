//! The file of closed games. It is only ever added to.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use dobbar_player::{History, Kept};

pub struct HistoryFile {
    path: PathBuf,
    games: History,
    is_read: bool,
}

impl HistoryFile {
    pub fn new(folder: &Path) -> Self {
        Self { path: folder.join("history.jsonl"), games: History::default(), is_read: false }
    }

    /// A file that cannot be read just now is tried again next time.
    pub fn read(&mut self) -> io::Result<()> {
        if !self.is_read {
            match fs::read(&self.path) {
                Ok(bytes) => self.games = History::read(&bytes),
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => return Err(error),
            }
            self.is_read = true;
        }
        Ok(())
    }

    pub fn games(&mut self) -> &mut History {
        &mut self.games
    }

    pub fn append(&mut self, closed: &[Kept]) -> io::Result<()> {
        if closed.is_empty() {
            return Ok(());
        }
        let mut file = File::options().create(true).read(true).append(true).open(&self.path)?;
        let length = file.metadata()?.len();
        let mut bytes = History::entries(closed)?;
        if length > 0 && last_byte(&mut file)? != b'\n' {
            bytes.insert(0, b'\n');
        }
        if let Err(error) = file.write_all(&bytes).and_then(|()| file.sync_all()) {
            // On a full disk, take back the part that fitted. The reader would skip it anyway.
            let _ = file.set_len(length);
            return Err(error);
        }
        super::sync_folder(&self.path);
        if self.is_read {
            closed.iter().for_each(|kept| _ = self.games.add(kept.clone()));
        }
        Ok(())
    }
}

fn last_byte(file: &mut File) -> io::Result<u8> {
    let mut byte = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut byte)?;
    Ok(byte[0])
}
