use dobbar_protocol::{Pace, Settings, Theme};
use leptos::prelude::*;

use crate::{
    language::{self, LANGUAGES, say},
    state::{prefer, state},
    widgets::{Page, Segments, Select, Switch, labels},
};

const THEMES: [Theme; 3] = [Theme::System, Theme::Light, Theme::Dark];
const PACES: [Pace; 5] = [Pace::System, Pace::Off, Pace::Slow, Pace::Normal, Pace::Quick];

fn setting<T: Send + Sync + 'static>(
    read: impl Fn(&Settings) -> T + Send + Sync + 'static,
) -> Signal<T> {
    Signal::derive(move || read(&state().settings.read()))
}

fn switch(label: &'static str, field: fn(&mut Settings) -> &mut bool) -> impl IntoView {
    let on = setting(move |settings| *field(&mut settings.clone()));
    view! { <Switch label on set=move |on| prefer(move |settings| *field(settings) = on) /> }
}

#[component]
pub fn SettingsPage() -> impl IntoView {
    // Following the system comes first, then each language under its own name.
    let names = LANGUAGES.iter().map(|language| language.name);
    let languages: Vec<String> =
        [say::themes(0)].into_iter().chain(names).map(String::from).collect();
    let language = setting(|settings| {
        let chosen = settings.language.as_deref();
        LANGUAGES.iter().position(|language| Some(language.code) == chosen).map_or(0, |at| at + 1)
    });
    let choose_language = |index: usize| {
        let code = index.checked_sub(1).map(|at| LANGUAGES[at].code.into());
        prefer(|settings| settings.language = code);
    };
    let has_own_digits = !language::current().digits.is_ascii();
    view! {
        <Page title=say::preferences()>
            <Segments label=say::language() options=languages chosen=language choose=choose_language />
            <Segments
                label=say::theme()
                options=labels(THEMES.len(), say::themes)
                chosen=setting(|settings| settings.theme as usize)
                choose=|index: usize| prefer(move |settings| settings.theme = THEMES[index])
            />
            <Select
                label=say::animation()
                options=labels(PACES.len(), say::paces)
                chosen=setting(|settings| settings.pace as usize)
                choose=|index: usize| prefer(move |settings| settings.pace = PACES[index % PACES.len()])
            />
            <div class="rows">
                {has_own_digits.then(|| switch(say::local_digits(), |settings| &mut settings.local_digits))}
                {switch(say::on_screen_arrows(), |settings| &mut settings.arrows)}
                {switch(say::haptics(), |settings| &mut settings.haptics)}
                {switch(say::sound(), |settings| &mut settings.sound)}
                {switch(say::ask_first(), |settings| &mut settings.ask_first)}
            </div>
        </Page>
    }
}
