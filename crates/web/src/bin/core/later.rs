//! The parts of the core that a first game does not need. Whatever only these functions lead to is
//! in files of its own.

use std::pin::Pin;

use dobbar_app::{App, Asked, Effect, Input};
use dobbar_games::History;
use dobbar_player::{Player, SaveError};
use dobbar_protocol::RequestError;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

#[wasm_split(core_links, fallible)]
pub fn read_link(command: &str, json: &str) -> Result<Option<Asked>, SplitLoaderError> {
    Ok(Asked::read_to_follow(command, json))
}

type CarryingOut = Pin<Box<dyn Future<Output = Option<Input>>>>;

pub struct Rest {
    pub read_request: fn(&str, &str) -> Result<Asked, RequestError>,
    pub read_save: fn(&str) -> Result<Player, SaveError>,
    pub read_history: fn(&[u8]) -> History,
    pub carry_out: fn(Effect) -> CarryingOut,
    pub add_sync: fn(&mut App) -> Vec<Effect>,
}

#[wasm_split(core_rest, fallible)]
pub fn rest() -> Result<Rest, SplitLoaderError> {
    Ok(Rest {
        read_request: Asked::read,
        read_save: crate::storage::read_save,
        read_history: History::read,
        carry_out: |effect| Box::pin(crate::outside::carry_out(effect)),
        add_sync: App::add_sync,
    })
}
