//! Midnight, the streak and wrong clocks. A day ends at 18:15 UTC.

use dobbar_protocol::{Action, Cause, Day, GameAction, Notice, Swipe};

use crate::device::{Device, NO, day_of, december};

#[test]
fn a_game_finished_after_midnight_belongs_to_its_own_day() {
    let mut device = Device::new(1);
    assert_eq!(device.at("2026-12-25T18:14:00Z").millis_left, 60_000);
    device.play(3);
    device.wait(2);
    let end = device.finish();
    assert!(end.game.over && end.game.ranked && day_of(&end) == 25);
    let next = device.act(Action::OpenDay(end.offer.unwrap()));
    assert!(next.game.ranked && next.game.moves == 0 && day_of(&next) == 26);
}

#[test]
fn with_no_game_under_way_the_new_day_opens_unasked() {
    let mut device = Device::new(1);
    device.at("2026-12-25T18:14:00Z");
    device.act(Action::ChooseToday);
    assert_eq!(day_of(&device.wait(2)), 26);
    device.finish();
    device.now = "2026-12-28T06:00:00Z".parse().unwrap();
    assert_eq!(day_of(&device.restart()), 28);
}

#[test]
fn a_swipe_meant_for_yesterdays_board_does_not_spend_todays_try() {
    let mut device = Device::new(1);
    device.play(3);
    device.now = "2026-12-26T06:00:00Z".parse().unwrap();
    let view = device.act(GameAction::Swipe(Swipe::Left));
    assert_eq!((day_of(&view), view.game.moves), (26, 0));
}

#[test]
fn todays_tab_gives_todays_game_and_the_streak_goes_on() {
    let mut device = Device::new(1);
    device.play(10);
    device.choose("classic");
    device.at("2026-12-26T06:00:00Z");
    let today = device.act(Action::ChooseToday);
    assert_eq!((day_of(&today), today.game.moves, today.offer), (26, 0, Some(december(25))));
    device.finish();
    assert_eq!(device.at("2026-12-27T06:00:00Z").streak, 2);
}

#[test]
fn a_relaunch_or_an_hours_pause_opens_todays_game_and_offers_yesterdays() {
    let come_back: [fn(&mut Device) -> _; 2] = [Device::restart, |device| device.wait(1)];
    for come_back in come_back {
        let mut device = Device::new(1);
        device.at("2026-12-25T18:14:00Z");
        device.play(3);
        assert_eq!(day_of(&device.wait(59)), 25);
        let view = come_back(&mut device);
        assert_eq!((day_of(&view), view.offer), (26, Some(december(25))));
    }
}

#[test]
fn a_result_stays_up_across_midnight_until_it_is_dismissed() {
    for is_relaunched in [false, true] {
        let mut device = Device::new(1);
        device.at("2026-12-25T18:14:57Z");
        let end = device.finish();
        if is_relaunched {
            device.restart();
        }
        let after = device.at("2026-12-25T18:15:00Z");
        assert_eq!((after.game, after.offer), (end.game, Some(december(26))));
        assert_eq!(day_of(&device.act(Action::ChooseToday)), 26);
    }
}

#[test]
fn starting_again_after_midnight_gives_a_board_that_can_be_played() {
    let mut device = Device::new(1);
    device.at("2026-12-25T18:14:00Z");
    device.finish();
    device.wait(2);
    device.act(GameAction::PlayAgain);
    let view = device.play(2);
    assert_eq!((day_of(&view), view.game.ranked, view.game.moves), (25, false, 2));
    assert!(!view.today_is_done && view.streak == 1);
}

#[test]
fn yesterdays_game_can_be_finished_whatever_is_played_today() {
    let mut device = Device::new(1);
    let yesterday = device.play(10);
    device.at("2026-12-26T06:00:00Z");
    device.play(1);
    device.act(GameAction::TakeHelp);
    device.finish();
    let offer = device.restart().offer.unwrap();
    assert_eq!(device.act(Action::OpenDay(offer)).game, yesterday.game);
    let end = device.finish();
    assert!(end.game.ranked && end.game.over);
    assert_eq!(device.calendar().days[24].result.as_ref().unwrap().game, end.game);
    assert_eq!(device.act(Action::ChooseToday).offer, None);
}

#[test]
fn an_unfinished_game_closes_as_it_stands_with_its_standings() {
    let mut device = Device::new(1);
    let left = device.play(10);
    assert_eq!(device.at("2026-12-26T18:14:00Z").offer, Some(december(25)));
    assert!(device.calendar().days[24].is_open);
    assert_eq!(device.wait(1).offer, None);
    assert!(!device.calendar().days[24].is_open);
    let past = device.act(Action::OpenDay(december(25)));
    assert_eq!((past.game.ranked, past.game.moves), (false, 0));
    assert_eq!(device.listed()[0].game, left.game);
}

