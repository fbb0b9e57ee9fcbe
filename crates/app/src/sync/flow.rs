//! A sync, from the top. Any request may be lost or repeated without harm.

use std::{collections::VecDeque, mem::take, time::Duration};

use dobbar_engine::compact;
use dobbar_games::{Arrival, Replaying};
use dobbar_player::backup::BackupWriter;
use dobbar_protocol::{Cause, Delay, Event, RequestError};
use dobbar_sync::{Api, Compare, Differences, Fingerprint, SyncedGame};
use futures_lite::future::or;

use super::{
    Syncing, entries,
    inventory::{Inventory, inventory},
    round::{Round, delay},
};
use crate::{account, core::Core, loading, saving, shared::Shared};

/// The first view comes before the history is read.
const AFTER_LAUNCH: Duration = Duration::from_millis(500);
/// Moves are sent once a whole one of these passes without another.
const PAUSE: Duration = Duration::from_millis(1500);
const FIRST_RETRY: Duration = Duration::from_secs(2);
const LONGEST_RETRY: Duration = Duration::from_secs(2 * 60);
const POLL: Duration = Duration::from_secs(15 * 60);
/// Two devices that both keep playing must not keep a round going for ever.
const MOST_COMPARISONS: usize = 8;

pub(super) async fn keep_in_sync(core: Core) {
    let (mut wait, mut retry) = (AFTER_LAUNCH, FIRST_RETRY);
    loop {
        wait_for_a_reason(&core, wait).await;
        let is_settled = run_round(&core).await;
        let cause = note_ending(&core, is_settled.as_ref().err());
        if cause == Some(Cause::SignedOut) {
            return account::note_ended(&core);
        }
        (wait, retry) = match is_settled == Ok(true) {
            true => (POLL, FIRST_RETRY),
            false => (retry, LONGEST_RETRY.min(2 * retry)),
        };
    }
}

async fn wait_for_a_reason(core: &Core, at_most: Duration) {
    let pause_in_play = async {
        let is_backing_off = |it: &RequestError| it.cause == Cause::SlowDown;
        core.sync.until(|it| it.has_just_moved && !it.failure.iter().any(is_backing_off)).await;
        while take(&mut core.sync.get().has_just_moved) {
            core.sleep(PAUSE).await;
        }
    };
    or(core.sync.until(|sync| sync.is_due), or(pause_in_play, core.sleep(at_most))).await;
    let mut sync = core.sync.get();
    (sync.is_due, sync.has_unsent_moves, sync.has_just_moved) = (false, false, false);
    sync.progress = Some((0, 0));
}

/// False if some game is left that may get through another time.
async fn run_round(core: &Core) -> Result<bool, RequestError> {
    loading::check_whole(core)?;
    loading::history(core).await?;
    let api = core.account.get().api()?;
    let mut round = Round::new(inventory(&core.player.get().games), &mut core.sync.get().ledger);
    // What the server is known to lack goes without waiting for a comparison.
    send(core, &api, &mut round, &core.sync).await?;
    for _ in 0..MOST_COMPARISONS {
        account::note_comparison(core, &compare(core, &api, &mut round, &core.sync).await?);
        if !send(core, &api, &mut round, &core.sync).await?
            && !fetch(core, &api, &mut round).await?
        {
            break;
        }
    }
    let entry_delays = entries::exchange(core, &api).await?;
    core.sync.get().entry_delays = entry_delays;
    let is_passing = |delay| matches!(delay, Delay::NotSent | Delay::FutureDay);
    Ok(!core.sync.get().ledger.delays(&round.ours).any(is_passing))
}

async fn compare(
    core: &Core,
    api: &Api,
    round: &mut Round,
    sync: &Shared<Syncing>,
) -> Result<Differences, RequestError> {
    let differences =
        account::call(core, api.compare(&Compare::of(round.ours.keys().copied()))).await?;
    let ledger = &mut sync.get().ledger;
    ledger.note_comparison(&round.ours, &differences);
    round.plan(ledger);
    Ok(differences)
}

