//! The real binary, on loopback with a database of its own. The benchmark uses this too.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::{Child, Command},
    time::Duration,
};

use dobbar_sync::Client;
use tempfile::TempDir;

pub struct Running {
    pub process: Child,
    pub address: String,
    pub folder: TempDir,
}

pub fn command(folder: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dobbar-server"));
    command.current_dir(folder);
    command
}

impl Running {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (process, address) = launch(&folder);
        Self { process, address, folder }
    }

    pub fn kill_and_restart(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
        (self.process, self.address) = launch(&self.folder);
    }

    pub fn client(&self) -> Client {
        Client::new(&format!("http://{}", self.address)).unwrap()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

fn launch(folder: &TempDir) -> (Child, String) {
    let (log, mut command) = (folder.path().join("log"), command(folder));
    command.args(["--listen", "127.0.0.1:0", "--trusted-proxy", "127.0.0.1"]);
    let mut process = command.stdout(File::create(&log).unwrap()).spawn().unwrap();
    while process.try_wait().unwrap().is_none() {
        if let Ok(first) = serde_json::from_slice::<serde_json::Value>(&fs::read(&log).unwrap()) {
            return (process, first["address"].as_str().unwrap().into());
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("the server did not start");
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
