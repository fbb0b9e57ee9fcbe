//! `--domain`, against a real ACME authority on loopback: Let's Encrypt's `pebble`.

use std::{
    fs::{self, File},
    io::Write,
    net::{SocketAddr, TcpStream},
    os::unix::fs::PermissionsExt,
    process::{Child, Command},
};

use dobbar_engine::Deal;
use dobbar_sync::{Api, Client, HttpRequest};
use serde_json::json;
use tempfile::TempDir;

use crate::{
    Caller, Running, closed, free_address, long_game, make_certificate, request, running::wait_for,
};

struct Authority {
    process: Option<Child>,
    folder: TempDir,
    /// Its own, its management's, and the server's two.
    addresses: [SocketAddr; 4],
}

impl Authority {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        make_certificate(folder.path());
        Self { process: None, folder, addresses: [(); 4].map(|()| free_address()) }
    }

    /// Returns the root of the certificates that it will give, which last for `seconds`.
    fn start(&mut self, seconds: u32) -> Vec<u8> {
        let [own, management, https, http] = self.addresses;
        let config = json!({"pebble": {
            "listenAddress": own, "managementListenAddress": management,
            "certificate": "fullchain.pem", "privateKey": "privkey.pem",
            "httpPort": http.port(), "tlsPort": https.port(),
            "certificateValidityPeriod": seconds,
            "profiles": {"default": {"description": "", "validityPeriod": seconds}},
        }});
        let file = |name| self.folder.path().join(name);
        fs::write(file("config.json"), config.to_string()).unwrap();
        let mut pebble = Command::new("pebble");
        pebble.args(["-config", "config.json"]).current_dir(&self.folder);
        pebble.envs([("PEBBLE_VA_NOSLEEP", "1"), ("PEBBLE_WFE_NONCEREJECT", "0")]);
        pebble.stdout(File::create(file("log")).unwrap());
        self.process = Some(pebble.spawn().expect("this test needs pebble"));
        let client = Client::trusting(&fs::read(file("fullchain.pem")).unwrap()).unwrap();
        let url = format!("https://{management}/roots/0");
        let request = HttpRequest { url, token: None, body: None, is_loopback: true };
        wait_for("pebble", || client.send(request.clone()).ok()).body
    }

    fn stop(&mut self) {
        if let Some(mut process) = self.process.take() {
            let _ = process.kill().and_then(|()| process.wait());
        }
    }

    fn flags(&self) -> Vec<String> {
        let [own, _, https, http] = self.addresses;
        let root = self.folder.path().join("fullchain.pem");
        let flags = format!(
            "--domain HTTPS://LocalHost/ --listen {https} --redirect-from {http} \
             --acme-directory https://{own}/dir --acme-root"
        );
        flags.split(' ').map(String::from).chain([root.display().to_string()]).collect()
    }

    fn caller(&self, root: &[u8]) -> Caller {
        let api = Api::new(&format!("https://localhost:{}", self.addresses[2].port())).unwrap();
        Caller { api, client: Client::trusting(root).unwrap() }
    }
}

impl Drop for Authority {
    fn drop(&mut self) {
        self.stop();
    }
}

fn wait_for_log(server: &Running, message: &str, times: usize) {
    wait_for(message, || (server.log().matches(message).count() >= times).then_some(()));
}

#[test]
fn it_gets_a_certificate_serves_with_it_and_needs_no_authority_after_a_restart() {
    let mut authority = Authority::new();
    let flags = authority.flags();
    let flags = Vec::from_iter(flags.iter().map(String::as_str));
    // The authority cannot be reached at first, as when a machine starts before its network.
    let mut server = Running::start_with(&[], &flags);
    wait_for_log(&server, "could not get a certificate", 1);
    let root = authority.start(3600);
    wait_for_log(&server, "stored the certificate", 1);
    let games = [closed(1, Deal::Seed(1), 20), long_game(2, 200_000)];
    authority.caller(&root).sign_up("नमुना").send_all(&games);
    assert_eq!(server.file("certificates").metadata().unwrap().permissions().mode() & 0o777, 0o700);

    let mut plain = TcpStream::connect(authority.addresses[3]).unwrap();
    plain.write_all(request("GET //a.example/?b", "connection: close", "").as_bytes()).unwrap();
    let answer = std::io::read_to_string(plain).unwrap();
    let location = format!("https://localhost:{}//a.example/?b\r", authority.addresses[2].port());
    assert!(answer.starts_with("HTTP/1.1 308") && answer.contains(&location), "{answer}");

    // A caller that never shakes hands does not spoil the stop.
    let _silent = TcpStream::connect(&server.address).unwrap();
    authority.stop();
    server.ask_to_stop();
    assert!(server.process.wait().unwrap().success());
    assert!(
        server.log().lines().all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok())
    );
    server.restart(&flags);
    wait_for_log(&server, "using the stored certificate", 1);
    assert!(authority.caller(&root).sign_in("नमुना").fetch_all() == games);
}

#[test]
fn it_renews_while_it_runs() {
    const SECONDS: u32 = 12;
    let mut authority = Authority::new();
    let (root, flags) = (authority.start(SECONDS), authority.flags());
    let server = Running::start_with(&[], &Vec::from_iter(flags.iter().map(String::as_str)));
    wait_for_log(&server, "got a new certificate", 1);
    std::thread::sleep(std::time::Duration::from_secs((SECONDS + 1).into()));
    // The first has expired by now, and a new client has no session to resume.
    wait_for("a fresh certificate", || {
        authority.caller(&root).call(|api| api.sign_up("one", crate::PASSWORD)).ok()
    });
    wait_for_log(&server, "got a new certificate", 2);
}

#[test]
fn what_is_not_a_name_is_refused() {
    let server = Running::start();
    for domain in ["", "192.0.2.1", "games.example/2048", "*.example", "games.example:8443"] {
        assert!(server.command(&["--domain", domain]).unwrap_err().contains("such as"), "{domain}");
    }
}
