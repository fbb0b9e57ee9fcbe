//! The core's latest reply. The real state lives in the core, because a phone may reload this
//! page at any time.

use std::cell::{Cell, OnceCell};

use dobbar_protocol::{Act, Action, Consent, Pace, Reply, Request, RequestError, Settings, View};
use leptos::{ev, prelude::*, task::spawn_local};

use crate::{
    ipc,
    language::say,
    listeners::{media, on_window},
    words,
};

#[derive(Clone, Copy)]
pub struct State {
    pub reply: RwSignal<Reply>,
    pub settings: Memo<Settings>,
    /// The game's boxes are stacked, because the room for its board is taller than it is wide.
    pub upright: RwSignal<bool>,
    /// There is a mouse, which seldom comes without keys, or an arrow key has been pressed.
    pub has_keyboard: Signal<bool>,
    /// How long a slide takes; 0 when animation is off.
    pub slide_millis: Memo<f64>,
    /// A short message that shows for a few seconds.
    pub toast: RwSignal<String>,
    /// Fires when games have come from elsewhere.
    pub games_changed: Trigger,
    pub account_changed: Trigger,
    /// A pasted or listed game is being read.
    pub is_opening: RwSignal<bool>,
    /// In a browser, the fragment of the link that was just followed.
    pub last_link: RwSignal<Option<String>>,
    /// The percentage of the coach that has been fetched, while that is going on.
    pub coach_download: RwSignal<Option<String>>,
}

thread_local! {
    static STATE: OnceCell<State> = const { OnceCell::new() };
    static REFRESH_IS_QUEUED: Cell<bool> = const { Cell::new(false) };
}

/// Call once, with the first reply, before anything is drawn.
pub fn init(first: Reply) -> State {
    let reply = RwSignal::new(first);
    let settings = Memo::new(move |_| reply.read().view.settings.clone());
    let reduced_motion = media("(prefers-reduced-motion: reduce)");
    let slide_millis = Memo::new(move |_| match settings.read().pace {
        Pace::System if reduced_motion.get() => 0.0,
        Pace::Off => 0.0,
        Pace::Quick => 60.0,
        Pace::System | Pace::Normal => 100.0,
        Pace::Slow => 200.0,
    });
    let (has_mouse, has_typed) =
        (media("(any-hover: hover) and (any-pointer: fine)"), RwSignal::new(false));
    // A phone's own keyboard has no arrows.
    on_window(ev::keydown, move |key| {
        has_typed.maybe_update(|typed| {
            key.key().starts_with("Arrow") && !std::mem::replace(typed, true)
        });
    });
    let state = State {
        reply,
        settings,
        upright: RwSignal::new(false),
        has_keyboard: Signal::derive(move || has_mouse.get() || has_typed.get()),
        slide_millis,
        toast: RwSignal::default(),
        games_changed: Trigger::new(),
        account_changed: Trigger::new(),
        is_opening: RwSignal::new(false),
        last_link: RwSignal::new(None),
        coach_download: RwSignal::new(None),
    };
    STATE.with(|cell| *cell.get_or_init(|| state))
}

pub fn state() -> State {
    STATE.with(|state| *state.get().expect("nothing is drawn before the first reply"))
}

/// One part of the view, which notifies only when that part changes.
pub fn part<T: PartialEq + Send + Sync + 'static>(pick: fn(&View) -> T) -> Memo<T> {
    Memo::new(move |_| pick(&state().reply.read().view))
}

/// Reads the view without subscribing to it.
pub fn peek<T>(read: impl FnOnce(&View) -> T) -> T {
    state().reply.with_untracked(|reply| read(&reply.view))
}

/// Call from a job in [`ipc::enqueue`]. The action is stamped as it is sent, not as it is queued,
/// so every swipe of a burst counts.
pub async fn send(action: Action, consent: Consent) -> Result<(), RequestError> {
    if action != Action::Refresh {
        state().last_link.maybe_update(|link| link.take().is_some());
    }
    let reply = ipc::ask(Act { stamp: peek(|view| view.stamp.clone()), action, consent }).await?;
    if let Some(notice) = reply.news.notice {
        toast(say::notice(notice));
    }
    state().reply.set(reply);
    Ok(())
}

/// As [`send`], for an action that raises no question.
pub async fn perform(action: impl Into<Action>) {
    if let Err(error) = send(action.into(), Consent::default()).await {
        show_error(&error);
    }
}

/// Asks for the view again. Several calls in a row make one request, so swipes never queue long.
pub fn refresh() {
    if !REFRESH_IS_QUEUED.replace(true) {
        ipc::enqueue(async {
            REFRESH_IS_QUEUED.set(false);
            perform(Action::Refresh).await;
        });
    }
}

pub fn change_settings(change: impl FnOnce(&mut Settings) + 'static) {
    ipc::enqueue(async {
        let mut settings = peek(|view| view.settings.clone());
        change(&mut settings);
        perform(Action::SetSettings(settings)).await;
    });
}

/// Asks the core for something, and tells the player if that fails.
pub fn request<R: Request + 'static>(request: R, then: impl FnOnce(R::Answer) + 'static) {
    spawn_local(async { ipc::ask(request).await.map_or_else(|error| show_error(&error), then) });
}

pub fn toast(message: impl Into<String>) {
    state().toast.set(message.into());
}

/// Removes a toast that is no longer true, if it is still showing.
pub fn take_back(message: &str) {
    state().toast.maybe_update(|shown| (shown == message).then(|| shown.clear()).is_some());
}

pub fn show_error(error: &RequestError) {
    toast(words::error(error));
}
