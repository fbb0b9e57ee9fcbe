//! Friends' tables as the screens show them.

use std::collections::BTreeSet;

use chrono::NaiveDate;
use dobbar_engine::compact;
use dobbar_friends::{GroupNews, Id, Luck, Mark, NoRoom, Score, Seat, Told, sunday_of};
use dobbar_games::{Games, Moment, Origin, Slot};
use dobbar_protocol::{
    self as wire, Cause, GroupName, GroupView, Invitation, Key, Person, Ranking, RequestError,
    Rival, Scored, WatchTarget, WeekRow,
};

use crate::to_view::{self, TileStyler};

pub fn key(id: Id) -> Key {
    Key(id.to_string())
}

pub fn read_key(Key(key): &Key) -> Result<Id, RequestError> {
    key.parse().map_err(|_| Cause::NotPossible.into())
}

pub fn luck(Luck { rules, deal }: Luck) -> wire::Luck {
    wire::Luck(format!("{rules} {deal}"))
}

pub fn read_luck(wire::Luck(luck): &wire::Luck) -> Result<Luck, RequestError> {
    let read = |(rules, deal): (&str, &str)| {
        Some(Luck { rules: rules.parse().ok()?, deal: deal.parse().ok()? })
    };
    luck.split_once(' ').and_then(read).ok_or(Cause::NotPossible.into())
}

pub fn no_room(why: NoRoom) -> RequestError {
    match why {
        NoRoom::ForGroup => Cause::TooManyGroups.with(dobbar_friends::MAX_GROUPS),
        NoRoom::InGroup => Cause::GroupIsFull.with(dobbar_friends::MAX_MEMBERS),
        NoRoom::ForChallenge => Cause::TooManyChallenges.into(),
    }
}

fn mark(mark: Mark) -> wire::Mark {
    match mark {
        Mark::Practice => wire::Mark::Practice,
        Mark::Unfinished => wire::Mark::Unfinished,
        Mark::Helped => wire::Mark::Helped,
        Mark::Finished => wire::Mark::Finished,
    }
}

fn scored(luck: Luck, score: &Score) -> Scored {
    let top = TileStyler(luck.rules, luck.deal).top(score.top);
    Scored { points: score.points, top, mark: mark(score.mark) }
}

/// None unless the game on the board was dealt.
pub fn on_the_board(games: &Games) -> Option<Luck> {
    let (game, meta) = (games.current().game(), games.current().meta());
    (meta.origin(game) == Origin::Dealt).then(|| Luck::of(game.record()))
}

pub fn has_table(seat: &Seat, luck: Option<Luck>) -> bool {
    luck.is_some_and(|luck| {
        let is_in_group = seat.group.zip(luck.day()).is_some_and(|(it, day)| day >= it.1.since);
        is_in_group || seat.table.scores(luck).any(|(id, _)| id != seat.me)
    })
}

/// Practice that follows the player's result passes nobody.
pub(crate) fn rival(games: &Games, seats: &[Seat]) -> Option<Rival> {
    let (open, luck) = (games.current(), on_the_board(games)?);
    if !open.meta().is_ranked() && games.slot() != Slot::Practice {
        return None;
    }
    let others = seats.iter().flat_map(|seat| {
        let others = seat.table.scores(luck).filter(|it| it.0 != seat.me);
        others.map(move |(id, score)| (seat.name(id), score))
    });
    let own = open.game().score();
    let nearness = |it: &Score| (!it.counts_at(luck), it.points < own, it.points.abs_diff(own));
    let (name, score) = others.min_by_key(|it| nearness(it.1))?;
    Some(Rival { name: name.map(String::from), score: score.points, mark: mark(score.mark) })
}

/// `everybody` is in order of id, so that every device gives the same numbers.
fn person(id: Id, everybody: &[(Id, Option<&str>)], me: Option<Id>) -> Person {
    let name = everybody.iter().find(|it| it.0 == id).and_then(|it| it.1);
    let alike = || everybody.iter().filter(|it| it.1 == name);
    let number = alike().position(|it| it.0 == id).filter(|_| alike().count() > 1).map(|at| at + 1);
    Person { key: key(id), name: name.map(String::from), number, is_you: Some(id) == me }
}

