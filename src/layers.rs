//! Pages and dialogs, stacked over the game. Each has a history entry, so the system's Back
//! closes the top one, and with none left it leaves the app.

use std::{cell::RefCell, sync::Arc};

use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::timers::on_window;

#[derive(Clone)]
struct Layer {
    id: u64,
    is_page: bool,
    draw: Arc<dyn Fn() -> AnyView + Send + Sync>,
}

#[derive(Default)]
struct Trail {
    opened: u64,
    depth: usize,
    /// We asked the history to go back, and it has not got there yet.
    travelling: bool,
    /// What had the focus when each layer opened.
    openers: Vec<Option<HtmlElement>>,
}

thread_local! {
    static STACK: ArcRwSignal<Vec<Layer>> = ArcRwSignal::default();
    static TRAIL: RefCell<Trail> = RefCell::default();
}

fn stack() -> ArcRwSignal<Vec<Layer>> {
    STACK.with(Clone::clone)
}

pub fn open_page<V: IntoView + 'static>(draw: impl Fn() -> V + Send + Sync + 'static) {
    open(true, Arc::new(move || draw().into_any()));
}

pub fn open_dialog<V: IntoView + 'static>(draw: impl Fn() -> V + Send + Sync + 'static) {
    open(false, Arc::new(move || draw().into_any()));
}

fn open(is_page: bool, draw: Arc<dyn Fn() -> AnyView + Send + Sync>) {
    let id = TRAIL.with_borrow_mut(|trail| {
        trail.openers.push(document().active_element().and_then(|focus| focus.dyn_into().ok()));
        trail.opened += 1;
        trail.opened
    });
    stack().write().push(Layer { id, is_page, draw });
    match_history();
}

pub fn close() {
    let depth = stack().read_untracked().len();
    keep(depth.saturating_sub(1));
}

pub fn close_all() {
    keep(0);
}

fn keep(depth: usize) {
    stack().write().truncate(depth);
    let opener = TRAIL.with_borrow_mut(|trail| {
        let kept = depth.min(trail.openers.len());
        trail.openers.drain(kept..).next().flatten()
    });
    if let Some(opener) = opener {
        // It can take the focus only once its page shows again.
        request_animation_frame(move || _ = opener.focus());
    }
    match_history();
}

/// Nothing covers the game.
pub fn at_game() -> bool {
    stack().read().is_empty()
}

/// Whether a page lies over the given number of layers.
pub fn page_above(depth: usize) -> bool {
    stack().read().iter().skip(depth).any(|layer| layer.is_page)
}

fn match_history() {
    let (wanted, Ok(history)) = (stack().read_untracked().len(), window().history()) else {
        return;
    };
    TRAIL.with_borrow_mut(|trail| {
        if !trail.travelling && wanted < trail.depth {
            trail.travelling = history.go_with_delta(wanted as i32 - trail.depth as i32).is_ok();
        }
        while !trail.travelling
            && trail.depth < wanted
            && history.push_state(&(trail.depth as u32 + 1).into(), "").is_ok()
        {
            trail.depth += 1;
        }
    });
}

/// Follows Back and Escape. After a reload it also unwinds the entries of pages that are gone.
pub fn follow_history() {
    let depth = || Some(window().history().ok()?.state().ok()?.as_f64()? as usize);
    on_window(ev::popstate, move |_| {
        let depth = depth().unwrap_or(0);
        let was_ours = TRAIL.with_borrow_mut(|trail| {
            trail.depth = depth;
            std::mem::take(&mut trail.travelling)
        });
        if was_ours { match_history() } else { keep(depth) }
    });
    on_window(ev::keydown, |key| {
        if key.key() == "Escape" && !untrack(at_game) {
            key.prevent_default();
            close();
        }
    });
    TRAIL.with_borrow_mut(|trail| trail.depth = depth().unwrap_or(0));
    match_history();
}

#[component]
pub fn Layers() -> impl IntoView {
    view! {
        <For each=|| stack().get().into_iter().enumerate() key=|(_, layer)| layer.id let((index, layer))>
            <div class="layer" class:covered=move || page_above(index + 1)>
                {(layer.draw)()}
            </div>
        </For>
    }
}
