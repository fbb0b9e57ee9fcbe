//! Opening a record, a challenge or a backup that arrived as text.

use dobbar_protocol::{Paste, Pasted, Problem};
use leptos::prelude::*;

use super::{backup::report, luck::ask_to_see, replay::open_replay};
use crate::{
    language::say,
    layers,
    widgets::{Button, Page, refusal},
};

/// Shows or starts whatever the text holds, or else hands `refused` the reason.
pub fn open_pasted(text: String, refused: impl Fn(&Problem) + Copy + Send + Sync + 'static) {
    let request = move |as_help| Paste { text: text.clone(), as_help };
    ask_to_see(request, move |answer| match answer {
        Ok(Pasted::Started) => layers::close_all(),
        Ok(Pasted::Watching(replay)) => open_replay(replay),
        Ok(Pasted::Restored(restored)) => report(restored),
        Err(problem) => refused(&problem),
    });
}

#[component]
pub fn PastePage() -> impl IntoView {
    let (text, problem) = (RwSignal::new(String::new()), RwSignal::new(None));
    let open = move || {
        problem.set(None);
        open_pasted(text.get_untracked(), move |why| _ = problem.try_set(Some(why.clone())));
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
