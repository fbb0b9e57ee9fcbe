//! What is known of some people's results: a group's, or those of friends who sent plain challenges.

use std::collections::BTreeMap;

use chrono::{NaiveDate, TimeDelta};

use crate::{Challenge, GroupNews, Id, Luck, Member, Score, Told};

pub const MAX_MEMBERS: usize = 30;
/// Somebody who has sent nothing for longer leaves the table, and frees their place.
const SILENCE: TimeDelta = TimeDelta::days(28);
/// Older days are not taken in, so that made-up dates cannot fill the device.
pub(crate) const OLDEST_NEWS: TimeDelta = TimeDelta::days(366);

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Table {
    pub(crate) members: BTreeMap<Id, Member>,
    /// How often each member was hidden or shown again, so an odd number means hidden.
    pub(crate) hidings: BTreeMap<Id, u32>,
    /// A day that a link has told of is here even if nobody played.
    pub(crate) rounds: BTreeMap<Luck, Round>,
}

/// Everybody's results at one game.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Round {
    /// Its deal's if that is recent, and otherwise the day that it was first opened.
    pub day: NaiveDate,
    pub scores: BTreeMap<Id, Score>,
}

impl Member {
    pub(crate) fn is_active(&self, today: NaiveDate) -> bool {
        today - self.heard <= SILENCE
    }
}

impl Table {
    /// Every day's results in some links, whatever their groups, and with no limits.
    pub fn of_chat(links: &[Challenge]) -> Self {
        let mut table = Self::default();
        // A game that was also sent under a name is no second result.
        let (named, unnamed): (Vec<_>, Vec<_>) = links.iter().partition(|it| it.sender.is_some());
        for link in named.into_iter().chain(unnamed) {
            let mut known = table.scores(link.luck).filter_map(|it| it.1.moves.as_deref());
            let is_new = link.sender.is_some() || !known.any(|moves| link.is_part_of(moves));
            drop(known);
            let counted = link.score.iter().filter(|it| is_new && it.counts_at(link.luck));
            for (day, score) in link.luck.day().into_iter().zip(counted) {
                table.round(link.luck, day).add(link.sender_id(), score);
            }
            link.sender.iter().for_each(|(id, member)| table.add_member(*id, member));
            for Told { id, member, scores } in link.group.iter().flat_map(|news| &news.members) {
                table.add_member(*id, member);
                scores
                    .iter()
                    .for_each(|(day, it)| table.round(Luck::of_day(*day), *day).add(*id, it));
            }
        }
        table
    }

    pub fn member(&self, id: Id) -> Option<&Member> {
        self.members.get(&id)
    }

    pub fn is_hidden(&self, id: Id) -> bool {
        self.hidings.get(&id).is_some_and(|count| count % 2 == 1)
    }

    /// Those who have been heard from lately, hidden or not.
    pub fn active(&self, today: NaiveDate) -> impl Iterator<Item = (Id, &Member)> {
        self.members.iter().filter(move |it| it.1.is_active(today)).map(|(&id, it)| (id, it))
    }

    pub fn score(&self, luck: Luck, id: Id) -> Option<&Score> {
        self.rounds.get(&luck)?.scores.get(&id)
    }

    /// Without those of hidden members.
    pub fn scores(&self, luck: Luck) -> impl Iterator<Item = (Id, &Score)> {
        let scores = self.rounds.get(&luck).into_iter().flat_map(|round| &round.scores);
        scores.filter(|it| !self.is_hidden(*it.0)).map(|(&id, score)| (id, score))
    }

    /// Each game that somebody has a result at, with its day.
    pub fn games(&self) -> impl Iterator<Item = (NaiveDate, Luck)> {
        let played = self.rounds.iter().filter(|it| !it.1.scores.is_empty());
        played.map(|(&luck, round)| (round.day, luck))
    }

    pub(crate) fn hide(&mut self, id: Id, hidden: bool) {
        if self.members.contains_key(&id) && self.is_hidden(id) != hidden {
            self.add_hidings(id, self.hidings.get(&id).map_or(1, |it| it.saturating_add(1)));
        }
    }

    pub(crate) fn add_hidings(&mut self, id: Id, count: u32) {
        if count > self.hidings.get(&id).copied().unwrap_or(0) {
            self.hidings.insert(id, count);
        }
    }

    pub(crate) fn add_member(&mut self, id: Id, member: &Member) {
        let known = self.members.entry(id).or_insert_with(|| member.clone());
        if *member > *known {
            known.clone_from(member);
        }
    }

    pub(crate) fn round(&mut self, luck: Luck, day: NaiveDate) -> &mut Round {
        let round = self.rounds.entry(luck).or_insert(Round { day, scores: BTreeMap::new() });
        round.day = round.day.min(day);
        round
    }

    /// Takes in a group's link, on the device of the member `me`. False if its sender found no place.
    pub(crate) fn take(&mut self, news: &GroupNews, me: Id, today: NaiveDate) -> bool {
        let is_wanted = |day: NaiveDate| day <= today && today - day <= OLDEST_NEWS;
        for day in news.days().filter(|&day| is_wanted(day)) {
            self.round(Luck::of_day(day), day);
        }
        let mut has_sender = true;
        for (place, told) in news.members.iter().enumerate() {
            let Some(member) = self.admitted(told.id, &told.member, me, today) else {
                has_sender &= place > 0;
                continue;
            };
            let mut is_of_use = member.is_active(today) || self.members.contains_key(&told.id);
            for (day, score) in told.scores.iter().filter(|it| is_wanted(it.0)) {
                let luck = Luck::of_day(*day);
                if self.score(luck, told.id).is_some() || self.scores(luck).count() < MAX_MEMBERS {
                    self.round(luck, *day).add(told.id, score);
                    is_of_use = true;
                }
            }
            if is_of_use {
                self.add_member(told.id, &member);
            }
        }
        has_sender
    }

    /// None if the group is full. Those who came first keep their places, so no link can push one out.
    fn admitted(&self, id: Id, member: &Member, me: Id, today: NaiveDate) -> Option<Member> {
        let others = self.active(today).filter(|it| ![me, id].contains(&it.0));
        let has_room = others.filter(|it| !self.is_hidden(it.0)).count() + 1 < MAX_MEMBERS;
        let has_place = id == me || self.member(id).is_some_and(|it| it.is_active(today));
        (has_room || has_place || !member.is_active(today))
            .then(|| Member { heard: member.heard.min(today), ..member.clone() })
    }

    /// For the same player's table from another device.
    pub(crate) fn merge(&mut self, theirs: &Self) {
        theirs.members.iter().for_each(|(&id, member)| self.add_member(id, member));
        theirs.hidings.iter().for_each(|(&id, &count)| self.add_hidings(id, count));
        for (&luck, Round { day, scores }) in &theirs.rounds {
            let round = self.round(luck, *day);
            scores.iter().for_each(|(&id, score)| round.add(id, score));
        }
    }
}

impl Round {
    pub fn add(&mut self, id: Id, score: &Score) {
        if self.scores.get(&id).is_none_or(|known| score.outranks(known)) {
            self.scores.insert(id, score.clone());
        }
    }
}
