//! The pages that have names.

use dobbar_protocol::PageName;
use leptos::prelude::*;

use super::{
    about::{LicencesPage, PrivacyPage},
    account::AccountPage,
    backup::BackupPage,
    gallery::Gallery,
    help::HelpPage,
    history::HistoryPage,
    lesson,
    menu::Menu,
    own::OwnPage,
    paste::PastePage,
    settings::SettingsPage,
    train::{TrainPage, analysis::AnalysisPage},
};
use crate::{layers, state::peek};

pub fn open(name: PageName) {
    let rules = peek(|view| view.game.rules.clone());
    lesson::open_steps_before(name);
    layers::open_named_page(name, move || match name {
        PageName::Menu => Menu().into_any(),
        PageName::HowToPlay => view! { <HelpPage rules=rules.clone() /> }.into_any(),
        PageName::MoreGames => Gallery().into_any(),
        PageName::YourOwn => OwnPage().into_any(),
        PageName::FreeGame
        | PageName::MakingChange
        | PageName::RunningOut
        | PageName::OtherCoins
        | PageName::Gaps
        | PageName::Theorem
        | PageName::Escapes => lesson::page(name),
        PageName::History => HistoryPage().into_any(),
        PageName::Paste => PastePage().into_any(),
        PageName::Backup => BackupPage().into_any(),
        PageName::Account => AccountPage().into_any(),
        PageName::Settings => SettingsPage().into_any(),
        PageName::Train => TrainPage().into_any(),
        PageName::Analysis => view! { <AnalysisPage cells=None /> }.into_any(),
        PageName::Privacy => PrivacyPage().into_any(),
        PageName::Licences => LicencesPage().into_any(),
    });
}
