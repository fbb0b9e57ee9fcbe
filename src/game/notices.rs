//! What appears over the game without stopping it.

use dobbar_protocol::{Family, PageName, SaveFault, SaveWarning, View};
use leptos::prelude::*;

use crate::{
    language::say,
    pages,
    state::{part, state},
    timers::after,
    widgets::Button,
    words,
};

const CELEBRATION_MILLIS: u64 = 3200;
const FLAGS: usize = 20;

pub fn congratulation(view: &View) -> Option<String> {
    Some(match view.game.rules.family {
        Family::Fifths => say::circle_closed().into(),
        _ => say::you_made(words::tile(view.won?)),
    })
}

/// It has no button and takes no touch, so play goes straight on through it.
#[component]
pub fn Celebration() -> impl IntoView {
    let message = RwSignal::new(None);
    Effect::new(move || {
        let reply = state().reply.read();
        if reply.celebrate {
            message.set(congratulation(&reply.view));
        }
    });
    Effect::new(move || {
        if message.read().is_some() {
            after(CELEBRATION_MILLIS, move || message.set(None));
        }
    });
    let flag = |index: usize| {
        view! { <i style=("--along", index.to_string()) style=("--lag", (index * 7 % 11).to_string()) /> }
    };
    let celebration = move |message| {
        view! {
            <div class="celebration" aria-hidden="true">
                {(0..FLAGS).map(flag).collect_view()}
                <p>{message}</p>
            </div>
        }
    };
    let numberwang = part(|view| view.numberwang && !view.game.over);
    view! {
        {move || message.get().map(celebration)}
        <Show when=move || numberwang.get()>
            <p class="shout" aria-hidden="true">{say::thats_numberwang()}</p>
        </Show>
    }
}

/// Shows one warning at a time, until each is dismissed.
#[component]
pub fn SaveWarnings() -> impl IntoView {
    let warnings = Memo::new(|_| state().reply.read().warnings.clone());
    let dismissed = RwSignal::new(Vec::<SaveFault>::new());
    // A fault that ends and comes back is shown again.
    Effect::new(move || {
        let warnings = warnings.read();
        dismissed.write().retain(|&fault| warnings.iter().any(|warning| warning.fault == fault));
    });
    let first = Memo::new(move |_| {
        warnings.get().into_iter().find(|warning| !dismissed.read().contains(&warning.fault))
    });
    move || {
        let SaveWarning { fault, detail } = first.get()?;
        let is_unsaved = matches!(fault, SaveFault::CannotSave | SaveFault::NotKept);
        Some(view! {
            <div class="banner" role="alert">
                <p>{say::save_fault(fault)} " " <small>{detail}</small></p>
                {is_unsaved.then(|| view! { <Button look="link" label=say::backup() press=|| pages::open(PageName::Backup) /> })}
                <Button look="bare" icon="x" label=say::close() press=move || dismissed.write().push(fault) />
            </div>
        })
    }
}
