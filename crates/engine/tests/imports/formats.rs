//! Each format by itself.

use dobbar_engine::{Error, Found, Game, read_message, text};
use serde_json::json;

use crate::samples::{Step, league, open_fun, outcome, pieces, played_on, verse};

fn played(moves: usize) -> (Game, Vec<Step>) {
    played_on("4x4", 7, moves)
}

fn import_file(name: &str, bytes: impl AsRef<[u8]>) -> Result<Game, Error> {
    match &read_message(&text::decode(name, bytes.as_ref()))?[..] {
        [Ok(Found::Imported(game))] => Ok(*game.clone()),
        other => panic!("not one imported game: {other:?}"),
    }
}

fn import(bytes: impl AsRef<[u8]>) -> Result<Game, Error> {
    import_file("game.txt", bytes)
}

fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|c| c as u8).collect()
}

fn each_format(steps: &[Step], game: &Game) -> [String; 3] {
    [verse("4x4", 37, steps), league(steps), open_fun(steps, game.board())]
}

#[test]
fn a_replay_opens_on_each_of_its_four_boards_from_a_file_or_pasted() {
    for size in ["4x4", "3x3", "3x4", "2x4"] {
        let (game, steps) = played_on(size, 3, usize::MAX);
        let text = verse(size, 37, &steps);
        assert!(!text.is_ascii());
        let marked = format!("\u{feff}{text}");
        for read in
            [import(&text), import_file("A.VRS", latin_1(&text)), import_file("a.vrs", marked)]
        {
            let read = read.unwrap();
            assert_eq!((read.rules(), outcome(&read)), (game.rules(), outcome(&game)));
            assert_eq!(
                read.given().unwrap().to_string().parse().as_ref(),
                Ok(read.given().unwrap())
            );
        }
        assert_eq!(import_file("resaved.vrs", &text).unwrap_err(), Error::NotLatin1);
    }
}

#[test]
fn a_replays_field_may_be_anything() {
    for field in ["1", "", "27", "v2.x", "0000000000000000"] {
        let game = import(format!("4x4-{field}_00000g683")).unwrap();
        assert_eq!((game.board().code().as_str(), game.score()), ("1002000000000000", 4));
    }
}

#[test]
fn a_blank_line_or_quoting_does_not_cut_a_replay_short() {
    for text in [
        "replay_$.+)\n\nN3-_ Ü",
        "replay_$.+)\r\r\nN3-_ Ü",
        "    replay_$.+)\n    N3-_ Ü",
        "> replay_$.+)\n>\n> N3-_ Ü",
        "```\nreplay_$.+)N3-_ Ü\n```",
    ] {
        assert_eq!(import(text).map(|game| game.moves().len()), Ok(8), "{text:?}");
    }
    let (game, steps) = played(30);
    let letters = Vec::from_iter(verse("4x4", 37, &steps).chars());
    for gap in ["\n\n", "\r\r\n", "\n> ", " "] {
        let text = Vec::from_iter(letters.chunks(36).map(String::from_iter)).join(gap);
        assert_eq!(import(&text).map(|game| outcome(&game)), Ok(outcome(&game)), "{text:?}");
    }
}

#[test]
fn a_last_line_that_could_be_steps_or_a_word_is_not_guessed_at() {
    assert_eq!(import("4x4-1_00000g\n683").unwrap_err(), Error::UnclearEnd);
}

#[test]
fn the_published_examples_read() {
    let game = import("4x4-1_00000g683").unwrap();
    assert_eq!((game.board().code().as_str(), game.score()), ("1002000000000000", 4));
    assert_eq!(import("replay_$.+)N3-_ Ü").unwrap().moves().len(), 8);
}

#[test]
fn each_format_reads_the_same_however_it_was_saved_or_sent() {
    for moves in [9, 60, usize::MAX] {
        let (game, steps) = played(moves);
        for text in each_format(&steps, &game) {
            let utf16 = Vec::from_iter(
                format!("\u{feff}{text}\r\n").encode_utf16().flat_map(u16::to_le_bytes),
            );
            let sent = [
                text.clone(),
                format!("\u{feff}{text}\n"),
                format!("{text}\n\n").replace('\n', "\r\n"),
                format!("Here is my replay: a good {{one}}!\n{text}\nThanks, and see you at 5.\n"),
                format!("Look at this replay \"{text}\" when you can"),
                format!("“{text}”"),
            ];
            for message in sent.into_iter().map(String::into_bytes).chain([utf16]) {
                let read = import(&message).map(|game| outcome(&game));
                assert_eq!(read, Ok(outcome(&game)), "{}", String::from_utf8_lossy(&message));
            }
        }
    }
}

