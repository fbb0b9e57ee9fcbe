//! Backing up to a file, and restoring from one.

use dobbar_protocol::{BackUp, BackedUp, Keeping, Restore, Saved};
use leptos::{prelude::*, task::spawn_local};

use crate::{
    ipc,
    language::say,
    navigation::restore::{ask_about_owner, report},
    sharing::share_backup,
    state::toast,
    widgets::{Button, Page, Waiting, error_message},
    words,
};

#[component]
pub fn BackupPage() -> impl IntoView {
    let (busy, error) = (RwSignal::new(false), RwSignal::new(None));
    let offered = RwSignal::new(None);
    let run = move |restoring: bool| {
        busy.set(true);
        error.set(None);
        spawn_local(async move {
            let backed_up = |BackedUp { games, file }| match file {
                Saved::Written => toast(say::backed_up(words::number(games))),
                Saved::Offered => {
                    _ = offered.try_set(Some(say::backup_offered(words::number(games))))
                }
                Saved::Cancelled => {}
            };
            let outcome = match restoring {
                true => ipc::ask(Restore::FromFile).await.map(|done| _ = done.map(report)),
                false => ipc::ask(BackUp).await.map(backed_up),
            };
            error.try_set(outcome.err().filter(|error| !ask_about_owner(error)));
            busy.try_set(false);
        });
    };
    view! {
        <Page title=say::backup()>
            <p>{say::backup_about()}</p>
            <Button look="pill main" icon="download" label=say::back_up() disabled=busy press=move || run(false) />
            <div role="status">{move || offered.get().map(|words| view! { <p class="panel">{words}</p> })}</div>
            <Button look="link" icon="share-2" label=say::send_as_text() disabled=busy press=share_backup />
            <p>{say::restore_about()}</p>
            <Button icon="upload" label=say::restore() disabled=busy press=move || run(true) />
            <Waiting when=busy label=say::working() />
            {move || error.read().as_ref().map(error_message)}
            <KeepingAdvice />
        </Page>
    }
}

/// For games that are in a browser, which may clear them.
#[component]
fn KeepingAdvice() -> impl IntoView {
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
