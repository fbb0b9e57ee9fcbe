use dobbar_protocol::{Action, BackUp, Restore, Restored};
use leptos::{prelude::*, task::spawn_local};

use crate::{
    ipc,
    language::say,
    state::{act, tell},
    widgets::{Button, Page, refusal},
    words,
};

pub fn report(restored: Restored) {
    tell(say::restored(words::number(restored.games), words::number(restored.new)));
    act(Action::Look);
}

#[component]
pub fn BackupPage() -> impl IntoView {
    let (busy, problem) = (RwSignal::new(false), RwSignal::new(None));
    let run = move |restoring: bool| {
        busy.set(true);
        spawn_local(async move {
            let backed_up = |games| tell(say::backed_up(words::number(games)));
            let outcome = match restoring {
                true => ipc::ask(Restore).await.map(|done| done.map(report)),
                false => ipc::ask(BackUp).await.map(|done| done.map(backed_up)),
            };
            problem.try_set(outcome.err());
            busy.try_set(false);
        });
    };
    view! {
        <Page title=say::backup()>
            <p>{say::backup_about()}</p>
            <Button look="pill main" icon="download" label=say::back_up() disabled=busy press=move || run(false) />
            <p>{say::restore_about()}</p>
            <Button icon="upload" label=say::restore() disabled=busy press=move || run(true) />
            {move || problem.read().as_ref().map(refusal)}
        </Page>
    }
}
