//! Fields, and a button that sends what they hold. An error shows in place, and loses no typing.

use dobbar_protocol::RequestError;
use leptos::{ev, prelude::*};

use super::{Submit, error_message};
use crate::{language::say, state::show_error};

/// Takes the answer, and says whether the form is still on the screen.
pub type Answered = Box<dyn FnOnce(Result<(), RequestError>) -> bool>;

#[component]
pub fn Form(
    #[prop(into)] label: String,
    #[prop(default = say::working())] waiting: &'static str,
    send: impl Fn(Answered) + 'static,
    children: Children,
) -> impl IntoView {
    form(label, waiting, Box::new(send), children)
}

/// Apart, so that it is compiled once.
fn form(
    label: String,
    waiting: &'static str,
    send: Box<dyn Fn(Answered)>,
    fields: Children,
) -> impl IntoView {
    let (busy, error) = (RwSignal::new(false), RwSignal::new(None));
    let answered = move |answer: Result<(), RequestError>| {
        let is_shown = busy.try_set(false).is_none();
        match answer {
            Err(why) if is_shown => error.set(Some(why)),
            Err(why) => show_error(&why),
            Ok(()) => {}
        }
        is_shown
    };
    let submit = move |event: ev::SubmitEvent| {
        event.prevent_default();
        if !busy.get_untracked() {
            busy.set(true);
            error.set(None);
            untrack(|| send(Box::new(answered)));
        }
    };
    view! {
        <form on:submit=submit>
            {fields()}
            {move || error.read().as_ref().map(error_message)}
            <Submit label busy waiting />
        </form>
    }
}
