//! The tile to aim for, new top tiles, the verdict on a game, and the week.

use dobbar_engine::day;
use dobbar_protocol::{Action, AskCalendar, Face, GameAction, Swipe, Verdict};
use serde_json::Value;

use crate::device::{Device, NO};

/// The moves of a day's game in the vectors.
fn moves_of(date: &str) -> Vec<Swipe> {
    let games: Vec<Value> =
        serde_json::from_str(include_str!("../../../../tests/vectors/games.json")).unwrap();
    let mut records = games.iter().map(|game| game["record"].as_str().unwrap());
    let record: dobbar_engine::Record =
        records.find(|record| record.contains(date)).unwrap().parse().unwrap();
    record.moves.into_iter().map(dobbar_views::to_view::swipe).collect()
}

/// Plays that game on its day, and returns its milestones. They score 1,404 with a 128 in 2026,
/// 1,304 with a 128 in 2027, and 616 with a 64 in 2028.
fn play_day(device: &mut Device, date: &str) -> Vec<(Face, bool)> {
    device.at(&format!("{date}T06:00:00Z"));
    device.act(Action::ChooseToday);
    let replies =
        moves_of(date).into_iter().map(|it| device.ask(GameAction::Swipe(it), NO).unwrap());
    replies.filter_map(|reply| reply.news.milestone).map(|it| (it.tile.face, it.is_first)).collect()
}

#[test]
fn a_tile_is_a_first_only_once_even_without_the_history() {
    let mut device = Device::new(1);
    assert_eq!(device.view().aim.unwrap().tile.face, Face::Number(128));
    assert_eq!(play_day(&mut device, "2026-12-25"), [(Face::Number(128), true)]);
    assert_eq!(device.view().aim.unwrap().tile.face, Face::Number(256));
    device.launch(&device.save());
    assert_eq!(play_day(&mut device, "2027-01-01"), [(Face::Number(128), false)]);
    assert_eq!(device.choose("4x4:fibonacci").aim, None);
}

#[test]
fn a_verdict_compares_the_game_with_the_players_others() {
    let verdicts = |dates: [&str; 3]| {
        let mut device = Device::new(1);
        dates.map(|date| {
            play_day(&mut device, date);
            dobbar_views::progress::verdict(&device.player.games).unwrap()
        })
    };
    assert_eq!(
        verdicts(["2028-02-29", "2027-01-01", "2026-12-25"]),
        [Verdict::FirstGame, Verdict::FirstTileAndBest, Verdict::NewBest]
    );
    assert_eq!(
        verdicts(["2026-12-25", "2028-02-29", "2027-01-01"])[1..],
        [Verdict::Below { average: 1404 }, Verdict::Beats { beaten: 1, of: 2 }]
    );
}

#[test]
fn practice_has_no_verdict_and_no_firsts() {
    let mut device = Device::new(1);
    device.play(1);
    device.act(GameAction::Undo);
    assert_eq!(play_day(&mut device, "2026-12-25"), [(Face::Number(128), false)]);
    assert_eq!(dobbar_views::progress::verdict(&device.player.games), None);
}

#[test]
fn the_week_ends_today_and_crosses_months() {
    let mut device = Device::new(1);
    device.at("2026-12-27T06:00:00Z");
    device.play(1);
    play_day(&mut device, "2027-01-01");
    let week = dobbar_views::history::week(&device.player.games, day::at(device.now));
    let days = week.iter().map(|day| (day.date.day, day.played, day.top.is_some()));
    let played: Vec<_> = days.filter(|&(_, played, _)| played).collect();
    assert_eq!((week.len(), week[0].date.day), (7, 26));
    assert_eq!(played, [(27, true, true), (1, true, true)]);
}

#[test]
fn the_calendar_goes_by_bikram_sambat_while_that_is_known() {
    let player = Device::new(1).player;
    let month = |today: &str, months_back| {
        let ask = AskCalendar { months_back, by_bikram: true };
        let calendar =
            dobbar_views::history::calendar(&player.games, day::parse(today).unwrap(), &ask);
        let first = calendar.days[0].date;
        (calendar.is_bikram, (first.month, first.day), calendar.days.len())
    };
    assert_eq!(month("2026-12-25", 0), (true, (12, 16), 30));
    assert_eq!(month("2026-12-25", 1), (true, (11, 17), 29));
    assert_eq!(month("2099-02-10", 0), (false, (2, 1), 28));
}

#[test]
fn a_won_game_names_its_top_tile_and_not_the_goal() {
    let view = Device::new(1).act(Action::PlayFrom("d100000000000000".into()));
    assert_eq!(view.won.unwrap().face, Face::Number(8192));
}

#[test]
fn numberwangs_help_has_the_labels_of_the_game_on_the_board() {
    let mut device = Device::new(1);
    let board = device.choose("numberwang").frame.board;
    let help = dobbar_learning::help(&device.player.games, dobbar_engine::Rules::Numberwang);
    assert!(board.cells.iter().flatten().all(|tile| help.first_tiles.contains(tile)));
}
