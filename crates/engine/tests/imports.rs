//! Other programs' games and boards. The samples are written here, from the formats' descriptions.
#![cfg(test)]

use dobbar_engine::{Board, Deal, Error, Found, Game, Rules, Swipe};
use serde_json::json;

/// A swipe, unless it only places a tile; then the tile's column and row, and whether it is a 4.
type Step = (Option<Swipe>, usize, usize, bool);

fn played(moves: usize) -> (Game, Vec<Step>) {
    let mut game = Game::new(Rules::CLASSIC, Deal::Seed(7));
    let step = |swipe, cell: usize, game: &Game| {
        (swipe, cell % 4, cell / 4, game.board().cells()[cell] == 4)
    };
    let opening = (0..16).filter(|&cell| game.board().cells()[cell] > 0);
    let mut steps = Vec::from_iter(opening.map(|cell| step(None, cell, &game)));
    while game.moves().len() < moves && !game.is_over() {
        let legal = Vec::from_iter(game.board().legal_swipes());
        let swipe = legal[game.moves().len() % legal.len()];
        let cell = game.play(swipe).unwrap().appeared;
        steps.push(step(Some(swipe), cell, &game));
    }
    (game, steps)
}

fn place(swipe: Option<Swipe>, order: &str) -> usize {
    swipe.map_or(0, |swipe| order.find(swipe.letter()).unwrap())
}

fn verse(steps: &[Step]) -> String {
    let alphabet = Vec::from_iter(
        ('0'..='9').chain('a'..='z').chain('A'..='Z').chain('À'..='ÿ').chain(['¤', '¾']),
    );
    let write = |(time, &(swipe, x, y, is_four)): (usize, &Step)| {
        let number = place(swipe, "UDLR")
            | usize::from(is_four) << 2
            | x << 4
            | y << 7
            | (time * 37 % 2048) << 10;
        [14, 7, 0].map(|shift| alphabet[number >> shift & 127])
    };
    format!("4x4-0000000000000000_{}", String::from_iter(steps.iter().enumerate().flat_map(write)))
}

fn league(steps: &[Step]) -> String {
    let alphabet = Vec::from_iter((' '..='~').chain("ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá".chars()));
    let write = |&(swipe, x, y, is_four): &Step| {
        alphabet[place(swipe, "URDL") << 5 | usize::from(is_four) << 4 | x << 2 | y]
    };
    format!("replay_{}", String::from_iter(steps.iter().map(write)))
}

fn pieces(board: &Board) -> Vec<u32> {
    board.cells().iter().map(|tile| tile.max(&1).ilog2()).collect()
}

fn open_fun(steps: &[Step], last: &Board) -> String {
    let header = json!({"note": "a {note}", "finalBoard": {"pieces": pieces(last)}, "type": "org.andstatus.game2048:GameRecord:2"});
    let write = |&(swipe, x, y, is_four): &Step| {
        let swiped = swipe.map(|it| json!({"player": "user", "ply": format!("{it:?}").to_lowercase(), "moves": [{"move": "one"}]}));
        let first = json!({"piece": 1 + u8::from(is_four), "square": {"x": x, "y": y}});
        swiped.into_iter().chain([json!({"moves": [{"move": "place", "first": first}]})])
    };
    Vec::from_iter(
        [header].into_iter().chain(steps.iter().flat_map(write)).map(|it| it.to_string()),
    )
    .join("\n")
}

fn import(bytes: impl AsRef<[u8]>) -> Result<Game, Error> {
    match Found::in_message(bytes.as_ref())? {
        Found::Imported(game) => Ok(*game),
        _ => panic!("not imported"),
    }
}

fn outcome(game: &Game) -> (Vec<u64>, u64, usize) {
    (game.board().cells().into(), game.score(), game.moves().len())
}

fn each_format(steps: &[Step], game: &Game) -> [String; 3] {
    [verse(steps), league(steps), open_fun(steps, game.board())]
}

#[test]
fn the_published_examples_read() {
    let game = import("4x4-0000000000000000_00000g683").unwrap();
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
    for text in [verse(&steps), league(&steps)] {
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
    let latin_1 = |text: &str| Vec::from_iter(text.chars().map(|c| c as u8));
    assert!(matches!(import(latin_1(&verse)), Err(Error::IllegalStep(_))));
    assert!(matches!(import(latin_1(&league)), Err(Error::IllegalStep(_))));
    let one_short = &verse[..verse.char_indices().last().unwrap().0];
    for cut in [one_short, &open_fun[..open_fun.len() / 2]] {
        assert_eq!(import(cut).unwrap_err(), Error::ImportCutShort);
    }
    assert_eq!(
        import(open_fun.replace("Record:2", "Record:1")).unwrap_err(),
        Error::OtherVersion("1".into())
    );
    assert_eq!(import("2x4-00000000_00000g").unwrap_err(), Error::OtherSize("2x4".into()));
    assert_eq!(import("Send me the replay: I lost mine.").unwrap_err(), Error::NoRecord);
}

#[test]
fn a_game_may_start_from_a_given_or_loaded_board() {
    let (game, steps) = played(30);
    let mut middle = game.clone();
    middle.rewind(20);
    let from_code = verse(&steps[22..]).replace("0000000000000000", &middle.board().code());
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
    assert_eq!(import(verse(&steps)).unwrap().deal(), imported.deal());
}

#[test]
fn a_board_reads_in_every_way_that_it_is_written() {
    let cells = [1024, 32, 8, 2, 2, 8, 2, 0, 4, 0, 0, 0, 0, 0, 4, 0];
    for typed in [
        "a531131020000020",
        " A531131020000020\r\n",
        "https://2048verse.com/p/a531131020000020",
        "dobbar://open/#board1/a531131020000020.",
        "1024,32,8,2,2,8,2,0,4,0,0,0,0,0,4,0",
        "1 024, 32,8,2,2,8,2,0,4,0,0,0,0,0,4,0",
        "1024 32 8 2/2 8 2 0/4 0 0 0/0 0 4 0",
        "1,024 32 8 2 2 8 2 0 4 0 0 0 0 0 4 0",
        "1,024, 32, 8, 2, 2, 8, 2, 0, 4, 0, 0, 0, 0, 0, 4, 0",
        "\u{feff}१०२४ 32 8 2\r\n2 8 2 .\r\n4\t. . .\r\n. . 4 .\r\n",
    ] {
        assert_eq!(Board::read(Rules::CLASSIC, typed).unwrap().cells(), cells, "{typed}");
    }
    assert_eq!(Board::find("What now? a531131020000020, I mean").unwrap().unwrap().cells(), cells);
    assert_eq!(Board::find("classic, seed/a531131020000020, LR"), None);
    assert_eq!(Board::find(&format!("{} a531131020000020", "a long file ".repeat(40))), None);
    assert_eq!(Board::find("#board1/a5311310200"), Some(Err(Error::NoBoard)));
    assert_eq!(
        Board::read(Rules::CLASSIC, "2 4 8"),
        Err(Error::CellCount { expected: 16, given: 3 })
    );
}

#[test]
fn an_impossible_board_is_told_from_a_possible_one() {
    let check = |code| Board::read(Rules::CLASSIC, code).unwrap().check_possible();
    assert_eq!(check("hgfedcba98765432"), Ok(()));
    assert_eq!(check("hh00000000000001"), Err(Error::NoRoomFor(131_072)));
    assert_eq!(check("a530000000000000"), Err(Error::NoNewTile));
}
