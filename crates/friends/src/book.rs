//! All that one player knows of their friends: their groups, and the plain challenges they have opened.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use chrono::{Days, NaiveDate};
use dobbar_engine::compact;

use crate::{Challenge, DAYS_IN_A_LINK, GroupNews, Id, Luck, Table, table::OLDEST_NEWS};

pub const MAX_GROUPS: usize = 10;
/// Of plain challenges: the results at one game, and the games that are filed under one day.
const MOST_RESULTS: usize = 100;
const MOST_GAMES_A_DAY: usize = 50;
/// The save is written at every swipe, so only the latest games keep their moves.
const MOVES_KEPT: usize = 60_000;

#[derive(Debug, Clone, Default)]
pub struct Friends {
    pub(crate) groups: BTreeMap<Id, Group>,
    pub(crate) plain: Table,
    /// The player was asked for a name, and gave none.
    pub(crate) stays_unnamed: bool,
    /// [`Self::stored`], kept between changes.
    pub(crate) stored: OnceLock<Arc<str>>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Group {
    /// How often it was joined or left, so an odd number means joined.
    pub(crate) changes: u32,
    /// The member that the player is.
    pub me: Id,
    pub name: String,
    /// The player's own results count from this day.
    pub since: NaiveDate,
    /// The Sunday of the last week whose winner has been announced.
    pub(crate) announced: NaiveDate,
    pub table: Table,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum NoRoom {
    ForGroup,
    InGroup,
    ForChallenge,
}

impl Group {
    fn is_joined(&self) -> bool {
        self.changes % 2 == 1
    }

    pub(crate) fn merge(&mut self, theirs: &Self) {
        let since = match (self.changes, theirs.changes) {
            (0, _) => theirs.since,
            (_, 0) => self.since,
            _ => self.since.min(theirs.since),
        };
        (self.since, self.announced) = (since, self.announced.max(theirs.announced));
        if (theirs.changes, theirs.me, &theirs.name) > (self.changes, self.me, &self.name) {
            (self.changes, self.me, self.name) = (theirs.changes, theirs.me, theirs.name.clone());
        }
        self.table.merge(&theirs.table);
    }
}

impl Friends {
    /// Those that the player is in.
    pub fn groups(&self) -> impl Iterator<Item = (Id, &Group)> {
        self.groups.iter().filter(|it| it.1.is_joined()).map(|(&id, group)| (id, group))
    }

    pub fn group(&self, id: Id) -> Option<&Group> {
        self.groups.get(&id).filter(|group| group.is_joined())
    }

    /// With no group, that of the plain challenges.
    pub fn table(&self, group: Option<Id>) -> Option<&Table> {
        group.map_or(Some(&self.plain), |id| Some(&self.group(id)?.table))
    }

    pub fn stays_unnamed(&self) -> bool {
        self.stays_unnamed
    }

    fn change(&mut self) -> &mut Self {
        self.stored.take();
        self
    }

    fn change_group(&mut self, id: Id) -> Option<&mut Group> {
        self.change().groups.get_mut(&id).filter(|group| group.is_joined())
    }

    pub fn stay_unnamed(&mut self) {
        self.change().stays_unnamed = true;
    }

    /// Joins or founds a group. `news` is the link that led there, or a founder's empty one.
    pub fn join(
        &mut self,
        news: &GroupNews,
        me: Id,
        since: NaiveDate,
        today: NaiveDate,
    ) -> Result<(), NoRoom> {
        let active = news.members.iter().filter(|it| it.member.is_active(today));
        if self.group(news.id).is_some() {
            return Ok(());
        } else if self.groups().count() >= MAX_GROUPS {
            return Err(NoRoom::ForGroup);
        } else if active.filter(|it| it.id != me).count() >= crate::MAX_MEMBERS {
            return Err(NoRoom::InGroup);
        }
        // Nobody else can learn of results that are too old for a link.
        let oldest = today.checked_sub_days(Days::new(u64::from(DAYS_IN_A_LINK) - 1));
        let group = self.change().groups.entry(news.id).or_default();
        let (changes, name) = (group.changes.saturating_add(1), news.name.clone());
        let since = since.max(oldest.unwrap_or(since));
        group.merge(&Group { changes, me, name, since, ..Group::default() });
        group.table.take(news, me, today);
        Ok(())
    }

    /// Its results are kept, for if the player comes back.
    pub fn leave(&mut self, id: Id) {
        self.change_group(id).into_iter().for_each(|it| it.changes = it.changes.saturating_add(1));
    }

    pub fn hide(&mut self, group: Id, member: Id, hidden: bool) {
        let group = self.change_group(group).filter(|group| group.me != member);
        group.into_iter().for_each(|group| group.table.hide(member, hidden));
    }

    pub fn note_announced(&mut self, group: Id, sunday: NaiveDate) {
        self.change_group(group).into_iter().for_each(|it| it.announced = sunday.max(it.announced));
    }

    /// From a group that the player is not in, this keeps only the sender's game. Call
    /// [`Self::forget_old_moves`] after the last link.
    pub fn take(&mut self, link: &Challenge, today: NaiveDate) -> Result<(), NoRoom> {
        if let Some(news) = &link.group
            && let Some(group) = self.change_group(news.id)
        {
            return group.table.take(news, group.me, today).then_some(()).ok_or(NoRoom::InGroup);
        }
        let Some(score) = &link.score else { return Ok(()) };
        let (plain, id) = (&mut self.change().plain, link.sender_id());
        let day = link.luck.day().filter(|&day| today - day <= OLDEST_NEWS).unwrap_or(today);
        let has_room = match plain.rounds.get(&link.luck) {
            Some(round) => round.scores.len() < MOST_RESULTS || round.scores.contains_key(&id),
            None if link.luck == Luck::of_day(day) => true,
            None => plain.games().filter(|it| it.0 == day).count() < MOST_GAMES_A_DAY,
        };
        if !has_room {
            return Err(NoRoom::ForChallenge);
        }
        plain.round(link.luck, day).add(id, score);
        link.sender.iter().for_each(|(id, member)| plain.add_member(*id, member));
        Ok(())
    }

    /// For the same player's, from another device.
    pub fn merge(&mut self, theirs: &Self) {
        if *theirs == Self::default() {
            return;
        }
        self.change().stays_unnamed |= theirs.stays_unnamed;
        self.plain.merge(&theirs.plain);
        for (&id, group) in &theirs.groups {
            self.groups.entry(id).or_default().merge(group);
        }
        self.forget_old_moves();
    }

    /// One game that is too long to share the room is kept apart, so that it pushes out no other.
    pub fn forget_old_moves(&mut self) {
        let Self { groups, plain, .. } = self.change();
        let tables = groups.values_mut().map(|group| &mut group.table).chain([plain]);
        let rounds = tables.flat_map(|table| table.rounds.values_mut());
        let scores = rounds.flat_map(|it| {
            let day = it.day;
            it.scores.values_mut().map(move |score| (day, &mut score.moves))
        });
        let mut whole = Vec::from_iter(scores.filter(|it| it.1.is_some()));
        compact::sort_by_key(&mut whole, |it| Reverse(it.0));
        let (mut kept, mut has_long_game) = (0, false);
        for (_, moves) in whole {
            moves.take_if(|moves| match moves.len() > MOVES_KEPT / 3 {
                true => std::mem::replace(&mut has_long_game, true),
                false => {
                    kept += moves.len();
                    kept > MOVES_KEPT
                }
            });
        }
    }
}

impl PartialEq for Friends {
    fn eq(&self, other: &Self) -> bool {
        (&self.groups, &self.plain, self.stays_unnamed)
            == (&other.groups, &other.plain, other.stays_unnamed)
    }
}
