//! Pages and dialogs, stacked over the game. Each has a history entry, so the system's Back
//! closes the top one, and with none left it leaves the app. A named page's entry has its link, so
//! reloading or going forward opens it again.

use std::{cell::RefCell, sync::Arc};

use dobbar_protocol::PageName;
use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::listeners::on_window;

#[derive(Clone)]
struct Layer {
    id: u64,
    is_page: bool,
    name: Option<PageName>,
    /// The fragment of its entry in the history.
    link: Option<String>,
    draw: Arc<dyn Fn() -> AnyView + Send + Sync>,
}

/// A layer's place in the stack, from 1.
#[derive(Clone, Copy)]
struct Depth(usize);

#[derive(Default)]
struct Navigation {
    last_id: u64,
    /// How many of the history's entries are ours.
    depth: usize,
    /// We asked the history to go back, and it has not got there yet.
    is_going_back: bool,
    /// What had the focus when each layer opened.
    openers: Vec<Option<HtmlElement>>,
}

thread_local! {
    static STACK: ArcRwSignal<Vec<Layer>> = ArcRwSignal::default();
    static NAVIGATION: RefCell<Navigation> = RefCell::default();
}

fn stack() -> ArcRwSignal<Vec<Layer>> {
    STACK.with(Clone::clone)
}

pub fn open_page<V: IntoView + 'static>(draw: impl Fn() -> V + Send + Sync + 'static) {
    open(true, None, None, Arc::new(move || draw().into_any()));
}

/// Does nothing if that page is on top already.
pub fn open_named_page(name: PageName, draw: impl Fn() -> AnyView + Send + Sync + 'static) {
    if top_page() != Some(name) {
        open(true, Some(name), Some(name.fragment()), Arc::new(draw));
    }
}

/// The top layer's name, if it has one.
pub fn top_page() -> Option<PageName> {
    stack().read_untracked().last()?.name
}

/// The name of the layer that the others were opened from, if it has one.
pub fn first_page() -> Option<PageName> {
    stack().read().first()?.name
}

pub fn open_dialog<V: IntoView + 'static>(draw: impl Fn() -> V + Send + Sync + 'static) {
    open_dialog_of_link(None, draw);
}

pub fn open_dialog_of_link<V: IntoView + 'static>(
    link: Option<String>,
    draw: impl Fn() -> V + Send + Sync + 'static,
) {
    open(false, None, link, Arc::new(move || draw().into_any()));
}

fn open(
    is_page: bool,
    name: Option<PageName>,
    link: Option<String>,
    draw: Arc<dyn Fn() -> AnyView + Send + Sync>,
) {
    let id = NAVIGATION.with_borrow_mut(|navigation| {
        navigation
            .openers
            .push(document().active_element().and_then(|focus| focus.dyn_into().ok()));
        navigation.last_id += 1;
        navigation.last_id
    });
    stack().write().push(Layer { id, is_page, name, link, draw });
    sync_history();
}

pub fn close() {
    let depth = stack().read_untracked().len();
    close_above(depth.saturating_sub(1));
}

pub fn close_all() {
    close_above(0);
}

/// Leaves so many layers open.
pub fn close_above(depth: usize) {
    stack().write().truncate(depth);
    let opener = NAVIGATION.with_borrow_mut(|navigation| {
        let kept = depth.min(navigation.openers.len());
        navigation.openers.drain(kept..).next().flatten()
    });
    if let Some(opener) = opener {
        // It can take the focus only once its page shows again.
        request_animation_frame(move || _ = opener.focus());
    }
    sync_history();
}

/// Nothing covers the game.
pub fn at_game() -> bool {
    stack().read().is_empty()
}

/// How many layers there are up to and including the one that is being drawn.
pub fn depth() -> usize {
    use_context::<Depth>().map_or(0, |depth| depth.0)
}

