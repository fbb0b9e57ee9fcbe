use dobbar_protocol::{Action, PageName};
use leptos::prelude::*;

use crate::{
    actions::play,
    language::say,
    navigation::open_page,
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
                <Button look="row" icon="layout-grid" label=say::more_games() press=|| open_page(PageName::MoreGames) />
                <Button look="row" icon="puzzle" label=say::train() press=|| open_page(PageName::Train) />
                <Button look="row" icon="coins" label=say::why_it_ends() press=|| open_page(PageName::MakingChange) />
                <Button look="row" icon="history" label=say::history() press=|| open_page(PageName::History) />
                <Button look="row" icon="clipboard-paste" label=say::paste_a_game() press=|| open_page(PageName::Paste) />
                <Button look="row" icon="settings" label=say::settings() press=|| open_page(PageName::Settings) />
            </nav>
            <p class="note centred">{say::about(words::digits(env!("CARGO_PKG_VERSION")))}</p>
            <div class="buttons quiet">
                <Button look="link" label=say::privacy() press=|| open_page(PageName::Privacy) />
                <Button look="link" label=say::licences() press=|| open_page(PageName::Licences) />
            </div>
        </Page>
    }
}
