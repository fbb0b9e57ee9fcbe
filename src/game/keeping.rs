//! An offer to keep games that are in a browser, which may clear them. The native app never makes it.

use dobbar_protocol::{Keeping, PageName, SignIn};
use leptos::prelude::*;

use crate::{ipc, language::say, navigation::open_page, state::peek, widgets::Button};

/// Shown once, when a game has ended.
#[component]
pub fn KeepingOffer(ended: Signal<bool>) -> impl IntoView {
    let offer = RwSignal::new(None);
    // An account keeps the games, whatever the browser does.
    let is_only_here = || peek(|view| view.sign_in == SignIn::Out);
    Effect::new(move || {
        offer.set((ended.get() && is_only_here()).then(ipc::keeping_offer).flatten())
    });
    move || {
        let advice = offer.get()?;
        let accept = move || {
            offer.set(None);
            if advice == Keeping::Install { ipc::install() } else { open_page(PageName::Backup) }
        };
        let label = if advice == Keeping::Install { say::install() } else { say::show_how() };
        Some(view! {
            <div class="banner" role="status">
                <p>{say::keeping(advice)}</p>
                <Button look="link" label press=accept />
                <Button look="bare" icon="x" label=say::close() press=move || offer.set(None) />
            </div>
        })
    }
}
