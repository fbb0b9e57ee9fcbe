//! Friends and groups: their tables, and what the player does about them.

mod arriving;

use std::cmp::Reverse;

pub(crate) use arriving::{Links, arrive, take_quietly};
use chrono::Days;
use dobbar_engine::compact;
use dobbar_friends::{DAYS_IN_A_LINK, GroupNews, Id, Luck, Seat, sunday_of};
use dobbar_games::Moment;
use dobbar_protocol::{
    Answered, AskFriends, AskGroup, AskRankings, Cause, Event, Friends, FriendsAct, Handles, Key,
    PlayerAct, RequestError, StartGroup,
};
use dobbar_views::{
    friends::{self as views, read_key, read_luck},
    to_view::read_date,
};

use crate::{core::Core, loading, players};

/// Earlier ones are on their days in History.
const CHALLENGES_LISTED: usize = 30;

/// Shows `look` the player at a group's table, or among their other friends.
pub(crate) async fn at_table<T>(
    core: &Core,
    group: Option<&Key>,
    look: impl FnOnce(&Seat, &Moment) -> T,
) -> Result<T, RequestError> {
    loading::history(core).await?;
    let (player, moment) = (core.player.get(), core.moment.get());
    let seat = player.seat(group.map(read_key).transpose()?, moment.today());
    Ok(look(&seat.ok_or(Cause::NotPossible)?, &moment))
}

fn keep(core: &Core) {
    core.keep_changes();
    core.tell(Event::Games);
}

impl Handles<AskRankings> for Core {
    async fn handle(&self, ask: AskRankings) -> Answered<AskRankings> {
        loading::history(self).await?;
        let (player, moment) = (self.player.get(), self.moment.get());
        let luck = match ask {
            AskRankings::OnTheBoard => views::on_the_board(&player.games),
            AskRankings::Day(date) => Some(Luck::of_day(read_date(date)?)),
            AskRankings::Of(luck) => Some(read_luck(&luck)?),
        };
        let mut seats = Vec::from_iter(player.seats(moment.today()));
        seats.retain(|seat| views::has_table(seat, luck));
        let last = self.links.get().last_table;
        compact::sort_by_key(&mut seats, |seat| Some(seat.group.map(|it| it.0)) != last);
        Ok(seats.iter().filter_map(|seat| Some(views::ranking(seat, luck?, &moment))).collect())
    }
}

impl Handles<AskFriends> for Core {
    async fn handle(&self, _: AskFriends) -> Answered<AskFriends> {
        loading::history(self).await?;
        let (player, moment) = (self.player.get(), self.moment.get());
        let (today, mut groups, mut challenges) = (moment.today(), Vec::new(), Vec::new());
        for seat in player.seats(today) {
            if seat.group.is_some() {
                groups.push(views::ranking(&seat, Luck::of_day(today), &moment));
                continue;
            }
            let mut games = Vec::from_iter(seat.table.games());
            compact::sort_by_key(&mut games, |it| Reverse(it.0));
            let latest = games.into_iter().take(CHALLENGES_LISTED);
            challenges.extend(latest.map(|(_, luck)| views::ranking(&seat, luck, &moment)));
        }
        Ok(Friends { name: player.identity.in_links(today).1.name, groups, challenges })
    }
}

impl Handles<AskGroup> for Core {
    async fn handle(&self, AskGroup { group, days_back }: AskGroup) -> Answered<AskGroup> {
        let date = self.today().checked_sub_days(Days::new(days_back.into()));
        let date =
            date.filter(|&date| dobbar_games::is_storable(date)).ok_or(Cause::NotPossible)?;
        at_table(self, Some(&group), |seat, moment| views::group(seat, date, moment)).await
    }
}

impl Handles<StartGroup> for Core {
    async fn handle(&self, StartGroup { name, from }: StartGroup) -> Answered<StartGroup> {
        let (name, today) = (players::read_name(&name)?, self.today());
        let since = from.map(read_date).transpose()?.map_or(today, |day| day.min(today));
        let id = Id::from(self.moment.get().new_id());
        let news =
            GroupNews { id, name, day: today, days_told: DAYS_IN_A_LINK, members: Vec::new() };
        let me = self.player.get().identity.in_links(today).0;
        self.player.get().friends.join(&news, me, since, today).map_err(views::no_room)?;
        self.links.get().last_table = Some(Some(id));
        keep(self);
        let ranking =
            |seat: &Seat, moment: &Moment| views::ranking(seat, Luck::of_day(since), moment);
        at_table(self, Some(&views::key(id)), ranking).await
    }
}

impl Handles<FriendsAct> for Core {
    async fn handle(&self, act: FriendsAct) -> Answered<FriendsAct> {
        let last_week = sunday_of(self.today().checked_sub_days(Days::new(7)).unwrap_or_default());
        match act {
            FriendsAct::Name(Some(name)) => return self.handle(PlayerAct::Rename(name)).await,
            FriendsAct::Name(None) => self.player.get().friends.stay_unnamed(),
            FriendsAct::Leave(group) => self.player.get().friends.leave(read_key(&group)?),
            FriendsAct::Hide { group, member, hidden } => {
                self.player.get().friends.hide(read_key(&group)?, read_key(&member)?, hidden);
            }
            FriendsAct::Announced(group) => {
                self.player.get().friends.note_announced(read_key(&group)?, last_week);
            }
        }
        keep(self);
        Ok(())
    }
}
