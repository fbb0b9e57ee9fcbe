//! The public commands, flags and JSON keys, through the real binary.
#![cfg(test)]

use std::{
    io::Write,
    process::{Command, Output, Stdio},
};

use serde_json::{Value, json};

fn run(arguments: &str, input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dobbar-cli"));
    command.args(arguments.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

fn answer(arguments: &str, input: &str) -> Value {
    serde_json::from_slice(&run(&format!("{arguments} --json"), input).stdout).unwrap()
}

#[test]
fn today() {
    assert_eq!(
        answer("today --at 2026-12-24T13:15:00-05:00", ""),
        json!({"date": "2026-12-25", "deal": "daily/2026-12-25", "next": "2026-12-25T18:15:00Z",
            "bikram": "2083-09-10"})
    );
    assert_eq!(answer("today --at 2099-01-01T00:00:00Z", "").get("bikram"), Some(&Value::Null));
}

#[test]
fn slide() {
    let arguments = "slide --rules 2x2:powers-of-two --cells 4294967296,4294967296,0,2 --swipe l";
    assert_eq!(
        answer(arguments, ""),
        json!({"cells": [1u64 << 33, 0, 2, 0], "gained": 1u64 << 33, "moved": true})
    );
    let text = run("slide --rules 2x2:primes --cells 0,11,2,1 --swipe L", "").stdout;
    assert_eq!(String::from_utf8(text).unwrap(), "11  .\n 3  .\nGained 3.\n");
}

#[test]
fn replay() {
    let games: Vec<Value> =
        serde_json::from_str(include_str!("../../../tests/vectors/games.json")).unwrap();
    for mut game in games {
        let record = game.as_object_mut().unwrap().remove("record").unwrap();
        (game["others"], game["broken"]) = (0.into(), 0.into());
        assert_eq!(answer("replay", &format!("look: {record}")), game);
    }
}

#[test]
fn the_first_of_several_games_is_read_and_all_are_listed_when_asked() {
    let link = "#game1/classic/daily/2026-12-25/4/0t33JRM3";
    let text = format!("{link}\ndobbar1 classic daily/2026-12-25 LD [2]\n4x4-1_00000g683\n");
    let first = answer("replay", &text);
    assert_eq!((&first["moves"], &first["others"]), (&json!(4), &json!(2)));
    assert_eq!(answer("review", &text)["others"], 2);
    assert!(String::from_utf8(run("replay", &text).stdout).unwrap().contains("Other games"));

    let moves = |output: &Output| {
        let lines = output.stdout.split(|&byte| byte == b'\n').filter(|line| !line.is_empty());
        Vec::from_iter(
            lines.map(|it| serde_json::from_slice::<Value>(it).unwrap()["moves"].clone()),
        )
    };
    let all = run("replay --all --json", &text);
    assert!(all.status.success() && moves(&all) == [4, 2, 1]);

    let cut = format!("{}\n{text}", &link[..link.len() - 2]);
    assert_eq!(answer("replay", &cut)["broken"], 1);
    let all = run("replay --all --json", &cut);
    assert!(!all.status.success() && moves(&all) == [4, 2, 1]);
    assert!(String::from_utf8(all.stderr).unwrap().contains("game 1: the link was cut short"));
    assert!(!run("replay", &format!("4x4-1_00000g\n683\n{link}")).status.success());
}

#[test]
fn a_vrs_file_is_latin_1_and_no_other_is() {
    let folder = tempfile::tempdir().unwrap();
    let replay = |name: &str| {
        let file = folder.path().join(name);
        std::fs::write(&file, b"4x4-1_\xbe\xfa0\xbe\xfag683").unwrap();
        Command::new(env!("CARGO_BIN_EXE_dobbar-cli")).arg("replay").arg(file).output().unwrap()
    };
    assert!(String::from_utf8(replay("game.vrs").stdout).unwrap().contains("Score 4, moves 1"));
    assert!(String::from_utf8(replay("game.txt").stderr).unwrap().contains("not Unicode"));
}

#[test]
fn a_board_code_brings_its_own_size() {
    let slid = answer("slide --cells 2048verse.com/p/12a246033 --swipe L", "");
    assert_eq!(slid["cells"], json!([2, 4, 1024, 4, 16, 64, 16, 0, 0]));
}

#[test]
fn limit_and_change() {
    assert_eq!(
        answer("limit --tiles a126684 --cells 16", ""),
        json!({"total": "954437167", "top": "715827882"})
    );
    assert_eq!(
        answer("limit --tiles powers-of-two --cells 16 --largest-spawn 4", "")["top"],
        "131072"
    );
    assert_eq!(
        answer("change --tiles 1,3,4 --amount ६", ""),
        json!({"greedy": ["4", "1", "1"], "fewest": ["3", "3"]})
    );
    assert_eq!(answer("change --tiles primes --amount 1,000,001", "")["fewest"], Value::Null);
}

#[test]
fn a_replay_keeps_its_times_and_goes_back_to_2048verse() {
    let untimed = answer("replay", "dobbar1 classic daily/2026-12-25 LD [2]");
    let verse = answer("replay --as verse", "dobbar1 classic daily/2026-12-25 LD [2]");
    assert!(
        untimed["millis"].is_null() && answer("replay", verse["text"].as_str().unwrap()) == untimed
    );
    let link = include_str!("../../../tests/formats/3/raced/link.txt");
    assert!(!run("replay", link).status.success());
    // Two opening tiles, and moves of 250 ms and then 96 ms.
    const TIMED: &str = "4x4-1_¾úg¾ú0ÿ03M01";
    let timed = answer("replay", TIMED);
    assert_eq!((&timed["millis"], &timed["splits"]), (&json!(96), &json!({})));
    assert_eq!(answer("replay --as verse", TIMED)["text"], TIMED);
}

#[test]
fn hint() {
    let hint = answer("hint --cells 2,4,2,4,4,2,4,2,2,4,2,4,4,2,4,0 --effort quick", "");
    let legal: Vec<_> = hint["values"].as_object().unwrap().keys().cloned().collect();
    assert!(legal == ["D", "R"] && legal.iter().any(|swipe| hint["best"] == *swipe));
    let locked = answer("hint --rules 2x2:threes --cells 1,3,6,2", "");
    assert_eq!(locked, json!({"best": null, "values": {}}));
}

#[test]
fn autoplay_and_review() {
    let lines = run("autoplay --games 3 --seed ff --threads 2 --max-moves 40 --json", "").stdout;
    let games: Vec<Value> =
        serde_json::Deserializer::from_slice(&lines).into_iter().flatten().collect();
    assert_eq!(games.len(), 3);
    for (game, seed) in games.iter().zip(0xff..) {
        let record = game["record"].as_str().unwrap();
        assert!(record.contains(&format!("seed/{seed:016x}")) && game["top"].is_u64());
        assert_eq!(answer("replay", record)["score"], game["score"]);
    }
    let review = answer("review", games[0]["record"].as_str().unwrap());
    let first = &review["moves"][0];
    assert_eq!((&review["accuracy"], &first["loss"]), (&json!(100.0), &json!(0.0)));
    assert!(first["grade"] == "best" || first["grade"] == "good");
    assert!(review["lost_at"].is_null() && review["goal"] == 2 * games[0]["top"].as_u64().unwrap());
}

#[test]
fn a_review_gives_chances_and_reasons_and_names_the_hints_swipe() {
    let games: Value =
        serde_json::from_str(include_str!("../../../tests/vectors/games.json")).unwrap();
    let record = games[0]["record"].as_str().unwrap();
    let review = answer("review", record);
    let (moves, lost_at) =
        (review["moves"].as_array().unwrap(), review["lost_at"].as_u64().unwrap() as usize);
    assert!(moves.iter().all(|it| (0.0..=1.0).contains(&it["chance"].as_f64().unwrap())));
    assert_eq!((&review["goal"], &moves[moves.len() - 1]["chance"]), (&json!(256), &json!(0.0)));
    assert!(moves[lost_at - 1]["reason"].is_string());

    let [tag, rules, deal, letters, _] = record.split(' ').collect::<Vec<_>>()[..] else {
        panic!()
    };
    let before = answer(
        "replay",
        &format!("{tag} {rules} {deal} {} [{}]", &letters[..lost_at - 1], lost_at - 1),
    );
    assert_eq!(
        answer(&format!("hint --cells {}", before["cells"]), "")["best"],
        moves[lost_at - 1]["best"]
    );
}

#[test]
fn puzzles_boards_and_other_programs_games() {
    let puzzle = answer("puzzle --date 2026-12-25", "");
    let slid = answer(
        &format!("slide --cells {} --swipe {}", puzzle["cells"], puzzle["best"].as_str().unwrap()),
        "",
    );
    assert_eq!((&puzzle["swipes"], &slid["moved"]), (&json!(6), &json!(true)));
    assert_eq!(answer("slide --cells 1100000000000000 --swipe L", "")["gained"], 4);
    assert_eq!(answer("replay", "4x4-0000000000000000_00000g683\r\n")["score"], 4);
    assert_eq!(answer("review", "replay_$.+)N3-_ Ü")["moves"].as_array().unwrap().len(), 8);
}

#[test]
fn a_refusal_is_one_message_and_a_failing_exit() {
    for (arguments, cause) in [
        ("today --at noon", "RFC 3339"),
        ("slide --cells 2,2 --swipe L", "16 cells"),
        ("slide --rules 2x2:threes --cells 4,0,0,0 --swipe L", "4 is not a tile"),
        ("slide --rules 2x2:threes --cells 3,0,0,0 --swipe W", "not a swipe"),
        ("slide --rules 2x2:powers-of-two --cells 72057594037927936,0,0,0 --swipe L", "2^56"),
        ("replay", "no record"),
        ("autoplay --rules numberwang", "no coach"),
        ("replay no-such-file", "cannot read"),
        ("limit --tiles primes --cells 5", "beyond a quick search"),
        ("limit --tiles 1,5,1,000 --cells 9", "one coin or several"),
        ("change --tiles 2,5 --amount 3", "must include 1"),
        ("change --tiles primes --amount -3", "negative"),
    ] {
        let output = run(arguments, "");
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && output.stdout.is_empty(), "{arguments}");
        assert!(message.contains(cause) && message.lines().count() == 1, "{message}");
    }
}

#[test]
fn table_ranks_every_link_in_a_chat() {
    let group = include_str!("../../../tests/formats/3/group-link.txt");
    let unnamed = "#beat1/classic/daily/2026-12-25/4/0t33JRM3";
    let chat = format!("{unnamed} hi\n{}\n{unnamed} #beat2/classic/da", group.replace('/', "\\/"));
    let days = answer("table", &chat)["days"].clone();
    assert_eq!(
        (&days[0]["date"], &days[0]["results"][0]["name"]),
        (&json!("2026-12-24"), &json!("Dai 🐐"))
    );
    let whole = answer("replay", group);
    let top = whole["cells"].as_array().unwrap().iter().map(Value::as_u64).max();
    assert_eq!(
        days[1],
        json!({"date": "2026-12-25", "results": [
            {"name": "आमा", "score": whole["score"], "top": top}, {"name": null, "score": 8, "top": 4}]})
    );
    assert!(String::from_utf8(run("table", &chat).stderr).unwrap().contains("cut short"));
    assert!(!run("table", "no links here").status.success());
}
