//! What the player must be told about their saves. It does not stop the game.

use dobbar_protocol::{PageName, SaveFault, SaveWarning};
use leptos::prelude::*;

use crate::{effects::effect, language::say, navigation, state::state, widgets::Button};

/// Shows one warning at a time, until each is dismissed.
#[component]
pub fn SaveWarnings() -> impl IntoView {
    let warnings = Memo::new(|_| state().reply.read().view.warnings.clone());
    let dismissed = RwSignal::new(Vec::<SaveFault>::new());
    // A fault that ends and comes back is shown again.
    effect(move || {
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
                {is_unsaved.then(|| view! { <Button look="link" label=say::backup() press=|| navigation::open_page(PageName::Backup) /> })}
                <Button look="bare" icon="x" label=say::close() press=move || dismissed.write().push(fault) />
            </div>
        })
    }
}
