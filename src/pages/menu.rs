use dobbar_protocol::{Action, WatchTarget};
use leptos::prelude::*;

use super::{
    account::AccountPage, backup::BackupPage, gallery::Gallery, history::HistoryPage, open::watch,
    paste::PastePage, replay::open_replay, settings::SettingsPage,
};
use crate::{
    actions::play,
    language::say,
    layers::open_page,
    state::part,
    widgets::{Button, Page},
    words,
};

#[component]
pub fn Menu() -> impl IntoView {
    let practice_waiting = part(|view| view.practice_waiting);
    let watch_waiting = part(|view| view.watch_waiting);
    view! {
        <Page title=say::menu()>
            <nav class="rows">
                <Show when=move || practice_waiting.get()>
                    <Button look="row" icon="play" label=say::back_to_practice() press=|| play(Action::ChoosePractice) />
                </Show>
                <Show when=move || watch_waiting.get()>
                    <Button look="row" icon="play" label=say::watch_put_off() press=|| watch(WatchTarget::PutOff, open_replay) />
                </Show>
                <Button look="row" icon="layout-grid" label=say::more_games() press=|| open_page(Gallery) />
                <Button look="row" icon="history" label=say::history() press=|| open_page(HistoryPage) />
                <Button look="row" icon="clipboard-paste" label=say::paste_a_game() press=|| open_page(PastePage) />
                <Button look="row" icon="hard-drive" label=say::backup() press=|| open_page(BackupPage) />
                <Button look="row" icon="user" label=say::account() press=|| open_page(AccountPage) />
                <Button look="row" icon="settings" label=say::preferences() press=|| open_page(SettingsPage) />
            </nav>
            <p class="note centred">{say::about(words::digits(env!("CARGO_PKG_VERSION")))}</p>
        </Page>
    }
}
