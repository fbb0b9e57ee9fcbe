//! One member's device, with no screen or storage.

use chrono::{Days, NaiveDate, TimeDelta};
use dobbar_engine::{Deal, Error, Game, Record, Rules, Sent, day};
use dobbar_friends::{Challenge, Friends, GroupNews, Id, Luck, Member, Seat, sunday_of};
use dobbar_games::{Arrival, Games, Kind, Moment, SavedGame};

pub const SITE: &str = "https://somebody.github.io/dobbar-2048/";

/// Day 0 is a Sunday.
pub fn date(day: u64) -> NaiveDate {
    "2026-12-20".parse::<NaiveDate>().unwrap() + Days::new(day)
}

pub fn group() -> Id {
    Id::from(0xfa_u64)
}

pub fn read(link: &str) -> Result<Challenge, Error> {
    let (record, Sent::ToBeat(note)) = Record::find(link)? else { panic!("only to watch") };
    Challenge::read(&record.replay()?, &note)
}

pub fn random_game(date: NaiveDate, rng: &mut fastrand::Rng) -> Game {
    let (mut game, swipes) =
        (Game::new(Rules::CLASSIC, Deal::Daily(date)), Rules::CLASSIC.shape().swipes());
    while !game.is_over() {
        game.play(swipes[rng.usize(..4)]);
    }
    game
}

pub struct Device {
    pub id: Id,
    pub name: Option<String>,
    pub friends: Friends,
    games: Games,
    rng: fastrand::Rng,
}

fn noon(date: NaiveDate) -> Moment {
    Moment::new(day::end_of(date) - TimeDelta::hours(12), [date.to_epoch_days() as u8; 32])
}

impl Device {
    /// In the group from day 0, and knowing nobody.
    pub fn new(number: u64, name: &str) -> Self {
        let mut rng = fastrand::Rng::with_seed(number);
        let (id, mut friends) = (Id::from(rng.u64(..)), Friends::default());
        let news = GroupNews {
            id: group(),
            name: "परिवार".into(),
            day: date(0),
            days_told: 8,
            members: Vec::new(),
        };
        friends.join(&news, id, date(0), date(0)).unwrap();
        Self { id, name: Some(name.into()), friends, games: Games::new(&mut noon(date(0))), rng }
    }

    pub fn play(&mut self, day: u64) -> u64 {
        let (game, mut moment) = (random_game(date(day), &mut self.rng), noon(date(day)));
        let saved = SavedGame::new(moment.new_meta(Kind::Ranked), &game);
        self.games.merge(Arrival::Closed(saved), &mut moment);
        game.score()
    }

    pub fn seat(&self, day: u64) -> Seat<'_> {
        let myself = Member { heard: date(day), renamings: 1, name: self.name.clone() };
        self.friends.seat(Some(group()), (self.id, myself), &self.games).unwrap()
    }

    pub fn news(&self, day: u64) -> Challenge {
        self.seat(day).challenge(Luck::of_day(date(day)))
    }

    pub fn send(&self, day: u64) -> String {
        self.news(day).write(SITE)
    }

    pub fn open(&mut self, link: &str, day: u64) {
        self.friends.take(&read(link).unwrap(), date(day)).unwrap();
        self.friends.forget_old_moves();
    }

    pub fn points(&self, id: Id, day: u64) -> Option<u64> {
        self.seat(day).score(Luck::of_day(date(day)), id).map(|score| score.points)
    }

    /// All that the group's page shows of that day's week.
    pub fn table(&self, day: u64) -> Vec<String> {
        let seat = self.seat(day);
        let row = |week: dobbar_friends::Week| {
            let days = week.days.into_iter().map(|it| {
                it.and_then(|it| {
                    it.score.map(|score| (it.rank, score.points, score.top, score.mark))
                })
            });
            format!(
                "{:?} {} {} {:?}",
                seat.name(week.id),
                week.wins,
                week.total,
                Vec::from_iter(days)
            )
        };
        seat.week(sunday_of(date(day))).into_iter().map(row).collect()
    }
}
