//! A table as one of its members sees it. Every rank, and every link that tells of one, comes from here.

use std::{cmp::Reverse, collections::BTreeSet};

use chrono::{Datelike, Days, NaiveDate};
use dobbar_engine::compact;
use dobbar_games::Games;

use crate::{
    Challenge, DAYS_IN_A_LINK, Friends, Group, GroupNews, Id, Luck, MAX_MEMBERS, Mark, Member,
    Score, Table, Told,
};

/// The player, at a group's table or among their other friends. Load the history first.
pub struct Seat<'a> {
    pub group: Option<(Id, &'a Group)>,
    pub table: &'a Table,
    pub me: Id,
    /// As the player's links say.
    pub myself: Member,
    pub games: &'a Games,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Place {
    pub id: Id,
    /// Equal scores share one. None for somebody with no result that counts.
    pub rank: Option<usize>,
    pub score: Option<Score>,
}

/// One member's week.
#[derive(Debug, Clone, PartialEq)]
pub struct Week {
    pub id: Id,
    /// From Sunday to Saturday.
    pub days: Vec<Option<Place>>,
    pub wins: usize,
    pub total: u64,
}

/// The first day of a date's week.
pub fn sunday_of(date: NaiveDate) -> NaiveDate {
    let back = Days::new(date.weekday().num_days_from_sunday().into());
    date.checked_sub_days(back).unwrap_or(date)
}

/// Best first. Those with no result come last, and ties stay in the order given.
pub fn rank(luck: Luck, scores: impl IntoIterator<Item = (Id, Option<Score>)>) -> Vec<Place> {
    let counted =
        |it: &Place| it.score.as_ref().filter(|it| it.counts_at(luck)).map(|it| it.points);
    let mut places =
        Vec::from_iter(scores.into_iter().map(|(id, score)| Place { id, rank: None, score }));
    compact::sort_by_key(&mut places, |it| Reverse((counted(it), it.score.is_some())));
    let points = Vec::from_iter(places.iter().map(counted));
    for (place, own) in places.iter_mut().zip(&points) {
        place.rank = own.map(|_| 1 + points.partition_point(|other| other > own));
    }
    places
}

impl Friends {
    /// `own` is the player's id outside groups, and `myself.heard` is today.
    pub fn seat<'a>(
        &'a self,
        group: Option<Id>,
        (own, myself): (Id, Member),
        games: &'a Games,
    ) -> Option<Seat<'a>> {
        let (table, group) = (self.table(group)?, group.and_then(|id| Some((id, self.group(id)?))));
        Some(Seat { group, table, me: group.map_or(own, |it| it.1.me), myself, games })
    }
}

impl Seat<'_> {
    fn today(&self) -> NaiveDate {
        self.myself.heard
    }

    pub fn name(&self, id: Id) -> Option<&str> {
        let member = if id == self.me { Some(&self.myself) } else { self.table.member(id) };
        member?.name.as_deref()
    }

    /// The player's own games come first. What links say of the player only fills the days that this
    /// device has no game for, as after its storage was lost.
    pub fn score(&self, luck: Luck, id: Id) -> Option<Score> {
        let told = self.table.score(luck, id).cloned();
        if id != self.me {
            return told;
        }
        let own = match (self.group, luck.day()) {
            (None, _) => self.games.result_with(luck.rules, luck.deal, self.today()),
            (Some((_, group)), Some(day)) if day >= group.since || told.is_some() => {
                self.games.result_on(day, self.today()).map(|(_, game)| game)
            }
            _ => None,
        };
        let own = own.map(|game| Score::of_saved(game, Mark::of(game, self.games, self.today())));
        own.or(told)
    }

    /// The player, the group's members, and anybody else with a result at these games.
    fn people(&self, games: impl Iterator<Item = Luck>) -> BTreeSet<Id> {
        let members =
            self.group.iter().flat_map(|_| self.table.active(self.today())).map(|it| it.0);
        let players = games.flat_map(|luck| self.table.scores(luck)).map(|it| it.0);
        let others = members.chain(players).filter(|&id| !self.table.is_hidden(id));
        compact::collect(others.chain([self.me]))
    }

    pub fn ranking(&self, luck: Luck) -> Vec<Place> {
        rank(luck, self.people([luck].into_iter()).into_iter().map(|id| (id, self.score(luck, id))))
    }

    /// By days won, and then by total score.
    pub fn week(&self, sunday: NaiveDate) -> Vec<Week> {
        let games = || sunday.iter_days().take(7).map(Luck::of_day);
        let days = Vec::from_iter(games().map(|luck| self.ranking(luck)));
        let week = |id: Id| {
            let on =
                |day: &Vec<Place>| day.iter().find(|it| it.id == id && it.rank.is_some()).cloned();
            let days = Vec::from_iter(days.iter().map(on));
            let wins = days.iter().flatten().filter(|it| it.rank == Some(1)).count();
            let scores = days.iter().flatten().flat_map(|it| &it.score);
            Week { id, wins, total: scores.fold(0, |sum, it| it.points.saturating_add(sum)), days }
        };
        let mut weeks = Vec::from_iter(self.people(games()).into_iter().map(week));
        compact::sort_by_key(&mut weeks, |it| Reverse((it.wins, it.total)));
        weeks
    }

    /// Last week's winners, until they have been announced. None are named from a week with a day
    /// that no link has told of, or in which only one played.
    pub fn winners_to_announce(&self) -> Vec<Id> {
        let sunday = sunday_of(self.today().checked_sub_days(Days::new(7)).unwrap_or_default());
        let is_told = |day| self.table.rounds.contains_key(&Luck::of_day(day));
        let is_due = self.group.is_some_and(|(_, group)| group.announced < sunday);
        let mut weeks = match is_due && sunday.iter_days().take(7).all(is_told) {
            true => self.week(sunday),
            false => Vec::new(),
        };
        weeks.retain(|week| week.days.iter().any(Option::is_some));
        let best = weeks.first().map(|it| (it.wins, it.total)).filter(|_| weeks.len() > 1);
        weeks.iter().filter(|it| Some((it.wins, it.total)) == best).map(|it| it.id).collect()
    }

    /// The player's result at this game, with all that they know of the group.
    pub fn challenge(&self, luck: Luck) -> Challenge {
        let group = self.group.map(|(id, group)| self.news(id, group));
        let is_recent = |news: &GroupNews| news.days().any(|day| Some(day) == luck.day());
        let luck = if group.iter().all(is_recent) { luck } else { Luck::of_day(self.today()) };
        let score = self.score(luck, self.me).filter(|score| score.moves.is_some());
        Challenge { luck, score, sender: Some((self.me, self.myself.clone())), group }
    }

    fn news(&self, id: Id, group: &Group) -> GroupNews {
        let (name, day) = (group.name.clone(), self.today());
        let mut news = GroupNews { id, name, day, days_told: DAYS_IN_A_LINK, members: Vec::new() };
        // Hiding is for this device alone, so hidden members are passed on while there is room.
        let mut others = Vec::from_iter(self.table.active(day).filter(|it| it.0 != self.me));
        compact::sort_by_key(&mut others, |it| self.table.is_hidden(it.0));
        for (id, member) in [(self.me, &self.myself)].into_iter().chain(others).take(MAX_MEMBERS) {
            let scores =
                news.days().filter_map(|day| Some((day, self.score(Luck::of_day(day), id)?)));
            news.members.push(Told { id, member: member.clone(), scores: scores.collect() });
        }
        news
    }
}
