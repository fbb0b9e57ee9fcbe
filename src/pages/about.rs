//! What the app does with a player's data, and the licences of all that it ships.

use dobbar_protocol::{Cause, PageName};
use leptos::{prelude::*, task::spawn_local};

use crate::{
    ipc,
    language::say,
    layers,
    navigation::open_page,
    state::peek,
    widgets::{Button, Icon, Page},
    words,
};

#[component]
pub fn PrivacyPage() -> impl IntoView {
    let (has_server, site) = peek(|view| (view.has_server, view.site.clone()));
    view! {
        <Page title=say::privacy()>
            <p class="lead">{say::privacy_lead()}</p>
            <p>{say::privacy_device()}</p>
            <p>{say::privacy_sharing()}</p>
            <h2>{say::account()}</h2>
            <p>{say::privacy_account()}</p>
            <p>{say::privacy_deleting()}</p>
            {has_server.then(|| view! { <Button icon="user" label=say::account() press=|| open_page(PageName::Account) /> })}
            {site.map(|site| view! {
                <div class="rows">
                    <a class="row" href=format!("{site}privacy.html") target=ipc::target_for_outside() rel="noreferrer">
                        <span>{say::who_runs_it()}</span>
                        <Icon name="external-link" />
                    </a>
                </div>
            })}
        </Page>
    }
}

#[component]
pub fn LicencesPage() -> impl IntoView {
    let row =
        |label, file| view! { <Button look="row" label press=move || open_licence(label, file) /> };
    view! {
        <Page title=say::licences()>
            <nav class="rows">
                {row(say::app_name(), "LICENSE")}
                {row(say::the_type(), "licences/Baloo-2.txt")}
                {row(say::the_icons(), "licences/Lucide.txt")}
                {row(say::the_libraries(), "licences/libraries.txt")}
            </nav>
        </Page>
    }
}

fn open_licence(title: &'static str, file: &'static str) {
    layers::open_page(move || {
        let text = RwSignal::new(String::new());
        spawn_local(async move {
            let read = ipc::read_file(file).await;
            text.try_set(read.unwrap_or_else(|| words::error(&Cause::NotPossible.into())));
        });
        view! { <Page title wide=true><pre class="licence" lang="en">{text}</pre></Page> }
    });
}
