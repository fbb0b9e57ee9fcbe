//! Parts of a page that come from the shell.

use dobbar_protocol::{Problem, Request};
use leptos::{prelude::*, task::spawn_local};

use crate::{ipc, words};

/// Draws the answer to `request`, and asks again whenever the request changes. Only the latest
/// answer shows, in whatever order they arrive.
pub fn loaded<R, V>(
    request: impl Fn() -> R + 'static,
    draw: impl Fn(R::Answer) -> V + Send + 'static,
) -> impl IntoView
where
    R: Request<Answer: Clone + Send + Sync> + 'static,
    V: IntoView + 'static,
{
    let answer = RwSignal::new(None);
    let latest = StoredValue::new(0);
    Effect::new(move || {
        let (request, number) = (request(), latest.get_value() + 1);
        latest.set_value(number);
        spawn_local(async move {
            let answered = ipc::ask(request).await;
            if latest.try_get_value() == Some(number) {
                answer.set(Some(answered));
            }
        });
    });
    move || match answer.get() {
        None => ().into_any(),
        Some(Ok(answer)) => untrack(|| draw(answer).into_any()),
        Some(Err(problem)) => refusal(&problem).into_any(),
    }
}

pub fn refusal(problem: &Problem) -> impl IntoView + use<> {
    view! { <p class="refusal" role="alert">{words::problem(problem)}</p> }
}
