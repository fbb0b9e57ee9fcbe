//! The core's storage effects in IndexedDB. A commit is one transaction, so the save and the
//! history cannot fall out of step. A profile that cannot be read is left alone, and play goes on
//! in memory.

use std::cell::RefCell;

use chrono::{DateTime, Utc};
use dobbar_app::{Commit, Committed, Input, Loaded, Profile, Storage, Unpacking};
use dobbar_games::History;
use dobbar_player::{Player, SaveError, StoredSave};
use dobbar_protocol::{SaveFault, SaveWarning};
use litemap::LiteMap;

use crate::{
    host::{self, outcome},
    wait_for_the_rest,
};

const ACCOUNT: &str = "account";

/// A profile that lasts only until the page closes.
struct InMemory {
    why: SaveWarning,
    save: Option<String>,
    history: Vec<u8>,
}

thread_local! {
    static IN_MEMORY: RefCell<LiteMap<Profile, InMemory>> = RefCell::default();
}

fn in_memory<T>(profile: Profile, with: impl FnOnce(&mut InMemory) -> T) -> Option<T> {
    IN_MEMORY.with_borrow_mut(|profiles| profiles.get_mut(&profile).map(with))
}

pub async fn carry_out(storage: Storage) -> Option<Input> {
    Some(match storage {
        Storage::ListProfiles(ticket) => {
            let keys = outcome(host::list_profiles())
                .await
                .map(|keys| keys.as_string().unwrap_or_default());
            ticket.done(keys.map(|keys| keys.split(' ').filter_map(Profile::parse).collect()))
        }
        Storage::RemoveProfile(profile, ticket) => {
            ticket.done(match IN_MEMORY.with_borrow_mut(|profiles| profiles.remove(&profile)) {
                Some(_) => Ok(()),
                None => outcome(host::remove_profile(&profile.to_string())).await.map(drop),
            })
        }
        Storage::Load { profile, with_history, now, ticket } => {
            let mut loaded =
                open_and_load(profile, with_history, now).await.unwrap_or_else(|why| {
                    let empty = InMemory { why, save: None, history: Vec::new() };
                    IN_MEMORY.with_borrow_mut(|profiles| profiles.insert(profile, empty));
                    Loaded::default()
                });
            loaded.warnings.extend(in_memory(profile, |it| it.why.clone()));
            ticket.done(loaded)
        }
        Storage::ReadHistory(profile, ticket) => ticket.done(read_history(profile).await),
        Storage::Commit(profile, games, ticket) => {
            let result = commit(profile, *games).await;
            ticket.done(Committed { is_archived: result.is_ok(), result })
        }
        Storage::ReadAccount(ticket) => ticket.done(read(ACCOUNT).await),
        Storage::ReadCache(name, ticket) => ticket.done(read(&name).await),
        Storage::WriteCache(name, text) => {
            let why = outcome(host::write(&name, Some(&text))).await.err()?;
            log::warn!("cannot store {name}: {why}");
            return None;
        }
        Storage::WriteAccount { json, must_replace } => {
            let json = String::from_utf8_lossy(&json);
            let why = outcome(host::write(ACCOUNT, Some(&json))).await.err()?;
            log::error!("cannot store the account: {why}");
            if must_replace && let Err(why) = outcome(host::write(ACCOUNT, None)).await {
                log::error!("cannot remove the account: {why}");
            }
            return None;
        }
    })
}

async fn read(key: &str) -> Result<Option<Vec<u8>>, String> {
    outcome(host::read(key)).await.map(|text| text.as_string().map(String::into_bytes))
}

async fn open_and_load(
    profile: Profile,
    with_history: bool,
    now: DateTime<Utc>,
) -> Result<Loaded, SaveWarning> {
    if in_memory(profile, |_| ()).is_none() {
        outcome(host::connect()).await.map_err(|why| SaveFault::NotKept.with(why))?;
    }
    load(profile, with_history, now).await.map_err(|why| SaveFault::CannotReadOrKeep.with(why))
}

async fn load(profile: Profile, with_history: bool, now: DateTime<Utc>) -> Result<Loaded, String> {
    let json = match in_memory(profile, |it| it.save.clone()) {
        Some(json) => json,
        None => outcome(host::read_save(&profile.to_string())).await?.as_string(),
    };
    let mut loaded = Loaded::default();
    let read = match &json {
        Some(json) => Some((wait_for_the_rest().await.read_save)(json)),
        None => None,
    };
    match read {
        None => {}
        Some(Ok(player)) => loaded.player = Some(player),
        Some(Err(SaveError::Newer)) => return Err("The save is from a newer version.".into()),
        Some(Err(SaveError::Damaged)) => {
            let name = format!("{profile}/damaged-{}", now.timestamp_millis());
            outcome(host::write(&name, json.as_deref())).await?;
            loaded.warnings.push(SaveFault::NoUsableSave.with(""));
        }
    }
    if with_history || loaded.player.is_none() {
        loaded.history = Some(read_history(profile).await?());
    }
    Ok(loaded)
}

pub fn read_save(json: &str) -> Result<Player, SaveError> {
    let entries = serde_json::from_slice(json.as_bytes()).map_err(|_| SaveError::Damaged)?;
    Player::from_save(StoredSave::from_entries(entries)?).ok_or(SaveError::Damaged)
}

async fn read_history(profile: Profile) -> Result<Unpacking, String> {
    let entries = match in_memory(profile, |it| it.history.clone()) {
        Some(entries) => entries,
        None => host::bytes(outcome(host::read_history(&profile.to_string())).await?)
            .unwrap_or_default(),
    };
    if entries.is_empty() {
        return Ok(Box::new(History::default));
    }
    let read = wait_for_the_rest().await.read_history;
    Ok(Box::new(move || read(&entries)))
}

async fn commit(profile: Profile, Commit { save, closed_games, .. }: Commit) -> Result<(), String> {
    let json =
        StoredSave::in_step(save).to_entries().and_then(|entries| serde_json::to_string(&entries));
    let json = json.map_err(|error| error.to_string())?;
    let entries = History::entries(&closed_games).map_err(|error| error.to_string())?;
    let keep = |it: &mut InMemory| {
        it.save = Some(json.clone());
        it.history.extend(&entries);
    };
    match in_memory(profile, keep) {
        Some(()) => Ok(()),
        None => outcome(host::commit(&profile.to_string(), &json, entries)).await.map(drop),
    }
}
