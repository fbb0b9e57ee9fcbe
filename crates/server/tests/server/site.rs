//! Serving the browser's app, and letting a site elsewhere use the account.

use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};

use tempfile::TempDir;

use crate::{Running, request};

fn site() -> TempDir {
    let site = tempfile::tempdir().unwrap();
    fs::create_dir_all(site.path().join("v/1")).unwrap();
    let code = ["v/1/core-worker.js", "v/1/core.wasm", "v/1/core.wasm.br"];
    for name in ["index.html", "service-worker.js"].into_iter().chain(code) {
        fs::write(site.path().join(name), format!("<{name}>")).unwrap();
    }
    site
}

fn serve(site: &TempDir) -> Running {
    Running::start_with(&[], &["--site", site.path().to_str().unwrap()])
}

fn ask(server: &Running, line: &str, header: &str) -> TcpStream {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    let request = request(line, &format!("connection: close\r\n{header}"), "");
    stream.write_all(request.as_bytes()).unwrap();
    stream
}

#[track_caller]
fn expect(server: &Running, line: &str, header: &str, parts: &[&str]) -> String {
    let answer = std::io::read_to_string(ask(server, line, header)).unwrap();
    assert!(parts.iter().all(|part| answer.contains(part)), "{answer}");
    answer
}

#[test]
fn the_site_is_served_beside_the_account_with_its_headers() {
    let site = site();
    let (server, any) = (serve(&site), "accept: */*");
    let guards = ["default-src 'none'", "x-frame-options: DENY", "nosniff", "no-referrer"];
    expect(&server, "GET /", any, &guards);
    expect(&server, "GET /?fbclid=1", any, &["200 OK", "no-cache", "<index.html>"]);
    expect(&server, "GET /service-worker.js", any, &["no-cache", "javascript"]);
    expect(&server, "GET /v/1/core.wasm", any, &["application/wasm", "immutable", "wasm>"]);
    expect(&server, "GET /v/1/core.wasm", "accept-encoding: gzip, br", &["encoding: br", "br>"]);
    expect(&server, "GET /v/1/core-worker.js", any, &guards);
    assert!(!expect(&server, "GET /v/1/core.wasm", any, &["nosniff"]).contains(guards[0]));
    expect(&server, "GET /server.txt", any, &["\r\n\r\n./"]);
    for line in ["GET /v/2/core.wasm", "GET /../dobbar.sqlite", "POST /v3/games"] {
        expect(&server, line, any, &["404", "no-cache", "not_found"]);
    }
    assert!(server.player("one").fingerprints().is_empty());
}

#[test]
fn the_privacy_page_names_whoever_runs_the_server() {
    let site = site();
    fs::write(site.path().join("privacy.html"), r#"<p id="owner">Nobody</p><p>Rest</p>"#).unwrap();
    expect(&serve(&site), "GET /privacy.html", "accept: */*", &["Nobody"]);
    let folder = site.path().to_str().unwrap();
    let flags = ["--site", folder, "--owner", "A & <B>", "--contact", "a@games.example"];
    let server = Running::start_with(&[], &flags);
    let page = r#"<p id="owner">A &amp; &lt;B> · a@games.example</p><p>Rest</p>"#;
    expect(&server, "GET /privacy.html", "accept: */*", &[page, "text/html", "default-src"]);
    assert!(server.command(&flags[..4]).unwrap_err().contains("--contact"));
}

#[test]
fn a_link_whose_hash_was_escaped_leads_to_its_game() {
    let site = site();
    let (server, any) = (serve(&site), "accept: */*");
    for start in ["/%23", "/%2523", "/index.html%23"] {
        let line = format!("GET {start}puzzle1/2026-12-25");
        expect(&server, &line, any, &["307", "location: ./../#puzzle1/2026-12-25\r\n"]);
    }
    expect(&server, "GET /%23//elsewhere.example", any, &["location: ./../../#//elsewhere"]);
}

#[test]
fn a_large_file_may_take_longer_than_a_request_while_it_keeps_moving() {
    const MEGABYTES: usize = 34;
    let site = site();
    fs::write(site.path().join("weights.bin"), vec![0; MEGABYTES << 20]).unwrap();
    let server = serve(&site);
    let (mut stream, mut piece) =
        (ask(&server, "GET /weights.bin", "accept: */*"), vec![0; 1 << 20]);
    for _ in 0..MEGABYTES {
        std::thread::sleep(Duration::from_millis(500));
        stream.read_exact(&mut piece).unwrap();
    }
}

#[test]
fn a_folder_that_is_no_site_or_holds_the_database_is_refused() {
    let (server, site) = (Running::start(), site());
    let folder = site.path().to_str().unwrap();
    assert!(server.command(&["--site", "."]).unwrap_err().contains("is not the site"));
    let inside = format!("{folder}/v/dobbar.sqlite");
    let refusal = server.command(&["--site", folder, "--database", &inside]).unwrap_err();
    assert!(refusal.contains("would serve the database"));
}

#[test]
fn only_the_sites_that_are_named_may_use_the_account() {
    let server = Running::start_with(&[], &["--allow-origin", "HTTPS://Games.example:443/2048/"]);
    let preflight = |origin| format!("origin: {origin}\r\naccess-control-request-method: POST");
    let allowed = ["200 OK", "allow-origin: https://games.example\r", "authorization"];
    expect(&server, "OPTIONS /v2/games/send", &preflight("https://games.example"), &allowed);
    // A page must be able to read a refusal too.
    expect(
        &server,
        "GET /v1/standings/2026-12-25",
        "origin: https://games.example",
        &["401", allowed[1]],
    );
    let other = expect(&server, "OPTIONS /v1/sign-in", &preflight("https://other.example"), &[]);
    assert!(!other.contains("allow-origin"));
    for address in ["*", "games.example", "https://*.example"] {
        assert!(server.command(&["--allow-origin", address]).unwrap_err().contains("such as"));
    }
}
