use dobbar_protocol::{Act, Action, Cause, View};

use crate::device::Device;

fn day_of(view: &View) -> u32 {
    view.about.date.unwrap().day
}

#[test]
fn a_game_finished_after_midnight_belongs_to_its_own_day() {
    let mut device = Device::new(1);
    assert_eq!(device.at("2026-12-25T18:14:00Z").millis_left, 60_000);
    device.play(3);
    device.at("2026-12-25T18:16:00Z");
    let end = device.finish();
    assert!(end.about.over && end.about.ranked && day_of(&end) == 25);
    let next = device.act(Action::OpenDay(end.offer.unwrap())).view;
    assert!(next.about.ranked && next.about.moves == 0 && day_of(&next) == 26);
}

#[test]
fn with_no_game_under_way_the_new_day_opens_unasked() {
    let mut device = Device::new(1);
    assert_eq!(day_of(&device.at("2026-12-26T06:00:00Z")), 26);
    device.finish();
    device.moment.now = "2026-12-28T06:00:00Z".parse().unwrap();
    assert_eq!(day_of(&device.restart()), 28);
}

#[test]
fn yesterdays_game_waits_until_the_first_move_of_a_later_one() {
    let mut device = Device::new(1);
    let yesterday = device.play(10);
    let today = device.at("2026-12-26T06:00:00Z").today;
    let offer = device.act(Action::OpenDay(today)).view.offer.unwrap();
    assert_eq!(device.act(Action::OpenDay(offer)).view.about, yesterday.about);
    device.act(Action::OpenDay(today));
    assert_eq!(device.play(1).offer, None);
    assert_eq!(device.listed()[0].about, yesterday.about);
    assert!(!device.act(Action::OpenDay(offer)).view.about.ranked);
}

#[test]
fn yesterdays_practice_does_not_stand_before_todays_game() {
    let mut device = Device::new(1);
    device.play(3);
    device.act(Action::Undo);
    device.choose("classic");
    device.at("2026-12-26T06:00:00Z");
    let view = device.act(Action::ChooseToday).view;
    assert_eq!((day_of(&view), view.offer.map(|date| date.day)), (26, Some(25)));
}

#[test]
fn starting_a_later_day_with_help_closes_yesterdays_game_too() {
    let mut device = Device::new(1);
    device.play(3);
    let today = device.at("2026-12-26T06:00:00Z").today;
    device.act(Action::OpenDay(today));
    device.act(Action::TakeHelp);
    let view = device.play(1);
    assert_eq!((view.offer, view.streak), (None, 1));
}

#[test]
fn three_days_make_a_streak_and_a_gap_resets_it() {
    let mut device = Device::new(1);
    let streaks = [25, 26, 27, 29].map(|day| {
        let before = device.at(&format!("2026-12-{day}T06:00:00Z")).streak;
        (before, device.finish().streak)
    });
    assert_eq!(streaks, [(0, 1), (1, 2), (2, 3), (0, 1)]);
    let calendar = device.history.calendar(&device.player, device.moment.today(), 0);
    let days = |pick: fn(&dobbar_protocol::Day) -> bool| {
        Vec::from_iter(calendar.days.iter().filter(|day| pick(day)).map(|day| day.date.day))
    };
    assert_eq!(
        (days(|day| day.top.is_some()), days(|day| day.future)),
        (vec![25, 26, 27, 29], vec![30, 31])
    );
    assert_eq!(calendar.longest_streak, 3);
    let future =
        Act { stamp: device.view().stamp, action: Action::OpenDay(calendar.days[30].date) };
    assert_eq!(device.send(future).unwrap_err().cause, Cause::FutureDate);
}

#[test]
fn a_wrong_clock_gives_no_second_try_and_locks_no_other_day() {
    let mut device = Device::new(1);
    device.finish();
    device.at("2031-01-01T06:00:00Z");
    let ahead = device.play(5);
    let today = device.at("2026-12-25T07:00:00Z").today;
    assert!(!device.act(Action::OpenDay(today)).view.about.at_stake());
    assert!(device.at("2026-12-26T06:00:00Z").about.at_stake());
    assert_eq!(device.finish().streak, 2);
    assert_eq!(device.at("2031-01-01T06:00:00Z").about, ahead.about);
}
