#![cfg(test)]

mod plain;

use std::collections::BTreeSet;

use chrono::NaiveDate;
use dobbar_coach::{
    bitboard::Bitboard,
    puzzle::{Outcome, Puzzle, book},
};
use dobbar_engine::{Board, Rules, Swipe};
use plain::Proof;

fn board(cells: &str) -> Board {
    Board::read(Rules::CLASSIC, cells).unwrap()
}

#[test]
fn a_puzzle_is_found_only_where_one_first_swipe_does_it() {
    let found = |cells| {
        Puzzle::short_one_on(&board(cells))
            .map(|it| (1 << it.goal, it.swipes, it.answer().unwrap()))
    };
    assert_eq!(found("0,0,2,4,0,2,4,2,4,8,32,128,0,64,32,2"), Some((256, 3, Swipe::Up)));
    assert_eq!(found("0,0,8,2,2,4,64,4,0,16,16,32,2,2,4,4"), Some((128, 5, Swipe::Left)));
    assert_eq!(found("4,2,2,4,0,8,4,2,0,64,64,128,0,2,0,2"), None);
}

#[test]
fn a_sample_of_the_book_is_proved_with_the_plain_engine() {
    for puzzle in book::all().step_by(70) {
        assert!(plain::holds(puzzle), "{puzzle:?}");
    }
}

#[test]
fn the_book_is_large_and_no_two_puzzles_are_alike() {
    let unlike = BTreeSet::from_iter(book::all().map(|it| it.board.symmetries().into_iter().min()));
    assert!(unlike.len() >= 2000 && unlike.len() == book::all().count());
    assert!(book::all().all(|it| it.board.board().check_possible().is_ok()));
}

#[test]
fn the_daily_puzzles_never_change_and_get_longer_through_the_week() {
    let sunday = NaiveDate::from_ymd_opt(2026, 12, 20).unwrap();
    let days =
        Vec::from_iter(sunday.iter_days().take(208 * 7).map(|date| book::daily(date).unwrap()));
    assert!(
        days.chunks(7)
            .all(|week| week.is_sorted_by_key(|it| it.swipes) && week[0].swipes < week[6].swipes)
    );
    assert_eq!(BTreeSet::from_iter(days.iter().map(|it| it.board)).len(), days.len());
    assert!(
        (2..=7)
            .all(|swipes| (0..250)
                .all(|number| !days.contains(&book::more(swipes, number).unwrap())))
    );
    assert_eq!(crc32fast::hash(&book::pack(&days)), 0xf956_b888);
    assert!([NaiveDate::MIN, NaiveDate::MAX].map(book::daily).iter().all(Option::is_some));
}

#[test]
fn any_swipe_that_still_forces_it_is_right_and_any_other_meets_a_tile_that_spoils_it() {
    for mut puzzle in book::all().filter(|it| it.swipes <= 5).step_by(150) {
        let mut proof = Proof::of(puzzle);
        loop {
            let before = puzzle.board.board();
            let ways = proof.ways(&before, puzzle.swipes);
            let after = |swipe| {
                let mut board = before.clone();
                board.slide(swipe);
                puzzle.swipe(swipe).tile().map(|tile| board.put(tile).unwrap());
                board
            };
            for swipe in before.legal_swipes() {
                let outcome = puzzle.swipe(swipe);
                assert_eq!(
                    matches!(outcome, Outcome::Right(..) | Outcome::Solved),
                    ways.contains(&swipe)
                );
                assert!(
                    !matches!(outcome, Outcome::Spoiled(..))
                        || proof.ways(&after(swipe), puzzle.swipes - 1).is_empty()
                );
            }
            if puzzle.swipe(ways[0]) == Outcome::Solved {
                break;
            }
            puzzle = Puzzle {
                board: Bitboard::of(&after(ways[0])).unwrap(),
                swipes: puzzle.swipes - 1,
                ..puzzle
            };
        }
    }
}

#[test]
fn a_sure_tile_that_was_let_slip_is_found_and_one_that_was_taken_is_not() {
    let sure = board("0,0,2,4,0,2,4,2,4,8,32,128,0,64,32,2");
    assert_eq!(Puzzle::missed_in(&[(sure.clone(), Swipe::Left)]).len(), 1);
    assert_eq!(Puzzle::missed_in(&[(sure, Swipe::Up)]), []);
}
