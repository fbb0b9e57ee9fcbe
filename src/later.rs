//! The parts of the interface that a first game does not need. Whatever is reached only through
//! here is in files of its own, which are loaded when they are first wanted.

use std::{cell::Cell, time::Duration};

use dobbar_protocol::{Cause, Consent, RequestError};
use leptos::{prelude::*, task::spawn_local};
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use crate::{
    consent::{self, Purpose, Retry},
    game::{self, Extra},
    language::say,
    navigation::{self, Destination},
    pages, sharing,
    state::{show_error, take_back, toast},
    words,
};

/// The wait before code that could not be fetched is asked for again.
pub const RETRY: Duration = Duration::from_secs(3);
const SIGN_OF_WAITING: Duration = Duration::from_millis(400);

#[derive(Clone, Copy)]
pub struct Later {
    pub show: fn(Destination),
    pub draw: fn(Extra) -> AnyView,
    pub ask_consent: fn(&RequestError, Purpose, Consent, Retry) -> bool,
    pub open_pasted: fn(String),
    pub open_result: fn(),
    pub share_the_board: fn(),
    pub share_first_2048: fn(),
}

#[wasm_split(pages, fallible)]
fn fetch() -> Result<Later, SplitLoaderError> {
    // Several callers may have been waiting for it.
    if !is_loaded() {
        pages::add_styles();
    }
    Ok(Later {
        show: pages::show,
        draw: game::draw_extra,
        ask_consent: consent::ask,
        open_pasted: |text| navigation::open_pasted(text, show_error),
        open_result: game::open_result,
        share_the_board: sharing::share_the_board,
        share_first_2048: sharing::share_first_2048,
    })
}

/// Apart from the rest, so that a friend's link leads to a board quickly.
#[wasm_split(links, fallible)]
pub fn open_link(fragment: String) -> Result<(), SplitLoaderError> {
    navigation::open_link(fragment);
    Ok(())
}

/// So that its code is ready by the time that the game has been drawn.
#[wasm_split(links, fallible)]
pub fn expect_a_link() -> Result<(), SplitLoaderError> {
    Ok(())
}

thread_local! {
    static LOADED: Cell<Option<Later>> = const { Cell::new(None) };
    static ASKED: Cell<u32> = const { Cell::new(0) };
    static HAS_LOADED: ArcTrigger = ArcTrigger::new();
}

/// None if it cannot be fetched. The next call tries again.
pub async fn load() -> Option<Later> {
    if LOADED.get().is_none() {
        LOADED.set(Some(fetch().await.ok()?));
        HAS_LOADED.with(ArcTrigger::notify);
    }
    LOADED.get()
}

pub fn is_loaded() -> bool {
    LOADED.get().is_some()
}

/// For what the player has just asked for: at once, unless it has still to be loaded. It is then
/// dropped if they ask for something else or play on, so that nothing opens by surprise.
pub fn with(then: impl FnOnce(Later) + 'static) {
    if let Some(later) = LOADED.get() {
        return carry_on(later, then);
    }
    forget_what_was_asked();
    let asked = ASKED.get();
    let is_wanted = move || ASKED.get() == asked;
    let say_so = move || {
        if is_wanted() {
            toast(say::opening());
        }
    };
    set_timeout(say_so, SIGN_OF_WAITING);
    spawn_local(async move {
        let later = load().await;
        if is_wanted() {
            forget_what_was_asked();
            later.map_or_else(say_not_fetched, |later| carry_on(later, then));
        }
    });
}

fn carry_on(later: Later, then: impl FnOnce(Later)) {
    take_back(&words::error(&Cause::NotFetched.into()));
    then(later);
}

pub fn forget_what_was_asked() {
    ASKED.set(ASKED.get() + 1);
    take_back(say::opening());
}

/// For what the game itself has to show.
pub fn once_loaded(then: impl FnOnce() + 'static) {
    match is_loaded() {
        true => then(),
        false => spawn_local(async {
            load().await.map_or_else(say_not_fetched, |later| carry_on(later, |_| then()))
        }),
    }
}

pub fn say_not_fetched() {
    show_error(&Cause::NotFetched.into());
}

/// Nothing, until it has been loaded.
pub fn draw(extra: Extra) -> AnyView {
    if let Some(later) = LOADED.get() {
        return (later.draw)(extra);
    }
    once_loaded(|| {});
    let drawn = move || {
        if !is_loaded() {
            HAS_LOADED.with(ArcTrigger::track);
        }
        let later = LOADED.get()?;
        Some(untrack(|| (later.draw)(extra.clone())))
    };
    drawn.into_any()
}
