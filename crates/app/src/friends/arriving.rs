//! Taking in friends' links, one or a whole chat of them, and deciding where they lead.

use std::mem::take;

use dobbar_engine::{Error, Record};
use dobbar_friends::{Challenge, GroupNews, Id, Luck};
use dobbar_games::{Consent, Kind, Replaying};
use dobbar_protocol::{
    AnswerInvitation, Answered, Arrived, Cause, Handles, Lead, Opened, RequestError,
};
use dobbar_views::{friends as views, to_view};

use super::keep;
use crate::{core::Core, loading, requests::replay};

#[derive(Default)]
pub(crate) struct Links {
    /// The group of the last link, or Some(None) if that was a plain challenge.
    pub(super) last_table: Option<Option<Id>>,
    /// Kept while the player is asked about joining a group.
    waiting: Batch,
}

#[derive(Default)]
struct Batch {
    /// From groups that the player is not in.
    invitations: Vec<Challenge>,
    /// Of those that have been taken in: the newest, and whether it was the player's own.
    newest: Option<(Challenge, bool)>,
    taken: usize,
    refusals: Vec<RequestError>,
}

/// Each link is a game and its note. `broken` are those in the same text that were not whole.
pub(crate) async fn arrive(
    core: &Core,
    links: Vec<(Record, Vec<u8>)>,
    broken: Vec<RequestError>,
    consent: Consent,
) -> Result<Opened, RequestError> {
    // A history that cannot be read is no reason to refuse a challenge.
    let _ = loading::history(core).await;
    let mut batch = Batch { refusals: broken, ..Batch::default() };
    for link in read(core, links).await {
        match link.and_then(|link| check_date(core, link)) {
            Ok(link) if is_invitation(core, &link) => batch.invitations.push(link),
            Ok(link) => batch.take(core, link),
            Err(why) => batch.refusals.push(why),
        }
    }
    go_on(core, batch, consent)
}

/// For links among other things, which are listed too. An invitation waits to be picked from the list.
pub(crate) async fn take_quietly(core: &Core, links: Vec<(Record, Vec<u8>)>) {
    if links.is_empty() {
        return;
    }
    let _ = loading::history(core).await;
    let links = read(core, links).await.into_iter().flatten().flat_map(|it| check_date(core, it));
    for link in links.filter(|link| !is_invitation(core, link)) {
        Batch::default().take(core, link);
    }
    core.player.get().friends.forget_old_moves();
    keep(core);
}

/// Short games are replayed several at a time, and a long one in steps.
async fn read(
    core: &Core,
    mut links: Vec<(Record, Vec<u8>)>,
) -> Vec<Result<Challenge, RequestError>> {
    let mut read = Vec::new();
    links.reverse();
    while !links.is_empty() {
        let (mut short, mut moves) = (Vec::new(), 0);
        while let Some(link) =
            links.pop_if(|it| moves + it.0.moves.len() < Replaying::MOVES_PER_STEP)
        {
            moves += link.0.moves.len() + link.1.len();
            short.push(link);
        }
        if let Some((record, note)) = links.pop_if(|_| short.is_empty()) {
            let meta = core.moment.get().new_meta(Kind::Practice);
            let game = replay(core, Replaying::new(meta, record)).await;
            read.push(game.and_then(|it| Challenge::read(&it.game, &note).map_err(to_view::error)));
            continue;
        }
        let read_one = |(record, note): (Record, Vec<u8>)| -> Result<_, Error> {
            Challenge::read(&record.replay()?, &note)
        };
        let some = core.work(move || Vec::from_iter(short.into_iter().map(read_one))).await;
        read.extend(some.into_iter().map(|link| link.map_err(to_view::error)));
    }
    read
}

fn check_date(core: &Core, link: Challenge) -> Result<Challenge, RequestError> {
    let is_future = link.luck.deal.date().is_some_and(|date| date > core.today());
    if is_future { Err(Cause::FutureDate.into()) } else { Ok(link) }
}

fn is_invitation(core: &Core, link: &Challenge) -> bool {
    link.group.as_ref().is_some_and(|news| core.player.get().friends.group(news.id).is_none())
}

fn day_of(link: &Challenge) -> Option<chrono::NaiveDate> {
    link.group.as_ref().map(|news| news.day).or(link.luck.day())
}

impl Batch {
    fn take(&mut self, core: &Core, mut link: Challenge) {
        let (player, today) = (&mut *core.player.get(), core.today());
        link.group.take_if(|news| player.friends.group(news.id).is_none());
        let is_own = player.has_sent(&link, today);
        let is_wanted = !is_own || link.group.is_some();
        if is_wanted && let Err(why) = player.friends.take(&link, today) {
            return self.refusals.push(views::no_room(why));
        }
        self.taken += 1;
        if self.newest.as_ref().is_none_or(|(newest, _)| day_of(&link) >= day_of(newest)) {
            self.newest = Some((link, is_own));
        }
    }

    /// The newest link of the first group that waits for an answer.
    fn invitation(&self) -> Option<(&Challenge, &GroupNews)> {
        let all = || self.invitations.iter().filter_map(|it| Some((it, it.group.as_ref()?)));
        let first = all().next()?.1.id;
        all().filter(|it| it.1.id == first).max_by_key(|it| (it.1.day, it.1.members.len()))
    }
}

