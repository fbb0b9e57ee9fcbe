//! Parts of a page that come from the core.

use dobbar_protocol::{Cause, Request, RequestError};
use leptos::{prelude::*, task::spawn_local};

use super::Icon;
use crate::{effects::effect, ipc, language::say, later, state::state, words};

/// None until the first answer.
pub type Loading<T> = Memo<Option<Result<T, RequestError>>>;

/// Asks again whenever a signal that `request` reads changes. Only the latest request's answer
/// counts, in whatever order the answers arrive. It also asks until a browser has the code that answers.
pub fn load<R>(request: impl Fn() -> R + 'static) -> Loading<R::Answer>
where
    R: Request<Answer: Clone + PartialEq + Send + Sync> + 'static,
{
    let answer = RwSignal::new(None);
    let latest = StoredValue::new(0);
    let retry = Trigger::new();
    effect(move || {
        retry.track();
        let (request, number) = (request(), latest.get_value() + 1);
        latest.set_value(number);
        spawn_local(async move {
            let answered = ipc::ask(request).await;
            let is_latest = move || latest.try_get_value() == Some(number);
            if is_latest() {
                if answered.as_ref().is_err_and(|error| error.cause == Cause::NotFetched) {
                    set_timeout(move || _ = is_latest().then(|| retry.notify()), later::RETRY);
                }
                answer.set(Some(answered));
            }
        });
    });
    Memo::new(move |_| answer.get())
}

/// Draws the answer, or the error.
pub fn when_loaded<T: Clone + Send + Sync + 'static, V: IntoView + 'static>(
    answer: Loading<T>,
    draw: impl Fn(T) -> V + Send + 'static,
) -> impl IntoView {
    move || match answer.get() {
        None => ().into_any(),
        Some(Ok(answer)) => untrack(|| draw(answer).into_any()),
        Some(Err(error)) => error_message(&error).into_any(),
    }
}

/// [`load`] and [`when_loaded`] together.
pub fn loaded<R, V>(
    request: impl Fn() -> R + 'static,
    draw: impl Fn(R::Answer) -> V + Send + 'static,
) -> impl IntoView
where
    R: Request<Answer: Clone + PartialEq + Send + Sync> + 'static,
    V: IntoView + 'static,
{
    when_loaded(load(request), draw)
}

pub fn error_message(error: &RequestError) -> impl IntoView + use<> {
    view! { <p class="error" role="alert">{words::error(error)}</p> }
}

/// A spinner and a few words, while `when` holds.
#[component]
pub fn Waiting(#[prop(into)] when: Signal<bool>, label: &'static str) -> impl IntoView {
    move || {
        when.get().then(
            || view! { <p class="waiting" role="status"><Icon name="loader-circle" /> {label}</p> },
        )
    }
}

/// How far a browser has got with fetching the coach, while it is doing so.
#[component]
pub fn CoachDownload() -> impl IntoView {
    let line =
        |percent| view! { <p class="caption" role="status">{say::fetching_coach(percent)}</p> };
    move || state().coach_download.get().map(line)
}

/// A button that sends a request, and says that it is waiting in place of its label.
#[component]
pub fn Submit(
    #[prop(into)] label: String,
    #[prop(into)] busy: Signal<bool>,
    waiting: &'static str,
) -> impl IntoView {
    view! {
        <button class="pill main" class:busy=busy aria-live="polite">
            {move || busy.get().then(|| view! { <Icon name="loader-circle" /> })}
            {move || if busy.get() { waiting.into() } else { label.clone() }}
        </button>
    }
}
