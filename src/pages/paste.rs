//! Opening a record, a challenge or a backup that arrived as text.

use dobbar_protocol::{Action, Paste, Pasted, Problem};
use leptos::{prelude::*, task::spawn_local};

use super::{backup::report, replay::open_replay};
use crate::{
    ipc,
    language::say,
    layers,
    state::act,
    widgets::{Button, Page, confirm, refusal},
};

/// Shows or starts whatever the text holds, or else hands `refused` the reason.
pub fn open_pasted(
    text: String,
    as_help: bool,
    refused: impl Fn(&Problem) + Copy + Send + Sync + 'static,
) {
    spawn_local(async move {
        match ipc::ask(Paste { text: text.clone(), as_help }).await {
            Ok(Pasted::Started) => layers::close_all(),
            Ok(Pasted::Watching(replay)) => open_replay(replay),
            Ok(Pasted::Restored(restored)) => report(restored),
            Ok(Pasted::WouldBeHelp) => {
                let accept = move || open_pasted(text.clone(), true, refused);
                confirm(say::see_the_luck(), say::see_the_luck_why(), say::watch(), accept);
            }
            Err(problem) => refused(&problem),
        }
        act(Action::Look);
    });
}

#[component]
pub fn PastePage() -> impl IntoView {
    let (text, problem) = (RwSignal::new(String::new()), RwSignal::new(None));
    let open = move || {
        problem.set(None);
        open_pasted(text.get_untracked(), false, move |why| _ = problem.try_set(Some(why.clone())));
    };
    view! {
        <Page title=say::paste_a_game()>
            <label class="field">
                <span>{say::paste_here()}</span>
                <textarea rows="6" autocapitalize="none" spellcheck="false" on:input=move |event| text.set(event_target_value(&event)) />
            </label>
            {move || problem.read().as_ref().map(refusal)}
            <Button look="pill main" label=say::open() press=open />
            <p class="note">{say::paste_note()}</p>
        </Page>
    }
}
