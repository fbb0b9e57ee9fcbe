//! Reviews that have been made: a summary of each for the statistics, and the latest in full.
//! These are stored formats: see docs/formats.md. Any of it can be made again from the games.

use std::collections::BTreeMap;

use dobbar_coach::review::{self, Review};
use dobbar_games::SavedGame;
use serde::{Deserialize, Serialize};

use crate::{Effect, Storage, core::Core};

const INDEX: &str = "reviews/index.json";
const INDEX_VERSION: u32 = 2;
/// Full reviews take turns in this many files.
const KEPT_IN_FULL: usize = 60;

#[derive(Serialize, Deserialize)]
pub(super) struct Index {
    version: u32,
    /// How many full reviews have been written.
    written: usize,
    /// By the CRC-32 of the game's record: its summary, and the file that its full review went to.
    games: BTreeMap<u32, (Summary, usize)>,
}

#[derive(Serialize, Deserialize)]
struct Summary {
    accuracy: f32,
}

#[derive(Serialize, Deserialize)]
struct Full {
    version: u32,
    key: u32,
    review: Review,
}

fn read_index(file: Option<Vec<u8>>) -> Option<Index> {
    let file = file.unwrap_or_default();
    let json: serde_json::Value = serde_json::from_slice(&file).unwrap_or_default();
    let empty = Index { version: INDEX_VERSION, written: 0, games: BTreeMap::new() };
    let is_newer = json["version"].as_u64() > Some(INDEX_VERSION.into());
    let read = || serde_json::from_slice(&file).unwrap_or(empty);
    (!is_newer).then(|| Index { version: INDEX_VERSION, ..read() })
}

fn full_name(file: usize) -> String {
    format!("reviews/{file}.json")
}

async fn read_cache(core: &Core, name: String) -> Result<Option<Vec<u8>>, String> {
    core.store(|ticket| Storage::ReadCache(name, ticket)).await
}

fn write_cache(core: &Core, name: String, json: serde_json::Result<String>) {
    match json {
        Ok(json) => core.emit(Effect::Store(Storage::WriteCache(name, json))),
        Err(error) => log::error!("cannot write {name}: {error}"),
    }
}

/// An index that cannot be read, or is newer, stays unloaded and is never written over.
pub(crate) async fn load(core: &Core) {
    if core.coaching.kept.get().is_none() {
        let file = read_cache(core, INDEX.into()).await;
        let file = file.inspect_err(|why| log::warn!("cannot read the reviews: {why}")).ok();
        let mut index = core.coaching.kept.get();
        *index = index.take().or_else(|| read_index(file?));
    }
}

/// Call [`load`] first.
pub(crate) fn accuracy(core: &Core, game: &SavedGame) -> Option<f32> {
    Some(core.coaching.kept.get().as_ref()?.games.get(&game.record_crc())?.0.accuracy)
}

pub(super) async fn read(core: &Core, key: u32) -> Option<Review> {
    load(core).await;
    let file = core.coaching.kept.get().as_ref()?.games.get(&key)?.1;
    let json = read_cache(core, full_name(file)).await.ok()??;
    let full: Full = core.work(move || serde_json::from_slice(&json).ok()).await?;
    (full.version == review::VERSION && full.key == key).then_some(full.review)
}

pub(super) async fn keep(core: &Core, key: u32, review: Review) {
    let file = {
        let Some(index) = &mut *core.coaching.kept.get() else { return };
        let file = index.written % KEPT_IN_FULL;
        index.written = index.written.wrapping_add(1);
        index.games.insert(key, (Summary { accuracy: review.accuracy() }, file));
        write_cache(core, INDEX.into(), serde_json::to_string(index));
        file
    };
    let write = move || serde_json::to_string(&Full { version: review::VERSION, key, review });
    write_cache(core, full_name(file), core.work(write).await);
}
