//! Ranked games, bests, undo and the goal.

use std::collections::HashSet;

use dobbar_engine::{Deal, Game, Rules};
use dobbar_protocol::{Act, Action, Face, GameAction, Swipe, VariantArray};
use dobbar_views::to_view;

use crate::device::{Device, NO, rules};

#[test]
fn a_swipe_delivered_twice_or_late_does_nothing() {
    let mut device = Device::new(1);
    let swipe = Act {
        stamp: device.view().stamp,
        action: GameAction::Swipe(Swipe::Left).into(),
        consent: NO,
    };
    let once = device.send(swipe.clone()).unwrap().view.frame.board;
    assert_eq!(device.send(swipe.clone()).unwrap().view.frame.board, once);
    device.act(GameAction::Undo);
    assert_eq!(device.send(swipe).unwrap().view.game.moves, 0);
}

#[test]
fn each_game_waits_while_another_is_played_and_has_its_own_best() {
    let mut device = Device::new(1);
    let today = device.play(20);
    device.choose("5x5:powers-of-two");
    let larger = device.play(300);
    assert!(larger.best > today.best);
    device.restart();
    let back = device.act(Action::ChooseToday);
    assert_eq!((back.frame, back.best), (today.frame, today.best));
    assert_eq!(device.choose("5x5:powers-of-two").frame, larger.frame);
}

#[test]
fn only_the_first_try_at_a_day_is_ranked() {
    let mut device = Device::new(1);
    let begun = device.play(5);
    assert_eq!(device.act(GameAction::PlayAgain).stamp, begun.stamp);
    device.act(GameAction::Undo);
    let practice = device.finish();
    assert!(!practice.game.ranked && practice.game.score > practice.best);
    assert_eq!(practice.best, begun.game.score);
    assert!(!device.act(GameAction::PlayAgain).game.ranked);
    assert_eq!(device.statistics()[0].games, 1);
}

#[test]
fn dealing_again_keeps_the_old_game_in_the_history() {
    let mut device = Device::new(1);
    device.choose("classic");
    let first = device.play(30);
    let second = device.act(GameAction::PlayAgain);
    assert!(second.game.ranked && second.game.moves == 0 && second.best == first.game.score);
    assert_eq!(device.listed()[0].game, first.game);
}

#[test]
fn a_best_passed_in_an_open_game_is_the_best_everywhere() {
    let mut device = Device::new(1);
    device.choose("4d");
    let first = device.play(10);
    device.act(GameAction::PlayAgain);
    let open = device.play(25);
    assert!(open.game.at_stake() && open.game.score > first.game.score);
    let gallery = dobbar_learning::gallery(&device.player.games);
    let card = gallery.iter().find(|card| card.rules == rules("4d")).unwrap();
    assert_eq!([open.best, device.statistics()[0].best, card.best], [open.game.score; 3]);
}

#[test]
fn undo_and_redo_grow_nothing_and_survive_a_restart() {
    let mut device = Device::new(1);
    let end = device.finish();
    let statistics = device.statistics();
    for _ in 0..100 {
        device.act(GameAction::Undo);
        assert_eq!(device.play(1).frame, end.frame);
    }
    for _ in 0..=end.game.moves {
        device.act(GameAction::Undo);
    }
    assert_eq!(device.restart().game.moves, 0);
    for _ in 0..=end.game.moves {
        device.act(GameAction::Redo);
    }
    assert_eq!((device.view().frame, device.view().best), (end.frame, end.best));
    assert_eq!((device.statistics(), device.listed().len()), (statistics, 1));
}

#[test]
fn the_goal_is_celebrated_once() {
    let mut device = Device::new(1);
    device.choose("6x6:powers-of-two");
    let mut celebrations = 0;
    for turn in 0..4000 {
        let swipe = Swipe::VARIANTS[[0, 2, 1, 3][turn % 4]];
        let reply = device.ask(GameAction::Swipe(swipe), NO).unwrap();
        if reply.news.celebrate {
            celebrations += 1;
            assert_eq!(device.restart().best, reply.view.game.score);
            device.act(GameAction::Undo);
            device.restart();
            assert!(!device.ask(GameAction::Redo, NO).unwrap().news.celebrate);
        }
    }
    assert_eq!(celebrations, 1);
}

#[test]
fn the_goal_on_the_last_move_is_a_win_and_an_end() {
    let rules: Rules = "2x3:practical".parse().unwrap();
    let wins_as_it_ends = |seed| {
        let (mut to_try, mut seen) = (vec![Game::new(rules, Deal::Seed(seed))], HashSet::new());
        while let Some(game) = to_try.pop() {
            if game.is_won() && game.is_over() {
                return Some(game);
            }
            if !game.is_won() && seen.insert((game.board().cells().to_vec(), game.moves().len())) {
                to_try.extend(
                    dobbar_engine::Swipe::VARIANTS
                        .iter()
                        .filter_map(|&swipe| game.clone().after(&[swipe]).ok()),
                );
            }
        }
        None
    };
    let mut game = (0..100).find_map(wins_as_it_ends).unwrap();
    let last = game.rewind(game.moves().len() - 1)[0];
    let mut device = Device::new(1);
    let watched = device.pasted(&game.record().to_string());
    device.play_on(&watched, usize::MAX, NO).unwrap();
    let reply = device.ask(GameAction::Swipe(to_view::swipe(last)), NO).unwrap();
    assert!(reply.news.celebrate && reply.view.game.over && reply.view.won.is_some());
}

#[test]
fn a_tile_of_two_to_the_33_joins_saves_and_loads() {
    let mut device = Device::new(1);
    device.act(Action::OpenSummit(rules("5d")));
    // The tiles lie along a reflected Gray code, and each joins the one before it.
    for place in (1..32usize).rev() {
        let axis = place.trailing_zeros() as usize;
        let is_high = (place ^ place >> 1) >> axis & 1 == 1;
        device.act(GameAction::Swipe(Swipe::VARIANTS[2 * axis + usize::from(!is_high)]));
    }
    assert_eq!(device.restart().game.top.face, Face::Number(1 << 33));
}

pub fn long_game(moves: usize) -> Game {
    let mut game = Game::new("8x8:powers-of-two".parse().unwrap(), Deal::Seed(1));
    for swipe in [0, 2, 1, 3].into_iter().cycle().take(moves) {
        game.play(dobbar_engine::Swipe::VARIANTS[swipe]);
    }
    game
}

#[test]
fn a_game_of_120_000_moves_saves_loads_and_takes_a_swipe() {
    let game = long_game(120_100);
    let mut device = Device::new(1);
    let watched = device.pasted(&game.record().to_string());
    device.play_on(&watched, 120_000, NO).unwrap();
    assert_eq!(device.restart().game.moves, 120_000);
    assert_eq!(device.play(1).game.moves, 120_001);
}
