//! The root: waits for the first view, then keeps theme, language and date current.

use dobbar_protocol::{Act, Event, Reply, Theme, View, Visible};
use leptos::{ev, logging, prelude::*, task::spawn_local};
use serde::de::IgnoredAny;

use crate::{
    double_tap,
    effects::effect,
    game::GameScreen,
    ipc,
    language::{self, say},
    later,
    layers::{self, Layers},
    listeners::{media, on_window, visible},
    navigation, reminder,
    state::{self, part, refresh, show_error, state, take_back, toast},
    timers::after,
    words,
};

const TOAST_MILLIS: u64 = 5000;
const MILLIS_A_LETTER: u64 = 80;
const FIRST_VIEW_TRIES: u32 = 3;
const FIRST_VIEW_MILLIS: u64 = 2500;

#[component]
pub fn App() -> impl IntoView {
    if window().location().hash().is_ok_and(|fragment| !fragment.is_empty()) {
        spawn_local(async { _ = later::expect_a_link().await });
    }
    let first = first_reply();
    move || first.get().map(|first| view! { <Started first /> })
}

/// Asks a few times, and then says that the app could not start. A late answer still starts it.
fn first_reply() -> RwSignal<Option<Reply>> {
    let (first, tries) = (RwSignal::new(None), RwSignal::new(1));
    let ask = move || {
        spawn_local(async move {
            match ipc::ask(Act::refresh()).await {
                Ok(reply) => {
                    load_what_it_shows(&reply.view).await;
                    if first.read_untracked().is_none() {
                        first.set(Some(reply));
                    }
                }
                Err(error) => logging::error!("no first view: {:?} {}", error.cause, error.detail),
            }
        });
    };
    ask();
    effect(move || {
        let is_waiting = first.read().is_none();
        let has_given_up = is_waiting && tries.get() > FIRST_VIEW_TRIES;
        if let Some(notice) = document().get_element_by_id("cannot-start") {
            let _ = notice.toggle_attribute_with_force("hidden", !has_given_up);
        }
        if is_waiting && !has_given_up {
            after(FIRST_VIEW_MILLIS, move || {
                if tries.get_untracked() < FIRST_VIEW_TRIES {
                    ask();
                }
                *tries.write() += 1;
            });
        }
    });
    first
}

/// So that the first screen is drawn once, and whole.
async fn load_what_it_shows(view: &View) {
    let language = language::load(view.settings.language.clone()).await;
    language::switch_to(language.unwrap_or(0), view.settings.local_digits);
    if view.game.over || view.race.is_some() {
        later::load().await;
    }
}

/// Changes once the chosen language has been loaded.
fn follow_language() -> Memo<(usize, bool)> {
    let chosen = part(|view| view.settings.language.clone());
    let (loaded, failures) = (RwSignal::new(language::current_index()), RwSignal::new(0_u32));
    effect(move || {
        let (code, is_first_try) = (chosen.get(), failures.get() == 0);
        spawn_local(async move {
            let index = language::load(code.clone()).await;
            match index {
                _ if code != chosen.get_untracked() => {}
                Ok(index) => {
                    take_back(&say::language_not_fetched(language::LANGUAGES[index].name));
                    loaded.set(index);
                }
                Err(name) => {
                    is_first_try.then(|| toast(say::language_not_fetched(name)));
                    set_timeout(move || *failures.write() += 1, later::RETRY);
                }
            }
        });
    });
    Memo::new(move |_| (loaded.get(), state().settings.read().local_digits))
}

#[component]
fn Started(first: Reply) -> impl IntoView {
    let state = state::init(first);
    follow_appearance();
    follow_the_shell();
    layers::follow_history(navigation::follow_browsers_link);
    navigation::follow_systems_link();
    double_tap::ignore_second_taps();
    // The benchmark times launch up to this mark.
    request_animation_frame(|| {
        _ = window().performance().map(|timeline| timeline.mark("playable"))
    });
    effect(move || {
        let length = state.toast.read().chars().count() as u64;
        if length > 0 {
            after(TOAST_MILLIS.max(length * MILLIS_A_LETTER), move || {
                state.toast.set(String::new())
            });
        }
    });
    let language = follow_language();
    move || {
        let (loaded, local_digits) = language.get();
        language::switch_to(loaded, local_digits);
        set_on_root("lang", language::current().code);
        reminder::keep_up_to_date();
        view! {
            <navigation::Sidebar />
            <GameScreen />
            <Layers />
            <div class="toast" role="status">{state.toast}</div>
        }
    }
}

fn set_on_root(name: &str, value: &str) {
    if let Some(root) = document().document_element() {
        let _ = root.set_attribute(name, value);
    }
}

fn follow_appearance() {
    let system_is_dark = media("(prefers-color-scheme: dark)");
    effect(move || {
        let dark = match state().settings.read().theme {
            Theme::System => system_is_dark.get(),
            Theme::Light => false,
            Theme::Dark => true,
        };
        set_on_root("data-theme", if dark { "dark" } else { "light" });
        set_on_root("data-motion", if state().slide_millis.get() > 0.0 { "on" } else { "off" });
    });
}

/// Refreshes as each minute of the countdown ends, on waking, and when the core says to. The
/// shell has the only clock, so the countdown reaches zero exactly when the game changes.
fn follow_the_shell() {
    let visible = visible();
    effect(move || {
        if visible.get() {
            after(state().reply.read().view.millis_left % 60_000 + 20, refresh);
        }
    });
    on_window(ev::visibilitychange, |_| report_visibility());
    // A desktop's window is seldom hidden, so coming back to it counts as waking too.
    on_window(ev::focus, |_| report_visibility());
    ipc::on_coach_download(|share| {
        let percent = share.map(|share| words::percent(share as f32));
        state().coach_download.maybe_update(|shown| std::mem::replace(shown, percent) != *shown);
    });
    ipc::on_event(|event| match event {
        Event::View => refresh(),
        Event::Games => {
            refresh();
            state().games_changed.notify();
        }
        Event::Account => state().account_changed.notify(),
        Event::Link => navigation::follow_systems_link(),
        // Its page listens for itself.
        Event::Review(_, IgnoredAny) => {}
    });
}

/// Queued behind any swipes, because the core saves and syncs what it has when the page is hidden.
fn report_visibility() {
    let is_visible = !document().hidden();
    ipc::enqueue(async move { _ = ipc::ask(Visible(is_visible)).await.inspect_err(show_error) });
    if is_visible {
        refresh();
    }
}
