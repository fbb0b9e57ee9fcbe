//! Boards, as codes, links and numbers.

use dobbar_engine::{Board, Error, Rules, read_message};

#[test]
fn a_board_reads_in_every_way_that_it_is_written() {
    let cells = [1024, 32, 8, 2, 2, 8, 2, 0, 4, 0, 0, 0, 0, 0, 4, 0];
    for typed in [
        "a531131020000020",
        " A531131020000020\r\n",
        "https://2048verse.com/p/a531131020000020",
        "dobbar://open/#board1/a531131020000020.",
        "a531\r\n1310\r\n2000\r\n0020\r\n",
        "What now? a531131020000020, I mean",
        "What now?\n> a531\n> 1310\n> 2000\n> 0020\nThanks",
        "https://l.facebook.com/l.php?u=https%3A%2F%2Fd.example%2F%23board1%2Fa531131020000020&h=A",
        "https://d.example/#boa\nrd1/a5311310\n20000020 and then?",
        "1024,32,8,2,2,8,2,0,4,0,0,0,0,0,4,0",
        "1 024, 32,8,2,2,8,2,0,4,0,0,0,0,0,4,0",
        "1024 32 8 2/2 8 2 0/4 0 0 0/0 0 4 0",
        "1,024 32 8 2 2 8 2 0 4 0 0 0 0 0 4 0",
        "1,024, 32, 8, 2, 2, 8, 2, 0, 4, 0, 0, 0, 0, 0, 4, 0",
        "\u{feff}१०२४ 32 8 2\r\n2 8 2 .\r\n4\t. . .\r\n. . 4 .\r\n",
    ] {
        assert_eq!(Board::in_text(typed, Rules::CLASSIC).unwrap().cells(), cells, "{typed}");
    }
    for (text, why) in [
        ("classic, seed/a531131020000020, LR".into(), Error::NoRecord),
        (format!("{} a531131020000020", "a long file ".repeat(40)), Error::NoRecord),
        ("#board1/a5311310200".into(), Error::NoBoard),
        ("#board1/a53113102000002 a board".into(), Error::NoBoard),
    ] {
        assert_eq!(read_message(&text).unwrap_err(), why, "{text}");
    }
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

#[test]
fn nine_characters_are_a_3x3_board() {
    for typed in ["2048verse.com/p/12a246033", "12a246033", "12a\n246\n033"] {
        let board = Board::in_text(typed, Rules::CLASSIC).unwrap();
        assert_eq!(board.cells(), [2, 4, 1024, 4, 16, 64, 0, 8, 8], "{typed}");
    }
}
