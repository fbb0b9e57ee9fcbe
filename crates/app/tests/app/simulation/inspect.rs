//! Launches a copy of a phone's disk, and checks that what it shows follows from its games.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use chrono::NaiveDate;
use dobbar_app::Profile;
use dobbar_engine::{Rules, day};
use dobbar_games::{Arrival, SavedGame};
use dobbar_protocol::AskCalendar;
use dobbar_store::{Disk, folder_of};
use dobbar_views::to_view;

use crate::world::{DATA, Phone, days_back_from};

/// Games of the second end within a dozen moves.
pub const RULES: [&str; 2] = ["classic", "2x2:powers-of-two"];

/// The day that a game counts for, by the rule book and not by the player's own code.
fn day_counted(game: &SavedGame) -> Option<NaiveDate> {
    let date = game.deal().date()?;
    let counts =
        if game.meta.is_ranked() { game.moves() > 0 } else { day::at(game.meta.started) == date };
    counts.then_some(date)
}

pub fn days_counted(games: &[Arrival]) -> BTreeSet<NaiveDate> {
    games.iter().filter_map(|arrival| day_counted(arrival.game())).collect()
}

/// On a good disk, with this player alone and signed out.
fn launch_a_copy(phone: &Phone, profile: Profile) -> Phone {
    let (disk, folder) = (phone.disk.healthy_copy(), folder_of(Path::new(DATA), profile));
    let is_another =
        |path: &PathBuf| path.parent() != Some(&folder) || path.ends_with("account.json");
    disk.paths().into_iter().filter(is_another).for_each(|path| disk.remove(&path).unwrap());
    let mut copy = Phone::launched(&phone.world, disk, folder, 0);
    copy.clock_error = phone.clock_error;
    copy
}

pub fn games_of(phone: &Phone, profile: Profile) -> Vec<Arrival> {
    launch_a_copy(phone, profile).games()
}

/// Returns the profile's games.
pub fn inspect(phone: &Phone, profile: Profile) -> Vec<Arrival> {
    let mut copy = launch_a_copy(phone, profile);

    // These come first, so that they are what a launch shows before it has read the history.
    let first = copy.refresh();
    assert_eq!(first.view.warnings, [], "a good disk gave a warning");
    let bests = RULES.map(|name| copy.choose(name).best);

    let games = copy.games();
    for (name, best) in RULES.into_iter().zip(bests) {
        let rules: Rules = name.parse().unwrap();
        let ranked = games.iter().map(Arrival::game).filter(|game| game.meta.is_ranked());
        let scores = ranked.filter(|game| game.rules() == rules).map(|game| game.score);
        assert_eq!(best, scores.max().unwrap_or(0), "Best is not that of the games");
    }
    let (days, today) = (days_counted(&games), day::at(copy.now()));
    let run = days_back_from(today).skip(usize::from(!days.contains(&today)));
    let streak = run.take_while(|date| days.contains(date)).count();
    assert_eq!(first.view.streak as usize, streak, "the streak is not that of the games");
    for day in copy.ask(AskCalendar { months_back: 0, by_bikram: false }).unwrap().days {
        let date = to_view::read_date(day.date).unwrap();
        assert_eq!(day.played, days.contains(&date), "{date} is not marked as its games say");
    }
    games
}