fn go_on(core: &Core, mut batch: Batch, consent: Consent) -> Result<Opened, RequestError> {
    core.player.get().friends.forget_old_moves();
    keep(core);
    let today = core.today();
    let own = core.player.get().identity.in_links(today).0;
    if let Some(invitation) =
        batch.invitation().map(|(_, news)| views::invitation(news, own, today))
    {
        core.links.get().waiting = batch;
        return Ok(Opened::Invitation(invitation));
    }
    let left_out = batch.refusals.first().cloned().map(|why| (batch.refusals.len(), why));
    let Some((link, is_own)) = batch.newest.take() else {
        return Err(left_out.map_or(Cause::NoRecord.into(), |(_, why)| why));
    };
    let group = link.group.as_ref().map(|news| news.id);
    core.links.get().last_table = Some(group);
    let is_chat = batch.taken > 1;
    let old_day = day_of(&link).filter(|&day| day < today && !is_chat);
    let lead = match group {
        Some(id) if is_chat => Lead::Group(views::key(id)),
        None if is_chat => Lead::Friends,
        Some(id) => lead_from_group(core, id)?,
        None => lead_from_challenge(core, link.luck, consent)?,
    };
    let (is_own, old_day) = (is_own && !is_chat, old_day.map(to_view::date));
    Ok(Opened::Arrived(Arrived { lead, is_own, old_day, links_taken: batch.taken, left_out }))
}

/// To today's game, however old the link is. Afterwards, to the table.
fn lead_from_group(core: &Core, group: Id) -> Result<Lead, RequestError> {
    let (today, luck) = (core.today(), Luck::of_day(core.today()));
    let has_to_play = {
        let player = core.player.get();
        let has_result =
            player.seat(Some(group), today).is_some_and(|it| it.score(luck, it.me).is_some());
        !has_result && player.games.slot_at_stake(luck.deal, &core.moment.get()).is_some()
    };
    if !has_to_play {
        return Ok(Lead::Group(views::key(group)));
    }
    core.change_games(|games, now| {
        games.take_challenge(luck.record(None), Consent::default(), now)
    })?;
    Ok(Lead::Board)
}

/// To the game if it is still to play. An earlier day's leads to its ranking, which offers today's.
fn lead_from_challenge(core: &Core, luck: Luck, consent: Consent) -> Result<Lead, RequestError> {
    let today = core.today();
    let (is_done, has_table) = {
        let player = core.player.get();
        let is_done = !player.games.has_to_play(luck.rules, luck.deal, &core.moment.get())
            && player.games.result_with(luck.rules, luck.deal, today).is_some();
        (is_done, player.seat(None, today).is_some_and(|it| views::has_table(&it, Some(luck))))
    };
    let is_old = luck.day().is_some_and(|day| day < today);
    if has_table && (is_done || is_old) {
        return Ok(Lead::Ranking(views::luck(luck)));
    }
    // The player's own link, or one with no game, has nothing to compare.
    let luck = if is_old { Luck::of_day(today) } else { luck };
    if !is_done || luck.day().is_some() {
        core.change_games(|games, now| games.take_challenge(luck.record(None), consent, now))?;
    }
    Ok(Lead::Board)
}

impl Handles<AnswerInvitation> for Core {
    async fn handle(&self, answer: AnswerInvitation) -> Answered<AnswerInvitation> {
        let (group, claimed) = {
            let links = self.links.get();
            let (link, news) = links.waiting.invitation().ok_or(Cause::NotPossible)?;
            let claimed = match &answer {
                AnswerInvitation::JoinAs(key) => Some(views::read_key(key)?),
                _ => None,
            };
            if answer != AnswerInvitation::Decline {
                join(self, link, news, claimed)?;
            }
            (news.id, claimed)
        };
        let mut batch = take(&mut self.links.get().waiting);
        let is_of_group = |link: &mut Challenge| link.group.iter().any(|news| news.id == group);
        for link in Vec::from_iter(batch.invitations.extract_if(.., is_of_group)) {
            batch.take(self, link);
        }
        let today = Luck::of_day(self.today());
        let told = claimed.and_then(|me| {
            self.player.get().friends.group(group)?.table.score(today, me).map(drop)
        });
        // A web view that forgets everything must not give a second try.
        if told.is_some() {
            self.change_games(|games, moment| games.spend_unbegun_try(moment))?;
        }
        go_on(self, batch, Consent::default())
    }
}

/// As the member that the player says they are, or else under their own id.
fn join(
    core: &Core,
    link: &Challenge,
    news: &GroupNews,
    claimed: Option<Id>,
) -> Result<(), RequestError> {
    let (player, today) = (&mut *core.player.get(), core.today());
    let me = claimed.unwrap_or(player.identity.in_links(today).0);
    let since = link.luck.day().unwrap_or(today);
    player.friends.join(news, me, since, today).map_err(views::no_room)?;
    let member = news.members.iter().find(|it| Some(it.id) == claimed);
    match member.filter(|_| player.identity.renamings == 0).map(|it| it.member.name.clone()) {
        Some(Some(name)) => player.identity.rename(name),
        Some(None) => player.friends.stay_unnamed(),
        None => {}
    }
    Ok(())
}
