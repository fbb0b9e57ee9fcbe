//! The people who share the device. One at a time is on the board, and the others are in storage.

mod turns;

use dobbar_friends::name;
use dobbar_player::Player;
use dobbar_protocol::{
    Answered, AskOwnGames, AskPlayers, Cause, Event, Handles, PlayerAct, PlayerCard, PlayerKey,
    PlayerName, RequestError,
};
use dobbar_views::summary;
pub(crate) use turns::{add, remove, switch};

use crate::{Profile, core::Core, loading, requests::Alone, saving};

/// None on a device with one player.
pub(crate) fn turn_of(core: &Core, player: &Player) -> Option<PlayerName> {
    let is_shared = core.profiles.get().len() > 1;
    let current = core.profile.get().name;
    is_shared.then(|| name_of(core, current, player))
}

fn name_of(core: &Core, profile: Profile, player: &Player) -> PlayerName {
    let (profiles, name) = (core.profiles.get(), player.identity.name.clone());
    let before = || profiles.iter().take_while(|&&other| other != profile);
    let is_namesake = core.names.get().iter().any(|(other, theirs)| {
        before().any(|it| it == other) && name.as_ref().is_some_and(|it| is_same_name(it, theirs))
    });
    PlayerName { name, number: before().count() + 1, is_namesake }
}

/// For [`turn_of`], which cannot wait for storage.
pub(crate) async fn note_names(core: &Core) {
    look_at_each(core, &mut |_, _| {}).await;
}

/// Shows `look` each player in turn, without their history, and notes their names.
pub(crate) async fn look_at_each(core: &Core, look: &mut (dyn FnMut(Profile, &Player) + Send)) {
    let (profiles, current) = (core.profiles.get().clone(), core.profile.get().name);
    let mut look = |profile, player: &Player| {
        core.names.get().retain(|(other, _)| *other != profile);
        core.names.get().extend(player.identity.name.clone().map(|name| (profile, name)));
        look(profile, player);
    };
    for profile in profiles {
        if profile == current {
            look(profile, &core.player.get());
        } else {
            let loaded = loading::load(core, profile, false).await;
            let player = loaded.into_player(&mut core.moment.get());
            look(profile, &player);
        }
    }
}

pub(crate) fn profile_of(core: &Core, PlayerKey(key): &PlayerKey) -> Result<Profile, RequestError> {
    let profile = Profile::parse(key).filter(|profile| core.profiles.get().contains(profile));
    profile.ok_or(Cause::NotPossible.into())
}

impl Handles<AskPlayers> for Core {
    async fn handle(&self, _: AskPlayers) -> Answered<AskPlayers> {
        let (mut cards, current, today) = (Vec::new(), self.profile.get().name, self.today());
        look_at_each(self, &mut |profile, player| {
            cards.push(PlayerCard {
                key: PlayerKey(profile.to_string()),
                name: name_of(self, profile, player),
                is_current: profile == current,
                streak: player.games.days_played().streak(today),
                today: summary::todays_try(&player.games, today),
            });
        })
        .await;
        Ok(cards)
    }
}

impl Handles<AskOwnGames> for Core {
    async fn handle(&self, _: AskOwnGames) -> Answered<AskOwnGames> {
        loading::check_whole(self)?;
        loading::history(self).await?;
        let arrivals = self.player.get().games.arrivals();
        Ok(summary::of_many(arrivals.iter().map(|arrival| arrival.game())))
    }
}

impl Handles<PlayerAct> for Core {
    async fn handle(&self, act: PlayerAct) -> Answered<PlayerAct> {
        let current = self.profile.get().name;
        match act {
            PlayerAct::Switch(key) => {
                let profile = profile_of(self, &key)?;
                switch(self, profile, &Alone::begin(self)).await
            }
            PlayerAct::Rename(typed) => {
                let name = check_name(self, &typed, Some(current)).await?;
                rename(self, name);
                saving::saved(self).await
            }
            PlayerAct::Add { name, own } => {
                let name = check_name(self, &name, None).await?;
                if let Some(own) = own {
                    let own = check_name(self, &own, Some(current)).await?;
                    if is_same_name(&own, &name) {
                        return Err(Cause::PlayerNameInUse.with(name));
                    }
                    rename(self, own);
                }
                let mut player = Player::new(&mut self.moment.get());
                player.identity.rename(name);
                let alone = Alone::begin(self);
                switch(self, add(self, player, &alone).await?, &alone).await
            }
            PlayerAct::Remove(key) if profile_of(self, &key)? == current => {
                // Nobody can be told what would go from a file that cannot be read.
                loading::check_whole(self)?;
                let next = self.profiles.get().iter().copied().find(|&other| other != current);
                remove(self, next.ok_or(Cause::NotPossible)?, &Alone::begin(self)).await
            }
            PlayerAct::Remove(_) => Err(Cause::NotPossible.into()),
        }
    }
}

fn rename(core: &Core, name: String) {
    core.player.get().identity.rename(name);
    core.keep_changes();
    core.tell(Event::Games);
}

fn is_same_name(one: &str, other: &str) -> bool {
    one.eq_ignore_ascii_case(other)
}

pub(crate) fn read_name(typed: &str) -> Result<String, RequestError> {
    name::tidy(typed).ok_or(Cause::BadPlayerName.with(name::LONGEST))
}

/// Two players with one name could not tell whose turn it is.
async fn check_name(core: &Core, typed: &str, of: Option<Profile>) -> Result<String, RequestError> {
    let name = read_name(typed)?;
    let mut is_in_use = false;
    look_at_each(core, &mut |profile, player| {
        let theirs = player.identity.name.as_deref().filter(|_| Some(profile) != of);
        is_in_use |= theirs.is_some_and(|theirs| is_same_name(theirs, &name));
    })
    .await;
    if is_in_use { Err(Cause::PlayerNameInUse.with(name)) } else { Ok(name) }
}