/// Calls `then` for each key that is pressed while the page being drawn is on top, and no field or
/// shortcut has a claim on it. `then` says whether it used the key.
pub fn on_page_key(then: impl Fn(&str) -> bool + 'static) {
    let depth = depth();
    on_window(ev::keydown, move |key| {
        let focus = document().active_element().map(|focus| focus.tag_name());
        let is_in_a_field = matches!(focus.as_deref(), Some("INPUT" | "TEXTAREA" | "SELECT"));
        let is_claimed = is_in_a_field
            || key.default_prevented()
            || key.alt_key()
            || key.ctrl_key()
            || key.meta_key();
        if !is_claimed && depth == stack().read_untracked().len() && then(&key.code()) {
            key.prevent_default();
        }
    });
}

/// Whether a page lies over the given number of layers.
pub fn page_above(depth: usize) -> bool {
    stack().read().iter().skip(depth).any(|layer| layer.is_page)
}

fn sync_history() {
    let (wanted, Ok(history)) = (stack().read_untracked().len(), window().history()) else {
        return;
    };
    NAVIGATION.with_borrow_mut(|navigation| {
        if !navigation.is_going_back && wanted < navigation.depth {
            navigation.is_going_back =
                history.go_with_delta(wanted as i32 - navigation.depth as i32).is_ok();
        }
        while !navigation.is_going_back && navigation.depth < wanted {
            let link = stack().read_untracked()[navigation.depth].link.clone();
            let state = (navigation.depth as u32 + 1).into();
            if history.push_state_with_url(&state, "", link.as_deref()).is_err() {
                break;
            }
            navigation.depth += 1;
        }
    });
}

/// Removes the address's fragment, so that a game's link is not followed again by a reload.
fn take_fragment() -> Option<String> {
    let (address, history) = (window().location().href().ok()?, window().history().ok()?);
    let (bare, fragment) = split_at_fragment(&address)?;
    history.replace_state_with_url(&history.state().ok()?, "", Some(bare)).ok()?;
    Some(fragment)
}

/// Some apps write a link's `#` as `%23`, which leaves the fragment in the path or the query.
pub fn split_at_fragment(address: &str) -> Option<(&str, String)> {
    let parts = ["#", "%23", "%2523"].into_iter().find_map(|hash| address.split_once(hash));
    parts.map(|(bare, fragment)| (bare, format!("#{fragment}")))
}

/// Follows Back, Forward, Escape and links. After a reload it also unwinds the entries of pages
/// that are gone.
pub fn follow_history(follow_link: fn(String)) {
    let depth = || Some(window().history().ok()?.state().ok()?.as_f64()? as usize);
    on_window(ev::popstate, move |_| {
        let depth = depth().unwrap_or(0);
        let was_ours = NAVIGATION.with_borrow_mut(|navigation| {
            navigation.depth = depth;
            std::mem::take(&mut navigation.is_going_back)
        });
        if was_ours {
            return sync_history();
        }
        // A link makes an entry that has no depth.
        let is_onward = depth == 0 || depth > stack().read_untracked().len();
        let link = is_onward.then(take_fragment).flatten();
        close_above(depth);
        link.into_iter().for_each(follow_link);
    });
    on_window(ev::keydown, |key| {
        if key.key() == "Escape" && !untrack(at_game) {
            key.prevent_default();
            close();
        }
    });
    NAVIGATION.with_borrow_mut(|navigation| navigation.depth = depth().unwrap_or(0));
    let link = take_fragment();
    sync_history();
    link.into_iter().for_each(follow_link);
}

#[component]
pub fn Layers() -> impl IntoView {
    view! {
        <For each=|| stack().get().into_iter().enumerate() key=|(_, layer)| layer.id let((index, layer))>
            <div class="layer" class:covered=move || page_above(index + 1)>
                {
                    provide_context(Depth(index + 1));
                    (layer.draw)()
                }
            </div>
        </For>
    }
}
