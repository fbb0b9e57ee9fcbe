#![cfg(test)]

use dobbar_engine::{Board, Deal, Found, Game, Rules, Swipe, Times, read_message, write_verse};

/// Each move comes `gap(n)` milliseconds after the last. With the true time of each.
fn timed(rules: &str, gap: impl Fn(u64) -> u64) -> (Game, Vec<u64>) {
    let (mut game, mut times) = (Game::new(rules.parse().unwrap(), Deal::Seed(7)), Vec::new());
    let ways = [Swipe::Left, Swipe::Down, Swipe::Right, Swipe::Up];
    while let Some(swipe) = ways
        .into_iter()
        .max_by_key(|&it| game.board().clone().slide(it))
        .filter(|_| !game.is_over())
    {
        let top = game.board().top();
        game.play(swipe);
        times.push(times.last().map_or(0, |last| last + gap(times.len() as u64)));
        game.time_last_move(*times.last().unwrap(), top);
    }
    (game, times)
}

fn imported(text: &str) -> Game {
    match read_message(text).unwrap().remove(0).unwrap() {
        Found::Imported(game) => *game,
        other => panic!("{other:?}"),
    }
}

#[test]
fn times_take_two_bytes_a_move_and_their_rounding_never_adds_up() {
    let (game, truth) = timed("classic", |n| 40 + n * n * 37 % 3000);
    let times = game.times().unwrap();
    assert_eq!(times.to_string().len(), 2 * game.moves().len());
    assert!(times.millis().abs_diff(*truth.last().unwrap()) <= 6 && !times.splits.is_empty());
    for split in &times.splits {
        assert!(split.millis.abs_diff(truth[split.moves - 1]) <= 6);
        assert_eq!(game.positions()[split.moves - 1].0.top() * 2, split.tile);
    }
    let read: Times = times.to_string().parse().unwrap();
    assert_eq!(game.record().replay().unwrap().with_times(read).times(), Some(times));
}

#[test]
fn a_pause_of_days_is_kept_and_a_move_that_is_taken_back_ends_the_times() {
    let (mut game, truth) = timed("classic", |n| if n == 9 { 3 * 86_400_000 } else { 100 });
    assert_eq!(
        game.times().unwrap().to_string().parse::<Times>().unwrap().millis(),
        *truth.last().unwrap()
    );
    let last = game.rewind(game.moves().len() - 1);
    assert_eq!(game.after(&last).unwrap().times(), None);
    assert!(["0", "zz12", "zy", "é0"].iter().all(|text| text.parse::<Times>().is_err()));
}

#[test]
fn a_game_comes_back_from_2048verse_whole_with_its_times() {
    for rules in ["classic", "3x4:powers-of-two", "3x3:powers-of-two", "2x4:powers-of-two"] {
        let (game, _) = timed(rules, |n| [3, 300, 2000, 9000, 40_000][n as usize % 5]);
        let text = write_verse(&game).unwrap();
        let back = imported(&text);
        assert_eq!((back.positions(), back.times()), (game.positions(), game.times()));
        assert_eq!(write_verse(&back), Some(text));
    }
    assert_eq!(write_verse(&timed("3x3:threes", |_| 1).0), None);
}

#[test]
fn a_game_that_was_set_up_and_has_no_times_comes_back_so() {
    let opening = Board::read(Rules::CLASSIC, "a531131020000020").unwrap();
    let game = Game::from_given(opening.into(), Deal::Seed(1))
        .played_by(usize::MAX, |it| it.legal_swipes().next());
    let back = imported(&write_verse(&game).unwrap());
    assert_eq!((back.positions(), back.times()), (game.positions(), None));
}
