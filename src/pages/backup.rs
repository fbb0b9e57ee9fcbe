//! Backing up to a file, and restoring from one.

use dobbar_protocol::{BackUp, BackedUp, Exit, Keeping, RequestError, Saved};
use leptos::{prelude::*, task::spawn_local};

use crate::{
    ipc,
    language::say,
    navigation::{ExitLink, Taking, restore_a_file},
    sharing::share_backup,
    state::{part, state, toast},
    widgets::{Button, Page, Waiting, error_message},
    words,
};

#[component]
pub fn BackupPage() -> impl IntoView {
    let (busy, error) = (state().is_opening, RwSignal::new(None));
    let restore = move || {
        error.set(None);
        restore_a_file(move |why: &RequestError| _ = error.try_set(Some(why.clone())));
    };
    let about = part(|view| match &view.turn_of {
        Some(player) => say::backup_of(words::player(player)),
        None => say::backup_about().into(),
    });
    view! {
        <Page title=say::backup()>
            <p>{about}</p>
            <BackUpButtons />
            <p>{say::restore_about()}</p>
            <Button icon="upload" label=say::restore() disabled=busy press=restore />
            <Waiting when=busy label=say::working() />
            {move || error.read().as_ref().map(error_message)}
            <KeepingAdvice />
            <ExitLink exit=Exit::Browser taking=Taking::Everything />
            <ExitLink exit=Exit::App taking=Taking::Everything />
        </Page>
    }
}

/// For the player on the board.
#[component]
pub fn BackUpButtons() -> impl IntoView {
    let (busy, error, offered) = (RwSignal::new(false), RwSignal::new(None), RwSignal::new(None));
    let back_up = move || {
        busy.set(true);
        spawn_local(async move {
            let outcome = ipc::ask(BackUp).await.map(|BackedUp { games, file }| match file {
                Saved::Written => toast(say::backed_up(words::number(games))),
                Saved::Offered => {
                    _ = offered.try_set(Some(say::backup_offered(words::number(games))))
                }
                Saved::Cancelled => {}
            });
            error.try_set(outcome.err());
            busy.try_set(false);
        });
    };
    view! {
        <Button look="pill main" icon="download" label=say::back_up() disabled=busy press=back_up />
        <div role="status">{move || offered.get().map(|words| view! { <p class="panel">{words}</p> })}</div>
        <Button look="link" icon="share-2" label=say::send_as_text() disabled=busy press=share_backup />
        <Waiting when=busy label=say::working() />
        {move || error.read().as_ref().map(error_message)}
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
