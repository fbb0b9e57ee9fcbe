//! Everything behind the menu. Only [`crate::later`] calls into it, which keeps it out of the first file.

mod about;
mod account;
mod backup;
mod demonstration;
mod friends;
mod gallery;
mod help;
mod history;
mod learn;
mod lesson;
mod menu;
mod own;
mod paste;
mod players;
mod race;
mod review;
mod settings;
mod several;
mod styles;
mod whose_backup;

use dobbar_protocol::PageName;
use leptos::prelude::*;
pub use styles::add_styles;

use crate::{layers, navigation::Destination, state::peek};

pub fn show(destination: Destination) {
    match destination {
        Destination::Named(name) => show_named(name),
        Destination::Game { replay, to_learn } => review::open_game(replay, to_learn),
        Destination::Group(key) => friends::group::open(key),
        Destination::Challenge(luck) => friends::challenge::open(luck),
        Destination::Several(several) => several::open(several),
        Destination::Analysis(cells) => review::open_board(cells),
        Destination::WhoseBackup(name, games) => whose_backup::open(name, games),
        Destination::Stage(habit) => learn::level::open(habit),
        Destination::Puzzle(first) => learn::puzzle::open(first),
        Destination::Demonstration(rules) => demonstration::open(rules),
    }
}

fn show_named(name: PageName) {
    let rules = peek(|view| view.game.rules.clone());
    lesson::open_steps_before(name);
    layers::open_named_page(name, move || match name {
        PageName::Menu => menu::Menu().into_any(),
        PageName::HowToPlay => view! { <help::HelpPage rules=rules.clone() /> }.into_any(),
        PageName::MoreGames => gallery::Gallery().into_any(),
        PageName::YourOwn => own::OwnPage().into_any(),
        PageName::FreeGame
        | PageName::MakingChange
        | PageName::RunningOut
        | PageName::OtherCoins
        | PageName::Gaps
        | PageName::Theorem
        | PageName::Escapes => lesson::page(name),
        PageName::History => history::HistoryPage().into_any(),
        PageName::Paste => paste::PastePage().into_any(),
        PageName::Backup => backup::BackupPage().into_any(),
        PageName::Players => players::PlayersPage().into_any(),
        PageName::Account => account::AccountPage().into_any(),
        PageName::Settings => settings::SettingsPage().into_any(),
        PageName::Friends => friends::FriendsPage().into_any(),
        PageName::Learn => learn::LearnPage().into_any(),
        PageName::Analysis => review::editor_page(vec![0; 16]),
        PageName::Race => race::RacePage().into_any(),
        PageName::Privacy => about::PrivacyPage().into_any(),
        PageName::Licences => about::LicencesPage().into_any(),
    });
}
