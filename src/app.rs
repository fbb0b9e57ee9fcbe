//! The root: waits for the first view, then keeps theme, language and date current.

use dobbar_protocol::{Act, Action, Reply, Theme};
use leptos::{ev, prelude::*, task::spawn_local};

use crate::{
    game::GameScreen,
    ipc, language,
    layers::{self, Layers},
    state::{self, act, part, state},
    timers::{after, media, on_window, visible},
};

const TOAST_MILLIS: u64 = 5000;

#[component]
pub fn App() -> impl IntoView {
    let first = RwSignal::new(None);
    spawn_local(async move {
        match ipc::ask(Act { stamp: Default::default(), action: Action::Look }).await {
            Ok(reply) => first.set(Some(reply)),
            Err(_) => {
                _ = document()
                    .get_element_by_id("cannot-start")
                    .map(|n| n.remove_attribute("hidden"))
            }
        }
    });
    move || first.get().map(|first| view! { <Started first /> })
}

#[component]
fn Started(first: Reply) -> impl IntoView {
    let state = state::begin(first);
    follow_appearance();
    follow_the_clock();
    layers::follow_history();
    // The benchmark times launch up to this mark.
    request_animation_frame(|| {
        _ = window().performance().map(|timeline| timeline.mark("playable"))
    });
    Effect::new(move || {
        if !state.toast.read().is_empty() {
            after(TOAST_MILLIS, move || state.toast.set(String::new()));
        }
    });
    let chosen_language = part(|view| view.settings.language.clone());
    move || {
        language::switch_to(chosen_language.get());
        set_on_root("lang", language::current().code);
        view! {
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
    Effect::new(move || {
        let theme = state().settings.read().theme;
        let dark = theme == Theme::Dark || (theme == Theme::System && system_is_dark.get());
        set_on_root("data-theme", if dark { "dark" } else { "light" });
        set_on_root("data-motion", if state().slide_millis.get() > 0.0 { "on" } else { "off" });
    });
}

/// Looks again as each minute of the countdown ends, and on waking. The shell's clock is the only
/// one, so the countdown reaches zero exactly when the game changes.
fn follow_the_clock() {
    let visible = visible();
    Effect::new(move || {
        if visible.get() {
            after(state().reply.read().view.millis_left % 60_000 + 20, || act(Action::Look));
        }
    });
    on_window(ev::visibilitychange, |_| act(Action::Look));
    on_window(ev::focus, |_| act(Action::Look));
    on_window(ev::Custom::<ev::Event>::new("dobbar-look"), |_| act(Action::Look));
}
