//! The app's client, through TLS and a real nginx that is set up as docs/server.md says.

use std::{
    fs,
    io::Write,
    net::TcpStream,
    path::Path,
    process::{Child, Command, Stdio},
};

use dobbar_engine::Deal;
use dobbar_sync::{Api, Client, MAX_BATCH_BYTES, Reason, SyncError};
use serde_json::json;

use crate::{
    Caller, PASSWORD, Running, closed, days_ago, free_address, long_game, make_certificate,
    refusal, request, running::wait_for, score,
};

struct Nginx {
    process: Child,
    address: String,
    certificate: Vec<u8>,
}

/// The documented block, with only its addresses and paths changed.
fn documented_site(address: &str, upstream: &str, folder: &Path) -> String {
    let docs = include_str!("../../../../docs/server.md");
    let site = docs.split("```nginx").nth(1).unwrap().split("```").next().unwrap();
    let changes = [
        ("listen 443", format!("listen {address}")),
        ("listen [::]:443 ssl;", String::new()),
        ("/etc/ssl/dobbar", folder.display().to_string()),
        ("127.0.0.1:2048", upstream.into()),
    ];
    changes.iter().fold(site.into(), |site, (from, to)| {
        assert!(site.contains(from), "the docs no longer have {from}");
        site.replace(from, to)
    })
}

impl Nginx {
    fn in_front_of(server: &Running) -> Self {
        let folder = server.folder.path();
        let certificate = make_certificate(folder);
        let address = free_address().to_string();
        let site = documented_site(&address, &server.address, folder);
        // One process that keeps all its files in the folder, so that any user can run it.
        let paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};"))
            .concat();
        let config = format!(
            "daemon off; master_process off; pid nginx.pid; error_log error.log;
             events {{}} http {{ access_log access.log; {paths} {site} }}"
        );
        fs::write(folder.join("nginx.conf"), config).unwrap();
        let mut command = Command::new("nginx");
        command.env("PATH", std::env::var("PATH").unwrap() + ":/usr/sbin");
        command.arg("-p").arg(folder).args(["-c", "nginx.conf"]);
        let process = command.spawn().expect("this test needs nginx");
        let mut nginx = Self { process, address, certificate };
        wait_for("nginx to listen", || {
            assert!(nginx.process.try_wait().unwrap().is_none(), "nginx did not start");
            TcpStream::connect(&nginx.address).ok()
        });
        nginx
    }

    fn caller(&self) -> Caller {
        let api = Api::new(&format!("https://{}", self.address)).unwrap();
        Caller { api, client: Client::trusting(&self.certificate).unwrap() }
    }

    /// The app's client cannot choose its own address or add a header, so openssl makes this call.
    fn sign_in_status(&self, from: &str, claiming: &str) -> u16 {
        let body = json!({"name": "one", "password": PASSWORD}).to_string();
        let headers = format!("x-forwarded-for: {claiming}\r\nconnection: close");
        let mut openssl = Command::new("openssl")
            .args(["s_client", "-quiet", "-connect", &self.address, "-bind", &format!("{from}:0")])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let request = request("POST /v1/sign-in", &headers, &body);
        openssl.stdin.take().unwrap().write_all(request.as_bytes()).unwrap();
        let answer = String::from_utf8(openssl.wait_with_output().unwrap().stdout).unwrap();
        answer.split(' ').nth(1).unwrap().parse().unwrap()
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[test]
fn a_player_syncs_through_nginx_up_to_the_size_limit() {
    let server = Running::start();
    let nginx = Nginx::in_front_of(&server);
    let player = nginx.caller().sign_up("नमुना");
    let today = days_ago(0);
    let games = vec![closed(1, Deal::Daily(today), 60), long_game(2, MAX_BATCH_BYTES - 1000)];
    let send = |games| player.call(|api| api.send(games));
    assert!(send(games.clone()).unwrap().refusals.iter().all(Option::is_none));
    assert!(nginx.caller().sign_in("नमुना").fetch_all() == games);
    assert_eq!(player.standings(today).you.unwrap().score, score(&games[0]));

    assert_eq!(refusal(send([games.clone(), vec![long_game(3, 1000)]].concat())), Reason::TooLarge);
    let signed_out = player.with_token("expired");
    assert_eq!(refusal(signed_out.call(|api| api.send(games))), Reason::SignedOut);
}

#[test]
fn rate_limits_see_each_callers_own_address() {
    let server = Running::start();
    let nginx = Nginx::in_front_of(&server);
    let guesser = nginx.caller().sign_up("one");
    let guess = || refusal(guesser.call(|api| api.sign_in("one", "a guess")));
    assert!((0..10).all(|_| guess() == Reason::WrongPassword));
    assert_eq!(guess(), Reason::SlowDown);
    assert_eq!(nginx.sign_in_status("127.0.0.1", "127.0.0.2"), 429);
    assert_eq!(nginx.sign_in_status("127.0.0.2", "127.0.0.1"), 200);
}

#[test]
fn an_unknown_certificate_and_a_server_that_is_down_are_told_apart() {
    let mut server = Running::start();
    let nginx = Nginx::in_front_of(&server);
    let sign_up = |caller: Caller| caller.call(|api| api.sign_up("one", PASSWORD));
    let untrusting = Caller { client: Client::default(), ..nginx.caller() };
    assert!(
        matches!(sign_up(untrusting), Err(SyncError::Unreachable(why)) if why.contains("certificate"))
    );
    server.kill();
    assert_eq!(refusal(sign_up(nginx.caller())), Reason::Unavailable);
    // The privacy page says that no address is kept, and both of nginx's logs would keep it.
    for log in ["access.log", "error.log"] {
        assert_eq!(fs::read_to_string(server.file(log)).unwrap_or_default(), "");
    }
}
