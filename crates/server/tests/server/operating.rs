use std::{fs, sync::mpsc};

use dobbar_engine::Deal;

use crate::{PASSWORD, Running, days_ago, game, running::command};

#[test]
fn a_kill_in_mid_upload_loses_nothing_that_was_acknowledged() {
    let mut server = Running::start();
    let token = server.client().sign_up("one", PASSWORD).unwrap().token;
    let (player, (sender, receiver)) = (server.client().signed_in(&token), mpsc::channel());
    std::thread::spawn(move || {
        let games = (0..300).map(|ago| game(ago as i64, Deal::Daily(days_ago(ago)), 20).0);
        games.take_while(|game| player.upload(game).is_ok()).try_for_each(|game| sender.send(game))
    });
    let mut acknowledged: Vec<_> = receiver.iter().take(20).collect();
    server.kill_and_restart();
    acknowledged.extend(receiver);
    let kept = server.client().signed_in(&token).games(0).unwrap().games;
    assert!(acknowledged.len() >= 20 && acknowledged.iter().all(|game| kept.contains(game)));
}

#[test]
fn a_backup_is_whole_and_neither_it_nor_the_log_has_a_secret() {
    let server = Running::start();
    let session = server.client().sign_up("one", PASSWORD).unwrap();
    server.client().signed_in(&session.token).games(0).unwrap();
    assert_eq!(server.status("GET /health", "accept: */*", ""), 200);
    let back_up =
        || command(&server.folder).args(["backup", "copy"]).output().unwrap().status.success();
    assert!(back_up() && !back_up());
    for name in ["copy", "log"] {
        let text = String::from_utf8_lossy(&fs::read(server.file(name)).unwrap()).into_owned();
        let secrets = [PASSWORD, &session.token, session.recovery_code.as_ref().unwrap()];
        assert!(!secrets.iter().any(|secret| text.contains(secret)));
        assert!(text.contains(if name == "copy" {
            "$argon2id$"
        } else {
            r#""route":"/v1/games""#
        }));
    }
}

#[cfg(unix)]
#[test]
fn it_stops_cleanly_when_asked() {
    let mut server = Running::start();
    std::process::Command::new("sh")
        .args(["-c", &format!("kill {}", server.process.id())])
        .status()
        .unwrap();
    assert!(server.process.wait().unwrap().success());
    assert!(fs::read_to_string(server.file("log")).unwrap().contains(r#""finished":true"#));
}

#[test]
fn the_sample_of_version_1_opens_and_a_newer_database_is_refused() {
    let mut server = Running::start();
    server.process.kill().and_then(|()| server.process.wait()).unwrap();
    for stale in ["dobbar.sqlite-wal", "dobbar.sqlite-shm"] {
        let _ = fs::remove_file(server.file(stale));
    }
    fs::write(
        server.file("dobbar.sqlite"),
        include_bytes!("../../../../tests/formats/1/server.sqlite"),
    )
    .unwrap();
    server.kill_and_restart();
    let token = server.client().sign_in("नमुना", PASSWORD).unwrap().token;
    assert!(
        server.client().signed_in(&token).games(0).unwrap().games[0].record.ends_with("LDRD [4]")
    );

    server.database().pragma_update(None, "user_version", 99).unwrap();
    let refused = command(&server.folder).args(["--listen", "127.0.0.1:0"]).output().unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("newer"));
}
