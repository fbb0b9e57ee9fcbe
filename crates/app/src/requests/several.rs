//! A text with several things in it: the list to choose from, and opening one.

use std::sync::Arc;

use dobbar_engine::{Broken, Found, Game, Record};
use dobbar_games::GameMeta;
use dobbar_player::backup::BackupReader;
use dobbar_protocol::{Answered, Cause, Handles, Offer, OpenOne, RequestError, Several};
use dobbar_views::{
    summary,
    to_view::{self, TileStyler},
};

use super::paste::{Pasted, challenges, open};
use crate::core::Core;

/// The list is made in one step, so it replays no more than this.
const MOST_MOVES_REPLAYED: usize = 500_000;

pub(super) struct Things {
    text: String,
    found: Vec<Result<Found, Broken>>,
    offers: Vec<Offer>,
}

/// The latest list, which stays while the player opens one thing after another.
#[derive(Default)]
pub(super) struct SeveralFound {
    lists_made: u32,
    latest: Option<Arc<Things>>,
}

fn offer_game(game: Game) -> Offer {
    let meta = GameMeta::pasted();
    Offer::Game(summary::of_game(meta, &game))
}

impl Things {
    pub fn new(text: &str, found: Vec<Result<Found, Broken>>) -> Self {
        let mut moves_left = MOST_MOVES_REPLAYED;
        let offer = |found: &Result<Found, Broken>| match found {
            Ok(Found::Record(record, _)) if record.moves.len() > moves_left => {
                Offer::Unchecked { rules: to_view::rules(record.rules), moves: record.moves.len() }
            }
            Ok(Found::Record(record, _)) => {
                moves_left -= record.moves.len();
                record.replay().map_or_else(|why| Offer::Broken(to_view::error(why)), offer_game)
            }
            Ok(Found::Imported(game)) => offer_game(Game::clone(game)),
            Ok(Found::Board(board)) => Offer::Board(TileStyler::sample(board.rules()).board(board)),
            Ok(Found::Puzzle(date)) => Offer::Puzzle(to_view::date(*date)),
            Ok(Found::Backup(_)) => Offer::Backup,
            Err(broken) => Offer::Broken(to_view::error(broken.why.clone())),
        };
        Self { offers: found.iter().map(offer).collect(), text: text.into(), found }
    }

    pub fn challenges(&self) -> Vec<(Record, Vec<u8>)> {
        challenges(&self.found)
    }

    fn one(&self, index: usize) -> Result<Pasted, RequestError> {
        match self.found.get(index).cloned().ok_or(Cause::NotPossible)? {
            Ok(Found::Backup(place)) => BackupReader::new(&self.text[place]).map(Pasted::Backups),
            Ok(found) => Ok(Pasted::One(found)),
            Err(broken) => Err(to_view::error(broken.why)),
        }
    }
}

impl SeveralFound {
    pub(super) fn keep(&mut self, things: Things) -> Several {
        self.lists_made += 1;
        let offers = self.latest.insert(things.into()).offers.clone();
        Several { list: self.lists_made, offers }
    }

    fn get(&self, list: u32) -> Option<Arc<Things>> {
        self.latest.clone().filter(|_| list == self.lists_made)
    }
}

impl Handles<OpenOne> for Core {
    async fn handle(&self, OpenOne { list, index, consent }: OpenOne) -> Answered<OpenOne> {
        let things = self.requests.several.get().get(list).ok_or(Cause::NotPossible)?;
        open(self, Box::new(move || things.one(index)), consent).await
    }
}
