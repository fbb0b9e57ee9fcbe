//! How to keep games that are in a browser, which may clear them. The native app shows none of it.

use dobbar_protocol::{Keeping, PageName};
use leptos::prelude::*;

use super::on_demand;
use crate::{ipc, language::say, widgets::Button};

/// For the Backup page.
#[component]
pub fn KeepingAdvice() -> impl IntoView {
    let advice = RwSignal::new(ipc::keeping_advice());
    let install = move || {
        ipc::install();
        advice.set(None);
    };
    move || {
        let advice = advice.get()?;
        Some(view! {
            <h2>{say::keep_your_games()}</h2>
            <p>{say::keeping_how(advice)}</p>
            {(advice == Keeping::Install).then(|| view! { <Button icon="download" label=say::install() press=install /> })}
        })
    }
}

/// Shown once, when a game has ended.
#[component]
pub fn KeepingOffer(ended: Signal<bool>) -> impl IntoView {
    let offer = RwSignal::new(None);
    Effect::new(move || offer.set(ended.get().then(ipc::keeping_offer).flatten()));
    move || {
        let advice = offer.get()?;
        let accept = move || {
            offer.set(None);
            if advice == Keeping::Install {
                ipc::install()
            } else {
                on_demand::open(PageName::Backup)
            }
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