#[test]
fn a_replay_that_mail_has_wrapped_is_not_cut_at_the_first_line() {
    let (game, steps) = played(usize::MAX);
    for text in [verse("4x4", 37, &steps), league(&steps)] {
        for width in [40, 72, 76] {
            let letters = Vec::from_iter(text.chars());
            let wrapped = Vec::from_iter(letters.chunks(width).map(String::from_iter)).join("\r\n");
            assert_eq!(
                import(&wrapped).map(|game| outcome(&game)),
                Ok(outcome(&game)),
                "{wrapped}"
            );
        }
    }
}

#[test]
fn the_old_replay_has_several_beginnings() {
    let (game, steps) = played(40);
    for start in ["replay:", "replay", "replay_4x4", "replay_4x4_", "replay4x4:"] {
        assert_eq!(
            outcome(&import(league(&steps).replace("replay_", start)).unwrap()),
            outcome(&game),
            "{start}"
        );
    }
}

#[test]
fn an_illegal_step_is_refused_with_its_number() {
    let (game, mut steps) = played(60);
    // Its tile goes where the swipe has just put another.
    let mut before = game.clone();
    let swipe = before.rewind(29)[0];
    let mut slid = before.board().clone();
    slid.slide(swipe);
    let full = slid.cells().iter().rposition(|&tile| tile > 0).unwrap();
    steps[31] = (Some(swipe), full % 4, full / 4, false);
    for text in each_format(&steps, &game) {
        assert_eq!(import(text).unwrap_err(), Error::IllegalStep(32));
    }
}

#[test]
fn what_was_cut_or_garbled_or_is_of_another_kind_is_refused_by_name() {
    let (game, steps) = played(60);
    let [verse, league, open_fun] = each_format(&steps, &game);
    for text in [&verse, &league] {
        assert_eq!(import(latin_1(text)).unwrap_err(), Error::NotUnicode);
        assert_eq!(import(format!("{{\\rtf1 {text}}}")).unwrap_err(), Error::RichText);
    }
    let one_short = &verse[..verse.char_indices().last().unwrap().0];
    for cut in [one_short, &open_fun[..open_fun.len() / 2]] {
        assert_eq!(import(cut).unwrap_err(), Error::ImportCutShort);
    }
    assert_eq!(
        import(open_fun.replace("Record:2", "Record:1")).unwrap_err(),
        Error::OtherVersion("1".into())
    );
    assert_eq!(import("5x5-1_00000g").unwrap_err(), Error::OtherSize("5x5".into()));
    assert_eq!(import("Send me the replay: I lost mine.").unwrap_err(), Error::NoRecord);
}

#[test]
fn a_replay_in_the_wrong_encoding_or_cut_by_a_chat_app_is_never_a_shorter_game() {
    for seed in 0..40 {
        let (game, steps) = played_on("4x4", seed, 60);
        let [verse, league, _] = each_format(&steps, &game);
        for text in [verse, league] {
            let as_latin_1 = text::decode("misread.vrs", text.as_bytes()).into_owned();
            assert_eq!(import(&as_latin_1).unwrap_err(), Error::NotLatin1, "{as_latin_1}");
            for ellipsis in ["…", "… Read more", " …", "... See more"] {
                let cut = String::from_iter(text.chars().take(42 + seed as usize % 20)) + ellipsis;
                assert_eq!(import(&cut).unwrap_err(), Error::ImportCutShort, "{cut}");
            }
        }
        let other_encoding = self::league(&steps).replace(|c: char| !c.is_ascii(), "√Ñ");
        assert!(import(&other_encoding).is_err(), "{other_encoding}");
    }
}

#[test]
fn a_game_may_start_from_a_given_or_loaded_board() {
    let (game, steps) = played(30);
    let mut middle = game.clone();
    middle.rewind(20);
    let from_code = verse("4x4", 37, &steps[22..]).replacen('1', &middle.board().code(), 1);
    let load = json!({"ply": "load", "moves": [{"move": "load", "board": {"pieces": pieces(middle.board())}}]});
    let loaded = open_fun(&steps[22..], game.board()).replacen('\n', &format!("\n{load}"), 1);
    for text in [from_code, loaded] {
        assert_eq!(
            outcome(&import(text).unwrap()),
            (game.board().cells().into(), game.score() - middle.score(), 10)
        );
    }
}

#[test]
fn an_imported_game_can_be_stored_and_stepped_through() {
    let (game, steps) = played(usize::MAX);
    let imported = import(league(&steps)).unwrap();
    let stored = imported.given().unwrap().to_string().parse().unwrap();
    let again = Game::from_given(stored, imported.deal()).after(imported.moves()).unwrap();
    assert_eq!(again.positions(), game.positions());
    assert_eq!(import(verse("4x4", 37, &steps)).unwrap().deal(), imported.deal());
}
