//! Being killed, stopped, starved of disk and kept waiting.

use std::{io::Write, net::TcpStream, sync::mpsc};

use dobbar_engine::Deal;

use crate::{PASSWORD, Running, closed, long_game, request, running::wait_for};

#[test]
fn a_kill_in_mid_upload_loses_nothing_that_was_acknowledged() {
    let mut server = Running::start();
    let (player, (sender, receiver)) = (server.player("one"), mpsc::channel());
    std::thread::spawn(move || {
        (0..300)
            .map(|id| closed(id, Deal::Seed(id), 20))
            .take_while(|game| player.call(|api| api.send(vec![game.clone()])).is_ok())
            .try_for_each(|game| sender.send(game))
    });
    let mut acknowledged: Vec<_> = receiver.iter().take(20).collect();
    server.kill();
    server.restart(&[]);
    acknowledged.extend(receiver);
    let kept = server.caller().sign_in("one").fetch_all();
    assert!(acknowledged.len() >= 20 && kept.starts_with(&acknowledged));
}

#[test]
fn the_log_is_json_with_each_route_and_no_name_or_secret() {
    let server = Running::start();
    let session = server.caller().call(|api| api.sign_up("somebody", PASSWORD)).unwrap();
    server.caller().with_token(&session.token).fingerprints();
    let log = server.log();
    let last: serde_json::Value = serde_json::from_str(log.lines().last().unwrap()).unwrap();
    assert!(last["route"] == "/v2/games/compare" && last["status"] == 200, "{last}");
    for private in ["somebody", PASSWORD, &session.token, &session.recovery_code.unwrap()] {
        assert!(!log.contains(private));
    }
}

#[cfg(unix)]
#[test]
fn a_stop_leaves_one_whole_file() {
    use crate::running::DATABASE;

    for players in [0, 1, 5] {
        let mut server = Running::start();
        let idle = Vec::from_iter((0..players).map(|n| server.player(&format!("player {n}"))));
        idle.iter().for_each(|player| player.send_all(&[closed(1, Deal::Seed(1), 20)]));
        server.ask_to_stop();
        assert!(server.process.wait().unwrap().success());
        assert!(server.log().contains(r#""finished":true"#));
        assert_eq!(server.files(), [DATABASE]);
        assert_eq!((server.count("players"), server.count("games")), (players, players));
    }
}

#[cfg(unix)]
#[test]
fn a_stop_finishes_the_request_in_hand_and_checkpoints_though_the_file_is_open_elsewhere() {
    use std::io::Read;

    let mut server = Running::start();
    let shell = server.database();
    shell.execute_batch("SELECT count(*) FROM players").unwrap();
    let body = serde_json::json!({"name": "one", "password": PASSWORD}).to_string();
    let whole = request("POST /v1/sign-up", "expect: 100-continue", &body);
    let mut stream = TcpStream::connect(&server.address).unwrap();
    stream.write_all(whole.strip_suffix(&body).unwrap().as_bytes()).unwrap();
    stream.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
    server.ask_to_stop();
    wait_for("the port to close", || TcpStream::connect(&server.address).err());
    stream.write_all(body.as_bytes()).unwrap();
    assert!(std::io::read_to_string(stream).unwrap().starts_with("HTTP/1.1 200"));
    assert!(server.process.wait().unwrap().success());
    let copy =
        Running::start_with(&std::fs::read(server.file(crate::running::DATABASE)).unwrap(), &[]);
    assert_eq!(copy.count("players"), 1);
}

#[test]
fn a_caller_that_never_reads_is_cut_off() {
    let server = Running::start();
    let player = server.player("one");
    player.send_all(&[long_game(1, 500_000)]);
    let wanted = serde_json::json!({"fingerprints": player.fingerprints()}).to_string();
    // One answer may fit in the kernel's buffers. Forty cannot.
    let streams = [1, 40].map(|answers| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        let page = request("POST /v2/games/fetch", &player.authorization(), &wanted);
        stream.write_all(page.repeat(answers).as_bytes()).unwrap();
        stream
    });
    for stream in streams {
        wait_for("a reset", || stream.take_error().unwrap());
    }
    assert_eq!(player.fingerprints().len(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn health_fails_for_as_long_as_the_disk_is_full() {
    let server = Running::start();
    let player = server.player("one");
    let health = || server.status("GET /health", "accept: */*", "");
    let limit_files_to = |bytes: &str| {
        let limit = [format!("--pid={}", server.process.id()), format!("--fsize={bytes}:")];
        assert!(std::process::Command::new("prlimit").args(limit).status().unwrap().success());
    };
    let used = || std::fs::metadata(server.file("dobbar.sqlite-wal")).unwrap().len();
    assert_eq!(health(), 200);

    // There is room for a small write, but not for a game.
    limit_files_to(&(used() + 30_000).to_string());
    let game = long_game(1, 100_000);
    let refused = crate::refusal(player.call(|api| api.send(vec![game.clone()])));
    assert_eq!((refused, health(), health()), (dobbar_sync::Reason::Unavailable, 503, 503));
    assert!(server.log().contains(r#""cause":"disk I/O error""#));
    assert_eq!(player.fingerprints(), []);

    limit_files_to("unlimited");
    assert_eq!(health(), 200);
    player.send_all(&[game]);

    // Health finds out for itself, with no upload to fail first.
    limit_files_to(&used().to_string());
    wait_for("health to fail", || (health() == 503).then_some(()));
}
