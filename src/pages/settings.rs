use dobbar_protocol::{BoardSize, Pace, PageName, Settings, Theme, VariantArray};
use leptos::prelude::*;

use crate::{
    game::sound,
    language::{self, LANGUAGES, say},
    navigation::open_page,
    reminder::RemindMe,
    state::{change_settings, part, peek, state},
    widgets::{Button, Page, Segments, Select, Switch, named},
    words,
};

fn setting<T: Send + Sync + 'static>(
    read: impl Fn(&Settings) -> T + Send + Sync + 'static,
) -> Signal<T> {
    Signal::derive(move || read(&state().settings.read()))
}

fn switch(label: &'static str, field: fn(&mut Settings) -> &mut bool) -> impl IntoView {
    let on = setting(move |settings| *field(&mut settings.clone()));
    view! { <Switch label on set=move |on| change_settings(move |settings| *field(settings) = on) /> }
}

#[component]
pub fn SettingsPage() -> impl IntoView {
    // Following the system comes first, then each language under its own name.
    let mut languages = vec![(None, say::system_language().into())];
    languages.extend(LANGUAGES.iter().map(|language| (Some(language.code), language.name.into())));
    let language = setting(|settings| {
        let mut codes = LANGUAGES.iter().map(|language| language.code);
        codes.find(|&code| Some(code) == settings.language.as_deref())
    });
    let choose_language = |code: Option<&'static str>| {
        change_settings(move |settings| settings.language = code.map(String::from));
    };
    let has_own_digits = !language::current().digits.is_ascii();
    let has_server = part(|view| view.has_server);
    let is_shared = peek(|view| view.turn_of.is_some());
    let sharing = if is_shared { say::players() } else { say::share_this_device() };
    view! {
        <Page title=say::settings() wide=true>
            <div class="columns">
                <div>
                    <Segments label=say::language() options=languages chosen=language choose=choose_language />
                    <Segments
                        label=say::theme()
                        options=named(Theme::VARIANTS, say::theme_name)
                        chosen=setting(|settings| settings.theme)
                        choose=|theme| change_settings(move |settings| settings.theme = theme)
                    />
                    <Select
                        label=say::animation()
                        options=named(Pace::VARIANTS, say::pace_name)
                        chosen=setting(|settings| settings.pace)
                        choose=|pace| change_settings(move |settings| settings.pace = pace)
                    />
                    <div class="when-wide">
                        <Select
                            label=say::board_size()
                            options=named(BoardSize::VARIANTS, say::size_name)
                            chosen=setting(|settings| settings.board_size.unwrap_or_default())
                            choose=|size| change_settings(move |settings| settings.board_size = Some(size))
                        />
                    </div>
                </div>
                <div>
                    <div class="rows">
                        {has_own_digits.then(|| switch(say::local_digits(), |settings| &mut settings.local_digits))}
                        <Switch label=say::sound() on=part(sound::is_on) set=|on| change_settings(move |settings| settings.all_sounds = Some(on)) />
                        {switch(say::haptics(), |settings| &mut settings.haptics)}
                        {switch(say::on_screen_arrows(), |settings| &mut settings.arrows)}
                        <Switch label=say::coach_on() on=setting(|settings| settings.coach_on == Some(true)) set=|on| change_settings(move |settings| settings.coach_on = Some(on)) />
                        <Switch label=say::show_counts() on=setting(|settings| settings.counts == Some(true)) set=|on| change_settings(move |settings| settings.counts = Some(on)) />
                        {switch(say::ask_first(), |settings| &mut settings.ask_first)}
                    </div>
                    <nav class="rows">
                        <Button look="row" icon="users" label=sharing press=|| open_page(PageName::Players) />
                        <Show when=move || has_server.get()>
                            <Button look="row" icon="user" label=say::account() press=|| open_page(PageName::Account) />
                        </Show>
                        <Button look="row" icon="hard-drive" label=say::backup() press=|| open_page(PageName::Backup) />
                        <RemindMe look="row" />
                    </nav>
                </div>
            </div>
            <p class="note centred">{say::about(words::digits(env!("CARGO_PKG_VERSION")))}</p>
            <div class="buttons quiet">
                <Button look="link" label=say::privacy() press=|| open_page(PageName::Privacy) />
                <Button look="link" label=say::licences() press=|| open_page(PageName::Licences) />
                <Show when=move || !has_server.get()>
                    <Button look="link" label=say::own_server() press=|| open_page(PageName::Account) />
                </Show>
            </div>
        </Page>
    }
}