/// False if the server lacked nothing.
async fn send(
    core: &Core,
    api: &Api,
    round: &mut Round,
    sync: &Shared<Syncing>,
) -> Result<bool, RequestError> {
    let mut has_sent = false;
    while let Some(games) = { round.next_to_send(&mut sync.get().ledger) } {
        show_progress(core, round, sync);
        let count = games.len();
        let delays = match account::call(core, api.send(games)).await {
            Ok(it) => it.refusals.iter().map(|it| Some(delay(it.as_ref()?.error))).collect(),
            // A proxy would not pass the one long game that the batch held.
            Err(error) if error.cause == Cause::TooLarge && count == 1 => {
                vec![Some(Delay::TooLong)]
            }
            Err(error) if error.cause == Cause::TooLarge => Vec::new(),
            Err(error) => return Err(error),
        };
        if delays.len() != count {
            return Err(Cause::ServerFailed.into());
        }
        round.note_sent(delays, &mut sync.get().ledger);
        has_sent = true;
    }
    Ok(has_sent)
}

/// False if this device lacked nothing.
async fn fetch(core: &Core, api: &Api, round: &mut Round) -> Result<bool, RequestError> {
    let mut has_fetched = false;
    while let Some(wanted) = round.next_to_fetch() {
        show_progress(core, round, &core.sync);
        let asked = wanted.len();
        let fetched = account::call(core, api.fetch(wanted)).await?;
        let arrivals = verify(core, fetched.games.into()).await;
        let merged = merge(core, arrivals);
        saving::saved(core).await?;
        round.note_fetched(fetched.answered.clamp(1, asked), &merged, &mut core.sync.get().ledger);
        has_fetched = true;
    }
    if has_fetched {
        round.ours = inventory(&core.player.get().games);
    }
    Ok(has_fetched)
}

/// The server's games are replayed here too, so no score is taken on trust.
async fn verify(core: &Core, mut games: VecDeque<SyncedGame>) -> Vec<Arrival> {
    let mut arrivals = Vec::new();
    while !games.is_empty() {
        let (mut step, mut moves) = (Vec::new(), 0);
        while let Some(game) = games.pop_front_if(|_| moves < Replaying::MOVES_PER_STEP) {
            moves += game.record.len();
            step.push(game);
        }
        let verify = |game: &SyncedGame| {
            let log = |why: &str| log::warn!("game {:?} from the server: {why}", game.id);
            game.verify().inspect_err(|why| log(&why.message)).ok()
        };
        arrivals.extend(core.work(move || Vec::from_iter(step.iter().filter_map(verify))).await);
    }
    arrivals
}

fn merge(core: &Core, mut arrivals: Vec<Arrival>) -> Vec<Fingerprint> {
    let fingerprint = |it: &Arrival| Fingerprint::of(it.game(), matches!(it, Arrival::Open(_)));
    let merged = arrivals.iter().map(fingerprint).collect();
    compact::sort_by_key(&mut arrivals, Arrival::order);
    for arrival in arrivals {
        core.player.get().games.merge(arrival, &mut core.moment.get());
    }
    core.tell(Event::Games);
    merged
}

fn show_progress(core: &Core, round: &Round, sync: &Shared<Syncing>) {
    sync.get().progress = Some(round.progress());
    if round.progress().1 > 1 {
        core.tell(Event::Account);
    }
}

fn note_ending(core: &Core, failure: Option<&RequestError>) -> Option<Cause> {
    let mut sync = core.sync.get();
    (sync.progress, sync.failure) = (None, failure.cloned());
    core.tell(Event::Account);
    failure.map(|error| error.cause)
}

/// Only sends, since there is nobody on the board to merge with.
pub(super) async fn send_for_absent_player(
    core: Core,
    api: Api,
    games: Inventory,
    entries: BackupWriter,
) {
    let (core, api, sync) = (&core, &api, &Shared::default());
    let entries = core.work(|| entries::list(entries)).await;
    let mut retry = FIRST_RETRY;
    loop {
        let sent = async {
            let mut round = Round::new(games.clone(), &mut Default::default());
            compare(core, api, &mut round, sync).await?;
            send(core, api, &mut round, sync).await?;
            entries::add_missing(core, api, &entries).await
        };
        match sent.await {
            Err(error) if error.cause != Cause::SignedOut => core.sleep(retry).await,
            _ => return,
        }
        retry = LONGEST_RETRY.min(2 * retry);
    }
}
