use dobbar_protocol::{Action, PageName, WatchTarget};
use leptos::prelude::*;

use super::{named::open, open::watch, replay::open_replay};
use crate::{
    actions::play,
    language::say,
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
                <Button look="row" icon="layout-grid" label=say::more_games() press=|| open(PageName::MoreGames) />
                <Button look="row" icon="history" label=say::history() press=|| open(PageName::History) />
                <Button look="row" icon="clipboard-paste" label=say::paste_a_game() press=|| open(PageName::Paste) />
                <Button look="row" icon="hard-drive" label=say::backup() press=|| open(PageName::Backup) />
                <Button look="row" icon="user" label=say::account() press=|| open(PageName::Account) />
                <Button look="row" icon="settings" label=say::preferences() press=|| open(PageName::Preferences) />
            </nav>
            <p class="note centred">{say::about(words::digits(env!("CARGO_PKG_VERSION")))}</p>
        </Page>
    }
}
