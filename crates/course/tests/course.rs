#![cfg(test)]

use std::collections::BTreeSet;

use dobbar_coach::{
    bitboard::{Bitboard, Slider},
    dice::Dice,
    habits::Habit,
};
use dobbar_course::{
    attempt::{Attempt, State},
    level::{self, CORNERS, Level},
    pupil::Pupil,
    task::Goal,
    teacher::{Prompt, prompt},
};
use dobbar_engine::{Board, Swipe};

fn level(id: &str) -> &'static Level {
    level::all().iter().find(|it| it.id == id).unwrap()
}

#[test]
fn each_stage_has_five_to_eight_levels_each_with_one_sentence_in_both_languages() {
    let levels: Vec<Level> = serde_json::from_str(include_str!("../levels.json")).unwrap();
    assert!(Habit::ALL.iter().all(|&it| (5..=8).contains(&level::of_stage(it).count())));
    assert!(levels.is_sorted_by_key(|it| it.stage as usize));
    assert_eq!(BTreeSet::from_iter(levels.iter().map(|it| &it.id)).len(), levels.len());
    for Level { id, words, .. } in &levels {
        assert!(id.chars().all(|it| matches!(it, 'a'..='z' | '0'..='9' | '-')), "{id}");
        assert_eq!(
            [words["en"].matches('.').count(), words["ne"].matches('।').count()],
            [1, 1],
            "{id}"
        );
    }
}

/// With the plain engine, and none of the course's own search.
fn can_win(level: &Level, start: &Board, board: &Board, left: u8) -> bool {
    let task = level.task(0);
    let is_home =
        |board: &Board| start.cells()[12] != start.top() || board.cells()[12] == board.top();
    let slid = |board: &Board, swipe| {
        let mut board = board.clone();
        board.slide(swipe);
        board
    };
    let with_tiles = |after: &Board| {
        let places = (0..after.empty_cells().count()).flat_map(|nth| [(nth, false), (nth, true)]);
        Vec::from_iter(places.map(|(nth, is_four)| {
            let mut board = after.clone();
            board.place(nth, is_four);
            board
        }))
    };
    let is_met = |after: &Board| match (task.goal, after.cells()) {
        (Goal::Corner, cells) => [0, 3, 12, 15].iter().any(|&cell| cells[cell] == after.top()),
        (Goal::Lock, cells) => cells[12..].windows(2).all(|it| it[0] != it[1] && it[0] * it[1] > 0),
        (Goal::Make(tile), _) => {
            let large =
                |board: &Board| board.cells().iter().filter(|&&it| it >= tile.into()).sum::<u64>();
            large(after) > large(start)
        }
        (Goal::Hold, _) => {
            let has_a_way =
                |board: &Board| board.legal_swipes().any(|it| is_home(&slid(board, it)));
            left == 1 && (!task.is_spiteful || with_tiles(after).iter().all(has_a_way))
        }
    };
    let goes_on = |after: &Board| {
        left > 1 && with_tiles(after).iter().all(|it| can_win(level, start, it, left - 1))
    };
    let mut afters = board.legal_swipes().map(|it| slid(board, it)).filter(is_home);
    left > 0 && (afters.any(|it| is_met(&it) || goes_on(&it)))
}

#[test]
fn every_level_can_be_won_in_its_par_whatever_tiles_fall_and_no_sooner() {
    for level in level::all() {
        let (task, id) = (level.task(0), &level.id);
        let start = task.start.board();
        assert!(can_win(level, &start, &start, task.par), "{id}");
        assert!(
            task.goal == Goal::Hold || task.sure_swipes(task.start, 0, task.par - 1).is_empty(),
            "{id}"
        );
        let sure = task.sure_swipes(task.start, 0, task.par);
        assert!(!sure.is_empty() && sure.len() < start.legal_swipes().count(), "{id}: {sure:?}");
    }
}

#[test]
fn the_arrow_earns_three_stars_in_every_corner_with_any_luck() {
    for (level, seed) in
        level::all().iter().flat_map(|it| (0..2 * CORNERS).map(move |seed| (it, seed)))
    {
        let (mut attempt, mut dice) = (Attempt::new(level.task(seed)), Dice(seed as u64));
        while let Some(guide) = attempt.guide {
            attempt = attempt.swipe(guide, &mut dice).unwrap();
        }
        assert_eq!((attempt.state, attempt.slip), (State::Won { stars: 3 }, None), "{}", level.id);
    }
}

#[test]
fn a_failure_says_what_went_wrong() {
    let first = |id, swipe| Attempt::new(level(id).task(0)).swipe(swipe, &mut Dice(1)).unwrap();
    let pulled = first("join-toward-it", Swipe::Up);
    assert_eq!((pulled.state, pulled.slip.unwrap().better), (State::LeftTheCorner, Swipe::Down));
    assert_eq!(pulled.swipe(Swipe::Down, &mut Dice(1)), None);
    let forced = first("the-solid-block", Swipe::Down);
    assert_eq!(forced.state, State::Stuck);
    assert!(Slider::shared().moves(forced.board).all(|it| it.1.powers()[12] != 7));
}

#[test]
fn the_teacher_says_less_as_the_tiles_grow() {
    let boards = Vec::from_iter((0..6).flat_map(|seed| Pupil(4).play(seed)));
    let spoken = |top| {
        let alike =
            Vec::from_iter(boards.iter().filter(|it| it.top() == top).map(|&it| prompt(it)));
        alike.iter().flatten().count() as f32 / alike.len() as f32
    };
    let shares = [6, 8, 10].map(spoken);
    assert!(
        shares[0] == 1.0 && shares[1] < 0.7 && shares[2] < shares[1] && shares[2] > 0.0,
        "{shares:?}"
    );
    assert_eq!(prompt(level("the-solid-block").task(0).start), Some(Prompt::FearTheSwipe));
    assert_eq!(prompt(level("slide-in").task(0).start), Some(Prompt::TakeTheCorner));
}

#[test]
fn the_pupil_does_better_with_the_course_than_without() {
    let mean = |habits| {
        (0..12).flat_map(|seed| Pupil(habits).play(seed).last()).map(Bitboard::total).sum::<u32>()
    };
    assert!(2 * mean(4) > 3 * mean(0));
}
