//! No game joins an account unless it was played while signed in to it, or the player says that it
//! is theirs. Games that are not theirs stay, with a player of their own.

use std::collections::BTreeSet;

use dobbar_games::{Arrival, Entry, SavedGame};
use dobbar_player::{Player, backup::practice_entry};
use dobbar_protocol::{Cause, Event, GamesQuestion, RequestError};
use dobbar_sync::{Api, Compare, Fingerprint, Session};
use dobbar_views::summary;

use super::{
    call,
    session::{begin_session, cancel},
};
use crate::{core::Core, loading, players, requests::Alone};

/// The server has let the player in, and the device has not yet.
pub(super) struct Admitted {
    pub id: String,
    pub api: Api,
    pub session: Session,
    on_server: BTreeSet<Fingerprint>,
}

/// A player's games, as they stand to the account that is signing in.
pub(super) struct Claim {
    in_doubt: Vec<Arrival>,
    /// These stay with the player's own account, whatever the answer.
    others: Vec<Arrival>,
    case: Case,
}

#[derive(PartialEq)]
enum Case {
    /// The player has this account, and some games were played after signing out of it.
    Returning,
    /// The same, but it was another account that they signed out of.
    AfterAnother,
    /// All the player's games are in doubt, and were played in this other account or in none.
    Whole(Option<String>),
}

impl Admitted {
    pub async fn new(core: &Core, api: Api, session: Session) -> Result<Self, RequestError> {
        let (id, api) =
            (session.id.clone().ok_or(Cause::OldServer)?, api.signed_in(&session.token));
        // Nobody is asked about a game that the account has already. A failure only means more asking.
        let mut on_server = BTreeSet::new();
        for request in [api.compare(&Compare::of([])), api.compare_entries(&Compare::of([]))] {
            on_server.extend(call(core, request).await.into_iter().flat_map(|it| it.fingerprints));
        }
        Ok(Self { id, api, session, on_server })
    }

    fn has(&self, arrival: &Arrival) -> bool {
        let (game, is_open) = (arrival.game(), matches!(arrival, Arrival::Open(_)));
        let fingerprint = match (practice_entry(game, is_open), game.entry()) {
            (Some(entry), _) => Fingerprint::of_entry(&entry),
            (_, Entry::PractisedDay(date)) => Fingerprint::of(&SavedGame::day_marker(date), false),
            _ => Fingerprint::of(game, is_open),
        };
        self.on_server.contains(&fingerprint)
    }
}

impl Claim {
    pub fn of(player: &Player, admitted: &Admitted) -> Self {
        let [mut before, since] = match player.account.as_ref().map(|own| &own.signed_out) {
            Some(Some(bookmark)) => player.games.split_at(bookmark),
            Some(None) => [player.games.arrivals(), Vec::new()],
            None => [Vec::new(), player.games.arrivals()],
        };
        let (known, in_doubt): (Vec<_>, Vec<_>) =
            since.into_iter().partition(|it| admitted.has(it));
        let case = match &player.account {
            Some(own) if own.id == admitted.id => Case::Returning,
            Some(own) if in_doubt.is_empty() => {
                before.retain(|game| !admitted.has(game));
                return Self {
                    in_doubt: before,
                    others: known,
                    case: Case::Whole(Some(own.name.clone())),
                };
            }
            Some(_) if !before.is_empty() => Case::AfterAnother,
            _ => Case::Whole(None),
        };
        before.extend(known);
        Self { in_doubt, others: before, case }
    }

    pub fn question(&self, admitted: &Admitted) -> Option<GamesQuestion> {
        (!self.in_doubt.is_empty()).then(|| GamesQuestion {
            account: admitted.session.name.clone(),
            games: summary::of_many(self.in_doubt.iter().map(Arrival::game)),
            played_in: if let Case::Whole(account) = &self.case { account.clone() } else { None },
        })
    }
}

/// Signs the player in, or leaves a question for them.
pub(super) async fn begin(core: &Core, admitted: Admitted) -> Result<(), RequestError> {
    let alone = Alone::begin(core);
    cancel(core);
    // An account belongs to one player on a device.
    let (mut holder, current) = (None, core.profile.get().name);
    players::look_at_each(core, &mut |profile, player| {
        let has_it = player.account.as_ref().is_some_and(|own| own.id == admitted.id);
        if has_it && holder != Some(current) {
            holder = Some(profile);
        }
    })
    .await;
    players::switch(core, holder.unwrap_or(current), &alone).await?;
    loading::check_whole(core)?;
    loading::history(core).await?;
    if Claim::of(&core.player.get(), &admitted).in_doubt.is_empty() {
        return begin_session(core, admitted, &alone).await;
    }
    core.account.get().pending = Some(admitted);
    core.tell(Event::View);
    Ok(())
}

pub(super) async fn answer(core: &Core, are_mine: bool) -> Result<(), RequestError> {
    let admitted = core.account.get().pending.take().ok_or(Cause::NotPossible)?;
    let alone = Alone::begin(core);
    let Claim { in_doubt, others, case } = Claim::of(&core.player.get(), &admitted);
    match (case, are_mine) {
        (Case::Returning | Case::Whole(_), true) => {}
        (Case::AfterAnother | Case::Whole(_), false) => {
            let newcomer = Player::new(&mut core.moment.get());
            players::switch(core, players::add(core, newcomer, &alone).await?, &alone).await?;
        }
        (Case::Returning, false) | (Case::AfterAnother, true) => {
            // A history is only ever added to, so both parts are stored afresh.
            let holder = core.player.get().keeping(others, &mut core.moment.get());
            let visitor = Player::with_games(in_doubt, &mut core.moment.get());
            let holder = players::add(core, holder, &alone).await?;
            let visitor = players::add(core, visitor, &alone).await?;
            players::remove(core, if are_mine { visitor } else { holder }, &alone).await?;
        }
    }
    begin_session(core, admitted, &alone).await
}