/// With the group's members, so that a namesake has one number on every screen.
fn everybody<'a>(seat: &'a Seat, ids: impl Iterator<Item = Id>) -> Vec<(Id, Option<&'a str>)> {
    let members = seat.group.iter().flat_map(|_| seat.table.active(seat.myself.heard));
    let ids: BTreeSet<Id> = compact::collect(ids.chain(members.map(|it| it.0)));
    // Outside a group the player is only ever "You".
    let ids = ids.into_iter().filter(|&id| seat.group.is_some() || id != seat.me);
    ids.map(|id| (id, seat.name(id))).collect()
}

pub fn ranking(seat: &Seat, game: Luck, moment: &Moment) -> Ranking {
    let (places, winners) = (seat.ranking(game), seat.winners_to_announce());
    let everybody = everybody(seat, places.iter().map(|it| it.id).chain(winners.iter().copied()));
    let group = seat.group.map(|(id, group)| GroupName { key: key(id), name: group.name.clone() });
    let may_watch = !seat.games.has_to_play(game.rules, game.deal, moment);
    let target = |id| WatchTarget::Place {
        group: group.as_ref().map(|group| group.key.clone()),
        luck: luck(game),
        person: key(id),
    };
    let place = |it: &dobbar_friends::Place| wire::Place {
        person: person(it.id, &everybody, Some(seat.me)),
        rank: it.rank,
        score: it.score.as_ref().map(|score| scored(game, score)),
        watch: (may_watch && it.score.iter().any(|it| it.moves.is_some())).then(|| target(it.id)),
    };
    Ranking {
        luck: luck(game),
        rules: to_view::rules(game.rules),
        date: game.deal.date().map(to_view::date),
        places: places.iter().map(place).collect(),
        winners: winners.iter().map(|&id| person(id, &everybody, Some(seat.me))).collect(),
        group,
    }
}

pub fn group(seat: &Seat, date: NaiveDate, moment: &Moment) -> GroupView {
    let (game, week) = (Luck::of_day(date), seat.week(sunday_of(date)));
    let everybody = everybody(seat, week.iter().map(|it| it.id));
    let day =
        |it: &dobbar_friends::Place| Some((scored(game, it.score.as_ref()?), it.rank == Some(1)));
    let row = |it: &dobbar_friends::Week| WeekRow {
        person: person(it.id, &everybody, Some(seat.me)),
        days: it.days.iter().map(|place| day(place.as_ref()?)).collect(),
        wins: it.wins,
        total: it.total,
    };
    let others = everybody.iter().map(|it| it.0).filter(|&id| id != seat.me);
    let member = |id| (person(id, &everybody, None), seat.table.is_hidden(id));
    let mut days = seat.table.games().map(|it| it.0).chain(seat.group.map(|it| it.1.since));
    GroupView {
        day: ranking(seat, game, moment),
        week: week.iter().map(row).collect(),
        sunday: to_view::date(sunday_of(date)),
        has_earlier_days: days.any(|day| day < date),
        members: others.map(member).collect(),
    }
}

/// A player whose own id is there is not asked which one they are.
pub fn invitation(news: &GroupNews, own: Id, today: NaiveDate) -> Invitation {
    let mut everybody =
        Vec::from_iter(news.members.iter().map(|it| (it.id, it.member.name.as_deref())));
    compact::sort_by_key(&mut everybody, |it| it.0);
    let is_known = everybody.iter().any(|it| it.0 == own);
    let member = |told: &Told| {
        let score = told.scores.iter().find(|it| it.0 == today).map(|it| it.1.points);
        (person(told.id, &everybody, None), score)
    };
    let mut members = Vec::from_iter(news.members.iter().filter(|_| !is_known).map(member));
    compact::sort_by_key(&mut members, |(it, _)| (it.name.is_none(), it.name.clone(), it.number));
    Invitation { group: news.name.clone(), members }
}
