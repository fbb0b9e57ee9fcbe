//! Reviews that have been made: a summary of each for the statistics, and the latest in full.
//! These are stored formats: see docs/formats.md. Any of it can be made again from the games.

use std::collections::BTreeMap;

use dobbar_coach::review::{self, Review};
use dobbar_player::{SavedGame, statistics::ReviewSummary};
use serde::{Deserialize, Serialize};

use super::view;
use crate::{App, Effect, Storage, Ticket};

const INDEX: &str = "reviews/index.json";
const INDEX_VERSION: u32 = 1;
/// Full reviews take turns in this many files.
const KEPT_IN_FULL: usize = 60;

#[derive(Serialize, Deserialize)]
struct Index {
    version: u32,
    /// How many full reviews have been written.
    written: usize,
    /// By the CRC-32 of the game's record: its summary, and the file that its full review went to.
    games: BTreeMap<u32, (ReviewSummary, usize)>,
}

#[derive(Serialize, Deserialize)]
struct Full {
    version: u32,
    key: u32,
    review: Review,
}

/// None until it has been read. One that cannot be read, or is newer, is never written over.
#[derive(Default)]
pub(crate) struct KeptReviews(Option<Index>);

impl KeptReviews {
    pub fn summary(&self, game: &SavedGame) -> Option<ReviewSummary> {
        self.0.as_ref()?.games.get(&game.record_crc()).map(|(summary, _)| summary.clone())
    }
}

fn read_index(file: Option<Vec<u8>>) -> Option<Index> {
    let file = file.unwrap_or_default();
    let json: serde_json::Value = serde_json::from_slice(&file).unwrap_or_default();
    let empty = Index { version: INDEX_VERSION, written: 0, games: BTreeMap::new() };
    let is_newer = json["version"].as_u64() > Some(INDEX_VERSION.into());
    (!is_newer).then(|| serde_json::from_slice(&file).unwrap_or(empty))
}

fn full_name(file: usize) -> String {
    format!("reviews/{file}.json")
}

impl App {
    /// Never calls `then` before it returns, since a review's step that runs inside another is skipped.
    pub(crate) fn with_kept_reviews(&mut self, then: Ticket<()>) {
        if self.coaching.kept.0.is_some() {
            return self.work(|| (), then);
        }
        let ticket = Ticket::new(|app, file: Result<_, String>| {
            let read = file.inspect_err(|why| log::warn!("cannot read the reviews: {why}")).ok();
            let index = &mut app.coaching.kept.0;
            *index = index.take().or_else(|| read_index(read?));
            then.call(app, ());
        });
        self.emit(Effect::Store(Storage::ReadCache(INDEX.into(), ticket)));
    }

    pub(super) fn read_kept_review(&mut self, key: u32, then: Ticket<Option<Review>>) {
        self.with_kept_reviews(Ticket::new(move |app, ()| {
            let index = app.coaching.kept.0.as_ref();
            let Some(&(_, file)) = index.and_then(|index| index.games.get(&key)) else {
                return then.call(app, None);
            };
            let ticket = Ticket::new(move |app, file: Result<Option<Vec<u8>>, String>| {
                let read = move || {
                    let full: Full = serde_json::from_slice(&file.ok()??).ok()?;
                    (full.version == review::VERSION && full.key == key).then_some(full.review)
                };
                app.work(read, then);
            });
            app.emit(Effect::Store(Storage::ReadCache(full_name(file), ticket)));
        }));
    }

    pub(super) fn keep_review(&mut self, key: u32, review: Review) {
        let Some(index) = &mut self.coaching.kept.0 else { return };
        let file = index.written % KEPT_IN_FULL;
        index.written = index.written.wrapping_add(1);
        index.games.insert(key, (view::summary(&review), file));
        let index = serde_json::to_string(index);
        self.write_cache(INDEX.into(), index);
        let write = move || serde_json::to_string(&Full { version: review::VERSION, key, review });
        self.work(write, Ticket::new(move |app, json| app.write_cache(full_name(file), json)));
    }

    fn write_cache(&mut self, name: String, json: serde_json::Result<String>) {
        match json {
            Ok(json) => self.emit(Effect::Store(Storage::WriteCache(name, json))),
            Err(error) => log::error!("cannot write {name}: {error}"),
        }
    }
}
