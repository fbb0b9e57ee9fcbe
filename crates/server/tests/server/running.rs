//! The real binary, on loopback with a database of its own. The benchmark uses this too.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Child, Command},
    time::{Duration, Instant},
};

use dobbar_sync::{
    Api, Call, Client, Compare, Fingerprint, MAX_BATCH_BYTES, MAX_BATCH_GAMES, SyncError,
    SyncedGame,
};
use serde::de::DeserializeOwned;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_dobbar-server");
pub const DATABASE: &str = "dobbar.sqlite";
pub const PASSWORD: &str = "a long password";

pub struct Running {
    pub process: Child,
    pub address: String,
    pub folder: TempDir,
}

/// The app's own client, pointed at one server.
#[derive(Clone)]
pub struct Caller {
    pub api: Api,
    pub client: Client,
}

impl Running {
    pub fn start() -> Self {
        Self::start_with(&[], &[])
    }

    /// `database` is the file's contents.
    pub fn start_with(database: &[u8], flags: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        if !database.is_empty() {
            fs::write(folder.path().join(DATABASE), database).unwrap();
        }
        let (process, address) = launch(folder.path(), flags);
        Self { process, address, folder }
    }

    pub fn kill(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }

    pub fn restart(&mut self, flags: &[&str]) {
        (self.process, self.address) = launch(self.folder.path(), flags);
    }

    pub fn caller(&self) -> Caller {
        let api = Api::new(&format!("http://{}", self.address)).unwrap();
        Caller { api, client: Client::default() }
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.file(DATABASE)).unwrap()
    }
}

fn launch(folder: &Path, flags: &[&str]) -> (Child, String) {
    let (log, mut command) = (folder.join("log"), Command::new(BINARY));
    if cfg!(unix) {
        // With this signal ignored, a limit on the size of files acts as a full disk.
        command = Command::new("sh");
        command.args(["-c", r#"trap '' XFSZ; exec "$@""#, "sh", BINARY]);
    }
    if !flags.contains(&"--listen") {
        command.args(["--listen", "127.0.0.1:0"]);
    }
    command.args(flags);
    command.current_dir(folder).env_remove("RUST_LOG").stdout(File::create(&log).unwrap());
    let mut process = command.spawn().unwrap();
    let address = wait_for("the server to listen", || {
        assert!(process.try_wait().unwrap().is_none(), "the server did not start");
        fs::read_to_string(&log).ok()?.lines().find_map(|line| {
            let line: serde_json::Value = serde_json::from_str(line).ok()?;
            Some(line["address"].as_str()?.to_owned())
        })
    });
    (process, address)
}

pub fn wait_for<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(value) = check() {
            return value;
        }
        assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Caller {
    pub fn call<T: DeserializeOwned>(
        &self,
        request: impl FnOnce(&Api) -> Call<T>,
    ) -> Result<T, SyncError> {
        self.client.call(request(&self.api))
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self { api: self.api.clone().signed_in(token), client: self.client.clone() }
    }

    pub fn sign_up(&self, name: &str) -> Self {
        self.with_token(&self.call(|api| api.sign_up(name, PASSWORD)).unwrap().token)
    }

    pub fn sign_in(&self, name: &str) -> Self {
        self.with_token(&self.call(|api| api.sign_in(name, PASSWORD)).unwrap().token)
    }

    /// In batches as large as the limits allow. Every game must be taken.
    pub fn send_all(&self, games: &[SyncedGame]) {
        let longest = games.iter().map(|game| game.record.len()).max().unwrap();
        for batch in games.chunks((MAX_BATCH_BYTES / (longest + 120)).min(MAX_BATCH_GAMES)) {
            let refusals = self.call(|api| api.send(batch.to_vec())).unwrap().refusals;
            assert_eq!(refusals.len(), batch.len());
            assert!(refusals.iter().all(Option::is_none), "{refusals:?}");
        }
    }

    pub fn fingerprints(&self) -> Vec<Fingerprint> {
        self.call(|api| api.compare(&Compare::of([]))).unwrap().fingerprints
    }

    /// What a new device would get, in order of id.
    pub fn fetch_all(&self) -> Vec<SyncedGame> {
        let (mut wanted, mut games) = (self.fingerprints(), Vec::new());
        while !wanted.is_empty() {
            let next = wanted.iter().copied().take(MAX_BATCH_GAMES).collect();
            let fetched = self.call(|api| api.fetch(next)).unwrap();
            assert!(fetched.answered > 0);
            wanted.drain(..fetched.answered);
            games.extend(fetched.games);
        }
        games.sort_by(|a, b| (&a.id, &a.record).cmp(&(&b.id, &b.record)));
        games
    }
}
