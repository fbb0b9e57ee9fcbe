//! The shell's latest reply, and the one way to change it. The real state lives in the shell,
//! because a phone may reload this page at any time.

use std::cell::OnceCell;

use dobbar_protocol::{Act, Action, Pace, Problem, Reply, Request, Settings, View};
use leptos::{prelude::*, task::spawn_local};

use crate::{ipc, timers::media, words};

#[derive(Clone, Copy)]
pub struct State {
    pub reply: RwSignal<Reply>,
    pub settings: Memo<Settings>,
    /// Boards with several boxes are stacked when the window is upright.
    pub upright: Signal<bool>,
    /// How long a slide takes; 0 when animation is off.
    pub slide_millis: Memo<f64>,
    /// A short message that shows for a few seconds.
    pub toast: RwSignal<String>,
}

thread_local! {
    static STATE: OnceCell<State> = const { OnceCell::new() };
}

/// Call once, with the first reply, before anything is drawn.
pub fn begin(first: Reply) -> State {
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
    let (upright, toast) = (media("(max-aspect-ratio: 1/1)"), RwSignal::default());
    STATE.with(|state| {
        *state.get_or_init(|| State { reply, settings, upright, slide_millis, toast })
    })
}

pub fn state() -> State {
    STATE.with(|state| *state.get().expect("nothing is drawn before the first reply"))
}

/// One part of the view, which notifies only when that part changes.
pub fn part<T: PartialEq + Send + Sync + 'static>(pick: fn(&View) -> T) -> Memo<T> {
    Memo::new(move |_| pick(&state().reply.read().view))
}

/// Reads the view without subscribing to it.
pub fn peek<T>(look: impl FnOnce(&View) -> T) -> T {
    state().reply.with_untracked(|reply| look(&reply.view))
}

pub fn act(action: Action) {
    ipc::in_turn(perform(action));
}

/// Stamped as it leaves, not as it is queued, so a burst of swipes all count.
pub async fn perform(action: Action) {
    match ipc::ask(Act { stamp: peek(|view| view.stamp.clone()), action }).await {
        Ok(reply) => state().reply.set(reply),
        Err(problem) => complain(&problem),
    }
}

pub fn prefer(change: impl FnOnce(&mut Settings) + 'static) {
    ipc::in_turn(async {
        let mut settings = peek(|view| view.settings.clone());
        change(&mut settings);
        perform(Action::Prefer(settings)).await;
    });
}

/// Asks the shell for something, and tells the player if it is refused.
pub fn request<R: Request + 'static>(request: R, then: impl FnOnce(R::Answer) + 'static) {
    spawn_local(async { ipc::ask(request).await.map_or_else(|problem| complain(&problem), then) });
}

pub fn tell(message: impl Into<String>) {
    state().toast.set(message.into());
}

pub fn complain(problem: &Problem) {
    tell(words::problem(problem));
}
