use std::collections::HashSet;

use dobbar_engine::{Deal, Game, Rules};
use dobbar_player::draw;
use dobbar_protocol::{Act, Action, Cause, Face, Pasted, Seat, Swipe};

use crate::device::Device;

const THEIR_GAME: &str = "dobbar1 classic daily/2026-12-25 LDRD [4]";

fn paste(device: &mut Device, text: &str, as_help: bool) -> Result<Pasted, Cause> {
    let moment = device.tick();
    device.player.paste(text, as_help, moment).map_err(|problem| problem.cause)
}

#[test]
fn a_swipe_delivered_twice_or_late_does_nothing() {
    let mut device = Device::new(1);
    let swipe = Act { stamp: device.view().stamp, action: Action::Swipe(Swipe::Left) };
    let once = device.send(swipe.clone()).unwrap().view.frame.board;
    assert_eq!(device.send(swipe.clone()).unwrap().view.frame.board, once);
    device.act(Action::Undo);
    assert_eq!(device.send(swipe).unwrap().view.about.moves, 0);
}

#[test]
fn each_game_waits_while_another_is_played_and_has_its_own_best() {
    let mut device = Device::new(1);
    let today = device.play(20);
    device.choose("5x5:powers-of-two");
    let larger = device.play(300);
    assert!(larger.best > today.best);
    device.restart();
    let back = device.act(Action::ChooseToday).view;
    assert_eq!((back.frame, back.best), (today.frame, today.best));
    assert_eq!(device.choose("5x5:powers-of-two").frame, larger.frame);
}

#[test]
fn only_the_first_try_at_a_day_is_ranked() {
    let mut device = Device::new(1);
    let begun = device.play(5);
    assert_eq!(device.act(Action::PlayAgain).view.stamp, begun.stamp);
    device.act(Action::Undo);
    let practice = device.finish();
    assert!(!practice.about.ranked && practice.about.score > practice.best);
    assert_eq!(practice.best, begun.about.score);
    assert!(!device.act(Action::PlayAgain).view.about.ranked);
    assert_eq!(device.history.statistics()[0].games, 1);
}

#[test]
fn dealing_again_keeps_the_old_game_in_the_history() {
    let mut device = Device::new(1);
    device.choose("classic");
    let first = device.play(30);
    let second = device.act(Action::PlayAgain).view;
    assert!(second.about.ranked && second.about.moves == 0 && second.best == first.about.score);
    assert_eq!(device.listed()[0].about, first.about);
}

#[test]
fn undo_and_redo_grow_nothing_and_survive_a_restart() {
    let mut device = Device::new(1);
    let end = device.finish();
    let statistics = device.history.statistics();
    for _ in 0..100 {
        device.act(Action::Undo);
        assert_eq!(device.play(1).frame, end.frame);
    }
    for _ in 0..=end.about.moves {
        device.act(Action::Undo);
    }
    assert_eq!(device.restart().about.moves, 0);
    for _ in 0..=end.about.moves {
        device.act(Action::Redo);
    }
    assert_eq!((device.view().frame, device.view().best), (end.frame, end.best));
    assert_eq!((device.history.statistics(), device.listed().len()), (statistics, 1));
}

#[test]
fn the_goal_is_celebrated_once() {
    let mut device = Device::new(1);
    device.choose("6x6:powers-of-two");
    let mut celebrations = 0;
    for turn in 0..4000 {
        let reply = device.act(Action::Swipe(Swipe::ALL[[0, 2, 1, 3][turn % 4]]));
        if reply.celebrate {
            celebrations += 1;
            assert_eq!(device.restart().best, reply.view.about.score);
            device.act(Action::Undo);
            device.restart();
            assert!(!device.act(Action::Redo).celebrate);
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
                    dobbar_engine::Swipe::ALL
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
    paste(&mut device, &game.record().to_string(), false).unwrap();
    device.act(Action::PlayOn(usize::MAX));
    let reply = device.act(Action::Swipe(to_view::swipe(last)));
    assert!(reply.celebrate && reply.view.about.over && reply.view.won.is_some());
}

#[test]
fn todays_luck_stays_unseen_until_the_first_try() {
    let mut device = Device::new(1);
    device.choose("classic");
    assert_eq!(
        paste(&mut device, "dobbar1 classic daily/2026-12-25 [0]", false),
        Ok(Pasted::Started)
    );
    assert!(device.view().about.ranked && device.view().seat == Seat::Today);
    assert_eq!(
        paste(&mut device, "dobbar1 4d daily/2026-12-25 [0]", false),
        Err(Cause::WouldBeHelp)
    );
    assert_eq!(paste(&mut device, THEIR_GAME, false), Err(Cause::WouldBeHelp));
    assert!(device.view().about.ranked && device.player.practice_board().is_none());
    assert!(matches!(paste(&mut device, THEIR_GAME, true), Ok(Pasted::Watching(_))));
    let after = device.restart();
    assert!(!after.about.ranked && after.streak == 0);
    assert_eq!(
        paste(&mut device, "dobbar1 classic daily/2026-12-26 [0]", true),
        Err(Cause::FutureDate)
    );
}

#[test]
fn practice_never_displaces_a_ranked_game() {
    let mut device = Device::new(1);
    device.choose("classic");
    let ranked = device.play(10);
    paste(&mut device, "dobbar1 classic seed/00000000000000ff [0]", false).unwrap();
    let visit = device.play(3);
    assert!(visit.seat == Seat::Visit && !visit.about.ranked);
    assert_eq!(device.choose("classic").about, ranked.about);
    assert_eq!(device.act(Action::ChooseVisit).view.about, visit.about);
}

#[test]
fn a_tile_of_two_to_the_33_joins_saves_and_loads() {
    let mut device = Device::new(1);
    device.act(Action::OpenSummit(to_view::rules("5d".parse().unwrap())));
    // The tiles lie along a reflected Gray code, and each joins the one before it.
    for place in (1..32usize).rev() {
        let axis = place.trailing_zeros() as usize;
        let is_high = (place ^ place >> 1) >> axis & 1 == 1;
        device.act(Action::Swipe(Swipe::ALL[2 * axis + usize::from(!is_high)]));
    }
    assert_eq!(device.restart().about.top.face, Face::Number(1 << 33));
}

#[test]
fn a_game_of_120_000_moves_saves_loads_and_takes_a_swipe() {
    let mut game = Game::new("8x8:powers-of-two".parse().unwrap(), Deal::Seed(1));
    for swipe in
        [0, 2, 1, 3].map(|n| dobbar_engine::Swipe::ALL[n]).into_iter().cycle().take(120_100)
    {
        game.play(swipe);
    }
    let mut device = Device::new(1);
    paste(&mut device, &game.record().to_string(), false).unwrap();
    device.act(Action::PlayOn(120_000));
    assert_eq!(device.restart().about.moves, 120_000);
    assert_eq!(device.play(1).about.moves, 120_001);
}
