//! Sends something to be shared, and says how that went.

use dobbar_protocol::{PageName, Share, Shared};
use leptos::prelude::*;

use crate::{
    language::say,
    layers,
    state::{request, state, toast},
    widgets::Dialog,
};

pub fn has_links() -> bool {
    state().reply.read_untracked().has_links
}

pub fn share(what: Share) {
    request(what, |shared| match shared {
        Shared::Copied => toast(say::copied()),
        Shared::Sent => toast(say::shared()),
        // Android reports this after some shares that did go out, so nothing is claimed.
        Shared::Cancelled => {}
        Shared::Failed(text) => layers::open_dialog(move || copy_by_hand(text.clone())),
    });
}

/// What a page's Share button does, if it can have one.
pub fn share_page(page: PageName, title: &'static str) -> Option<Callback<()>> {
    let words = format!("{title} · {}", say::app_name());
    has_links().then(|| Callback::new(move |()| share(Share::Page { page, words: words.clone() })))
}

fn copy_by_hand(text: String) -> impl IntoView {
    let select_all = |event: leptos::ev::FocusEvent| {
        event_target::<web_sys::HtmlTextAreaElement>(&event).select()
    };
    view! {
        <Dialog title=say::share()>
            <label class="field">
                <span>{say::copy_by_hand()}</span>
                <textarea rows="6" readonly prop:value=text on:focus=select_all />
            </label>
        </Dialog>
    }
}