#[test]
fn a_game_on_the_board_when_its_standings_close_is_closed_with_a_notice() {
    let mut device = Device::new(1);
    let left = device.play(10);
    device.at("2026-12-26T18:14:00Z");
    device.act(Action::OpenDay(december(25)));
    device.wait(1);
    let reply = device.ask(GameAction::Swipe(Swipe::Left), NO).unwrap();
    assert_eq!(reply.news.notice, Some(Notice::StandingsClosed));
    assert_eq!((day_of(&reply.view), reply.view.game.moves), (27, 0));
    assert_eq!(device.listed()[0].game, left.game);
}

#[test]
fn yesterdays_practice_does_not_stand_before_todays_game() {
    let mut device = Device::new(1);
    device.play(3);
    device.act(GameAction::Undo);
    device.choose("classic");
    device.at("2026-12-26T06:00:00Z");
    let view = device.act(Action::ChooseToday);
    assert_eq!((day_of(&view), view.offer), (26, Some(december(25))));
}

#[test]
fn a_finished_day_says_so_by_every_door() {
    let doors: [fn(&mut Device) -> _; 4] = [
        Device::restart,
        |device| device.act(Action::ChooseToday),
        |device| device.act(Action::OpenDay(december(25))),
        |device| device.challenge("dobbar1 classic daily/2026-12-25 [0]", NO).unwrap(),
    ];
    let mut device = Device::new(1);
    assert!(!device.play(5).today_is_done);
    let end = device.finish();
    for door in doors {
        let view = door(&mut device);
        assert!(view.today_is_done && view.game == end.game);
        device.choose("4d");
        device.restart();
    }
    assert!(!device.calendar().days[24].is_open);
}

#[test]
fn three_days_make_a_streak_and_a_gap_resets_it() {
    let mut device = Device::new(1);
    let streaks = [25, 26, 27, 29].map(|day| {
        let before = device.at(&format!("2026-12-{day}T06:00:00Z")).streak;
        (before, device.finish().streak)
    });
    assert_eq!(streaks, [(0, 1), (1, 2), (2, 3), (0, 1)]);
    let calendar = device.calendar();
    let days = |pick: fn(&Day) -> bool| {
        Vec::from_iter(calendar.days.iter().filter(|day| pick(day)).map(|day| day.date.day))
    };
    assert_eq!(days(|day| day.played && day.top.is_some()), [25, 26, 27, 29]);
    assert_eq!(days(|day| day.future), [30, 31]);
    assert_eq!(calendar.longest_streak, 3);
    assert_eq!(device.ask(Action::OpenDay(december(31)), NO), Err(Cause::FutureDate.into()));
}

#[test]
fn practice_on_a_past_day_does_not_mend_the_streak() {
    let mut device = Device::new(1);
    device.play(1);
    device.act(Action::OpenDay(december(24)));
    assert_eq!(device.finish().streak, 1);
    assert_eq!(device.restart().streak, 1);
}

#[test]
fn a_wrong_clock_gives_no_second_try_and_locks_no_other_day() {
    let mut device = Device::new(1);
    device.finish();
    device.at("2031-01-01T06:00:00Z");
    let ahead = device.play(5);
    assert!(!device.at("2026-12-25T07:00:00Z").game.at_stake());
    assert!(device.at("2026-12-26T06:00:00Z").game.at_stake());
    assert_eq!(device.finish().streak, 2);
    assert_eq!(device.at("2031-01-01T06:00:00Z").game, ahead.game);
}

#[test]
fn a_clock_that_is_wrong_for_a_moment_closes_nothing() {
    let mut device = Device::new(1);
    let playing = device.play(10);
    device.at("2031-01-01T06:00:00Z");
    assert_eq!(device.at("2026-12-25T06:01:00Z").game, playing.game);
}

#[test]
fn play_under_a_clock_that_is_ahead_costs_neither_todays_game_nor_its_result() {
    for moves in [25, usize::MAX] {
        for ahead in ["2026-12-28T06:00:00Z", "2029-12-25T06:00:00Z"] {
            let mut device = Device::new(1);
            let left = device.play(moves);
            device.now = ahead.parse().unwrap();
            device.restart();
            device.finish();
            device.act(Action::OpenDay(december(25)));
            device.act(Action::ChooseToday);
            device.now = "2026-12-25T07:00:00Z".parse().unwrap();
            assert_eq!(device.restart().game, left.game);
        }
    }
}

#[test]
fn a_game_that_was_left_is_listed_once_and_is_closed_for_good_after_a_week_of_play() {
    let mut device = Device::new(1);
    let left = device.play(25);
    for (day, is_kept_open) in (1..=7).map(|day| (day, day < 7)) {
        device.at(&format!("2027-01-0{day}T06:00:00Z"));
        device.finish();
        assert_eq!(device.player.games.open_ranked_games().count(), usize::from(is_kept_open));
        let listed = device.listed();
        assert_eq!((listed.len(), &listed[day].game), (day + 1, &left.game));
        assert_eq!(device.statistics()[0].games, day + 1);
    }
}

#[test]
fn an_undo_after_the_end_leaves_nothing_to_finish_next_day() {
    let mut device = Device::new(1);
    device.finish();
    device.act(GameAction::Undo);
    assert_eq!(device.at("2026-12-26T06:00:00Z").offer, None);
}
