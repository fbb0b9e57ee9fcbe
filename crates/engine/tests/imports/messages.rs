//! A text with several things in it.

use dobbar_engine::{Error, Found, MAX_FOUND, read_message};

const RECORD: &str = "dobbar1 classic daily/2026-12-25 LD [2]";
const LINK: &str = "https://d.example/#beat1/classic/daily/2026-12-25/4/0t33JRM3";

fn described(text: &str) -> Vec<String> {
    let describe = |found| match found {
        Ok(Found::Record(record, sent)) => format!("{sent:?} {}", record.moves.len()),
        Ok(Found::Imported(game)) => format!("imported {}", game.moves().len()),
        Ok(Found::Board(board)) => board.code(),
        Ok(Found::Puzzle(date)) => date.to_string(),
        Ok(Found::Backup(place)) => text[place].trim().into(),
        Err(dobbar_engine::Broken { why, .. }) => format!("{why:?}"),
    };
    read_message(text).unwrap().into_iter().map(describe).collect()
}

#[test]
fn everything_is_found_in_its_order() {
    let things = [
        (LINK, "ToBeat([]) 4"),
        (RECORD, "ToWatch 2"),
        ("4x4-1_00000g683", "imported 1"),
        ("4x4-1_00000g683", "imported 1"),
        ("replay_$.+)N3-_ Ü", "imported 8"),
        ("https://d.example/#board1/a531131020000020", "a531131020000020"),
        (&LINK[..LINK.len() - 3], "LinkCutShort"),
        ("dobbar-backup1; end, 0;", "dobbar-backup1; end, 0;"),
        ("#puzzle1/2026-12-25", "2026-12-25"),
    ];
    let text = things.map(|(text, _)| text).join("\n");
    assert_eq!(described(&text), things.map(|(_, found)| found));
}

#[test]
fn words_that_only_mention_a_format_are_no_broken_game() {
    let words = "My replay: see replay_final.txt, dobbar-backup2.txt and 4x4-best_ever. #game2day \
                 Dobbar 2048 starts a game with dobbar1.";
    assert_eq!(described(&format!("{words}\n{RECORD}")), ["ToWatch 2"]);
}

#[test]
fn a_link_or_a_record_is_found_through_escapes() {
    let wrapped = |link: &str| {
        let escaped = link.replace('%', "%25").replace('/', "%2F").replace('#', "%23");
        format!("https://l.facebook.com/l.php?u={escaped}&h=AT0")
    };
    assert_eq!(described(&wrapped(&wrapped(LINK))), ["ToBeat([]) 4"]);
    assert_eq!(described(&LINK.replace('/', "\\/")), ["ToBeat([]) 4"]);
    assert_eq!(described(&RECORD.replace('[', "\\[").replace(']', "\\]")), ["ToWatch 2"]);
    for puzzle in [wrapped("#puzzle1/2026-12-25"), "#puzz\nle1/2026-\n12-25".into()] {
        assert_eq!(described(&puzzle), ["2026-12-25"]);
    }
}

#[test]
fn a_flood_of_games_is_refused() {
    assert_eq!(described(&RECORD.repeat(MAX_FOUND)).len(), MAX_FOUND);
    assert_eq!(read_message(&RECORD.repeat(MAX_FOUND + 1)).unwrap_err(), Error::TooManyGames);
}
