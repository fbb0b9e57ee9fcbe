//! Whatever a link is read as has a link that is read as the same again.

use dobbar_engine::{Found, Game, PUZZLE_LINK, Rules, Sent, read_message, text, unwrapped};
use dobbar_friends::{Challenge, Friends, Id};
use dobbar_protocol::PageName;

use crate::record;

pub fn seeds() -> Vec<Vec<u8>> {
    let records = record::records();
    let games = records.iter().zip([Sent::ToBeat(Vec::new()), Sent::ToWatch].into_iter().cycle());
    let board = records[0].replay().unwrap().board().fragment();
    let group = include_str!("../../formats/3/group-link.txt").into();
    let others = [group, board, format!("{PUZZLE_LINK}2026-12-25"), PageName::History.fragment()];
    let fragments = games.map(|(record, sent)| record.fragment(sent)).chain(others);
    fragments.map(|fragment| format!("Beat me! https://dobbar.example/{fragment}").into()).collect()
}

fn read_one(fragment: &str) -> Found {
    read_message(fragment).unwrap().remove(0).unwrap()
}

/// Whatever a note is read as can be kept, and stored.
fn take_in(game: &Game, note: &[u8]) {
    let (Ok(link), mut friends) = (Challenge::read(game, note), Friends::default()) else { return };
    let today = "2026-12-25".parse().unwrap();
    link.group.iter().for_each(|news| _ = friends.join(news, Id::default(), today, today));
    let _ = friends.take(&link, today);
    assert_eq!(Friends::from_stored(&friends.stored()), Some(friends));
}

pub fn check(input: &[u8]) -> bool {
    // A link's check would stop nearly every changed note, so the input is tried as one too.
    take_in(&Game::new(Rules::CLASSIC, "daily/2026-12-25".parse().unwrap()), input);
    let text = text::decode("", input);
    let Ok(all) = read_message(&text) else {
        return unwrapped(&text).is_ok_and(|text| matches!(PageName::find(&text), Some(Ok(_))));
    };
    for found in all.into_iter().flatten() {
        match found {
            Found::Record(record, Sent::ToBeat(note)) if record::replays(&record) => {
                take_in(&record.replay().unwrap(), &note);
            }
            Found::Record(record, _) => _ = record::replays(&record),
            Found::Board(board)
                if board.rules() == Rules::CLASSIC && board.check_possible().is_ok() =>
            {
                assert!(matches!(read_one(&board.fragment()), Found::Board(it) if it == board));
            }
            Found::Puzzle(date) => {
                assert!(
                    matches!(read_one(&format!("{PUZZLE_LINK}{date}")), Found::Puzzle(it) if it == date)
                );
            }
            Found::Backup(place) => assert!(text.get(place).is_some()),
            Found::Board(_) | Found::Imported(_) => {}
        }
    }
    true
}
