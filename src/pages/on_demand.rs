//! The way from the game to the pages. Their code is most of the interface, so it is in a file of
//! its own that is loaded for the first page. Whatever the game calls directly is loaded at launch.

use std::cell::Cell;

use dobbar_protocol::{PageName, PuzzleAct, Replay, Rules, Several};
use leptos::task::spawn_local;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use super::{demonstration, named, replay, review, several, train, versus};
use crate::{language::say, state::toast};

/// The functions that open pages.
#[derive(Clone, Copy)]
pub(super) struct Pages {
    named: fn(PageName),
    replay: fn(Replay),
    review: fn(Replay),
    pub versus: fn([Replay; 2]),
    pub several: fn(Several),
    pub analysis: fn(Vec<u64>),
    pub puzzle: fn(PuzzleAct),
    pub demonstration: fn(Rules),
}

#[wasm_split(pages, fallible)]
fn load() -> Result<Pages, SplitLoaderError> {
    Ok(Pages {
        named: named::open,
        replay: replay::open_replay,
        review: review::open_review,
        versus: versus::open_versus,
        several: several::open_several,
        analysis: train::analysis::open,
        puzzle: train::puzzle::open,
        demonstration: demonstration::demonstrate,
    })
}

/// Calls `then` at once, unless the pages have still to be loaded.
pub(super) fn with_pages(then: impl FnOnce(Pages) + 'static) {
    thread_local! {
        static LOADED: Cell<Option<Pages>> = const { Cell::new(None) };
    }
    match LOADED.get() {
        Some(pages) => then(pages),
        None => spawn_local(async {
            let Ok(pages) = load().await else { return toast(say::no_pages()) };
            LOADED.set(Some(pages));
            then(pages);
        }),
    }
}

pub fn open(name: PageName) {
    with_pages(move |pages| (pages.named)(name));
}

pub fn open_replay(replay: Replay) {
    with_pages(|pages| (pages.replay)(replay));
}

pub fn open_review(replay: Replay) {
    with_pages(|pages| (pages.review)(replay));
}
