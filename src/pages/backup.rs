//! Backing up to a file, and restoring from one.

use dobbar_protocol::{BackUp, BackedUp, Cause, RequestError, Restore, Restored, Saved};
use leptos::{prelude::*, task::spawn_local};

use super::keeping::KeepingAdvice;
use crate::{
    ipc,
    language::say,
    layers,
    sharing::share_backup,
    state::{refresh, request, toast},
    widgets::{Answer, Button, Dialog, Page, Waiting, error_message},
    words,
};

pub fn report(Restored { games, new, skipped }: Restored) {
    let restored = say::restored(words::number(games), words::number(new));
    toast(match skipped {
        0 => restored,
        _ => format!("{restored} {}", say::backups_skipped(words::number(skipped))),
    });
    refresh();
}

/// Asks whether to go on with another account's backup. False if the error is anything else.
pub fn ask_about_owner(error: &RequestError) -> bool {
    if error.cause != Cause::OtherAccountsBackup {
        return false;
    }
    let go_on = || request(Restore::Anyway, |restored| _ = restored.map(report));
    layers::open_dialog(move || {
        view! {
            <Dialog title=say::other_backup()>
                <p>{say::other_backup_why()}</p>
                <Button look="pill main" label=say::cancel() press=layers::close />
                <Answer label=say::restore_anyway() then=go_on />
            </Dialog>
        }
    });
    true
}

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
