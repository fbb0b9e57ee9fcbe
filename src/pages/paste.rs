//! The page for a record, a challenge or a backup that arrived as text.

use dobbar_protocol::RequestError;
use leptos::{ev, prelude::*};

use crate::{
    language::say,
    navigation::{open_file, open_pasted},
    state::state,
    widgets::{Button, Page, Submit, error_message},
};

#[component]
pub fn PastePage() -> impl IntoView {
    let (text, error) = (RwSignal::new(String::new()), RwSignal::new(None));
    let failed = move |why: &RequestError| _ = error.try_set(Some(why.clone()));
    let open = move |event: ev::SubmitEvent| {
        event.prevent_default();
        error.set(None);
        open_pasted(text.get_untracked(), failed);
    };
    view! {
        <Page title=say::paste_a_game()>
            <form on:submit=open>
                <label class="field">
                    <span>{say::paste_here()}</span>
                    <textarea rows="6" autocapitalize="none" spellcheck="false" on:input=move |event| text.set(event_target_value(&event)) />
                </label>
                {move || error.read().as_ref().map(error_message)}
                <Submit label=say::open() busy=state().is_opening waiting=say::opening() />
            </form>
            <Button icon="upload" label=say::open_a_file() press=move || open_file(failed) />
            <p class="note">{say::paste_note()}</p>
            <p class="note">{say::others_note()}</p>
        </Page>
    }
}
