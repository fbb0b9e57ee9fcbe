use dobbar_protocol::{Action, PageName};
use leptos::prelude::*;

use super::named::open;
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
    view! {
        <Page title=say::menu()>
            <nav class="rows">
                <Show when=move || practice_waiting.get()>
                    <Button look="row" icon="play" label=say::back_to_practice() press=|| play(Action::ChoosePractice) />
                </Show>
                <Button look="row" icon="layout-grid" label=say::more_games() press=|| open(PageName::MoreGames) />
                <Button look="row" icon="puzzle" label=say::train() press=|| open(PageName::Train) />
                <Button look="row" icon="coins" label=say::why_it_ends() press=|| open(PageName::MakingChange) />
                <Button look="row" icon="history" label=say::history() press=|| open(PageName::History) />
                <Button look="row" icon="clipboard-paste" label=say::paste_a_game() press=|| open(PageName::Paste) />
                <Button look="row" icon="settings" label=say::settings() press=|| open(PageName::Settings) />
            </nav>
            <p class="note centred">{say::about(words::digits(env!("CARGO_PKG_VERSION")))}</p>
            <div class="buttons quiet">
                <Button look="link" label=say::privacy() press=|| open(PageName::Privacy) />
                <Button look="link" label=say::licences() press=|| open(PageName::Licences) />
            </div>
        </Page>
    }
}
