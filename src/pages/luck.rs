//! Requests that may show the luck of a ranked game that is still open.

use dobbar_protocol::{Action, Cause, Problem, Request};
use leptos::task::spawn_local;

use crate::{ipc, language::say, state::act, widgets::confirm};

/// Sends `request(false)`. If that would count as help, asks the player, and sends `request(true)`.
pub fn ask_to_see<R: Request + 'static>(
    request: impl Fn(bool) -> R + Clone + Send + Sync + 'static,
    then: impl Fn(Result<R::Answer, Problem>) + Copy + Send + Sync + 'static,
) {
    let send = move |request: R, ask_first: Option<Box<dyn FnOnce()>>| {
        spawn_local(async move {
            match (ipc::ask(request).await, ask_first) {
                (Err(problem), Some(ask)) if problem.cause == Cause::WouldBeHelp => ask(),
                (answer, _) => then(answer),
            }
            act(Action::Look);
        });
    };
    let unaided = request(false);
    let accept = move || send(request(true), None);
    let ask = move || confirm(say::see_the_luck(), say::see_the_luck_why(), say::watch(), accept);
    send(unaided, Some(Box::new(ask)));
}
