//! The last step of a sync: practice games and progress, which travel as a backup's entries.

use std::collections::{BTreeMap, BTreeSet};

use dobbar_engine::compact;
use dobbar_games::{Arrival, GameId};
use dobbar_player::backup::{Backup, BackupReader, BackupWriter, practice_entry};
use dobbar_protocol::{Cause, Delay, Event, RequestError};
use dobbar_sync::{Api, Compare, EntryChanges, Fingerprint, MAX_BATCH_GAMES};

use super::round::BATCH_BYTES;
use crate::{account::call, core::Core, saving};

/// What is left of a request's limit for one entry, beside the fingerprints to remove.
const LONGEST_ENTRY: usize = 1_000_000;

pub(super) type Entries = BTreeMap<Fingerprint, String>;

pub(super) fn list(writer: BackupWriter) -> Entries {
    compact::collect(writer.for_account().map(|entry| (Fingerprint::of_entry(&entry), entry)))
}

/// With the fingerprints of the open games among them.
async fn own(core: &Core) -> (Entries, Vec<u64>) {
    let open = open_practice(core);
    let writer = BackupWriter::new(&core.player.get());
    (core.work(|| list(writer)).await, open.into_iter().map(|(_, it)| it.0).collect())
}

fn open_practice(core: &Core) -> Vec<(GameId, Fingerprint)> {
    let games = &core.player.get().games;
    let entries = games.games_under_way().filter_map(|open| {
        Some((open.meta().id, Fingerprint::of_entry(&practice_entry(&open.to_archive(), true)?)))
    });
    entries.collect()
}

/// Gives a reason for each entry that is left on one side only.
pub(super) async fn exchange(core: &Core, api: &Api) -> Result<Vec<Delay>, RequestError> {
    let (mut ours, mut open) = own(core).await;
    let on_server = compare(core, api, &ours).await?;
    let synced = core.player.get().account.as_ref().map(|it| it.synced.clone()).unwrap_or_default();
    // Earlier states of the games here must not come back, as if an undo had made two games.
    let theirs = on_server.iter().copied().filter(|it| !ours.contains_key(it));
    let (mut outdated, mut wanted): (Vec<_>, Vec<_>) =
        theirs.partition(|it| synced.contains(&it.0));

    let (mut delays, has_news) = (Vec::new(), !wanted.is_empty());
    while !wanted.is_empty() {
        let batch = Vec::from_iter(wanted.iter().take(MAX_BATCH_GAMES).copied());
        let fetched = call(core, api.fetch_entries(batch)).await?;
        wanted.drain(..fetched.answered.clamp(1, wanted.len()));
        let read =
            |entry: &String| Some((Fingerprint::of_entry(entry), BackupReader::read_one(entry)?));
        for read in core.work(move || Vec::from_iter(fetched.entries.iter().map(read))).await {
            match read {
                Some((fingerprint, entry)) => {
                    merge(core, &entry, |own| synced.contains(&own.0) && !on_server.contains(&own));
                    outdated.push(fingerprint);
                }
                None => delays.push(Delay::Unreadable),
            }
        }
        core.tell(Event::Games);
        saving::saved(core).await?;
    }
    if has_news {
        (ours, open) = own(core).await;
    }

    // Nothing is removed until what replaces it has been added.
    let refused = add(core, api, &ours, &on_server).await?;
    let too_long = ours.values().filter(|entry| entry.len() > LONGEST_ENTRY).count();
    outdated.retain(|it| refused == 0 && !ours.contains_key(it));
    for remove in outdated.chunks(MAX_BATCH_GAMES) {
        call(core, api.change_entries(&EntryChanges { add: Vec::new(), remove: remove.into() }))
            .await?;
    }
    if let Some(account) = core.player.get().account.as_mut().filter(|it| it.synced != open) {
        account.synced = open;
        saving::soon(core);
    }
    delays.extend(std::iter::repeat_n(Delay::TooLong, too_long + refused));
    Ok(delays)
}

/// `was_taken_up` says of an open game here that only another device has changed it.
fn merge(core: &Core, entry: &Backup, was_taken_up: impl Fn(Fingerprint) -> bool) {
    let is_practice = |arrival: &&Arrival| !arrival.game().meta.is_ranked();
    for arrival in entry.arrivals().filter(is_practice).cloned() {
        let mut open = open_practice(core).into_iter();
        let follows = open.any(|(id, own)| id == arrival.game().meta.id && was_taken_up(own));
        let (games, moment) = (&mut core.player.get().games, &mut core.moment.get());
        if follows { games.follow(arrival, moment) } else { _ = games.merge(arrival, moment) }
    }
    for (id, times) in &entry.times {
        core.player.get().games.add_times(*id, times, &core.moment.get());
    }
    entry.merge_progress(&mut core.player.get());
}

async fn compare(
    core: &Core,
    api: &Api,
    ours: &Entries,
) -> Result<BTreeSet<Fingerprint>, RequestError> {
    let differences = call(core, api.compare_entries(&Compare::of(ours.keys().copied()))).await?;
    Ok(differences.on_server(ours.keys().copied()))
}

pub(super) async fn add_missing(
    core: &Core,
    api: &Api,
    ours: &Entries,
) -> Result<(), RequestError> {
    add(core, api, ours, &compare(core, api, ours).await?).await.map(drop)
}

/// Gives the number that the server has no room for.
async fn add(
    core: &Core,
    api: &Api,
    ours: &Entries,
    on_server: &BTreeSet<Fingerprint>,
) -> Result<usize, RequestError> {
    let missing = ours.iter().filter(|(it, _)| !on_server.contains(it)).map(|(_, entry)| entry);
    let mut missing = Vec::from_iter(missing.filter(|entry| entry.len() <= LONGEST_ENTRY));
    let mut refused = 0;
    while !missing.is_empty() {
        let (mut changes, mut bytes) = (EntryChanges::default(), 0);
        while changes.add.len() < MAX_BATCH_GAMES
            && let Some(entry) = missing.pop_if(|it| bytes == 0 || bytes + it.len() <= BATCH_BYTES)
        {
            bytes += entry.len();
            changes.add.push(entry.clone());
        }
        match call(core, api.change_entries(&changes)).await {
            Err(error) if error.cause == Cause::TooLarge => refused += changes.add.len(),
            added => _ = added?,
        }
    }
    Ok(refused)
}
