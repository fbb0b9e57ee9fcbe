//! The pages that have names, and the links that lead to a page or a game.

use dobbar_protocol::{Cause, PageName, RequestError};
use leptos::prelude::*;

use super::{
    account::AccountPage, backup::BackupPage, change::ChangePage, free::FreePage, gallery::Gallery,
    help::HelpPage, history::HistoryPage, menu::Menu, open::open_pasted, own::OwnPage,
    paste::PastePage, settings::SettingsPage,
};
use crate::{
    language::say,
    layers,
    state::peek,
    widgets::{Button, Dialog},
    words,
};

pub fn open(name: PageName) {
    let rules = peek(|view| view.game.rules.clone());
    layers::open_named_page(name, move || match name {
        PageName::Menu => Menu().into_any(),
        PageName::HowToPlay => view! { <HelpPage rules=rules.clone() /> }.into_any(),
        PageName::MoreGames => Gallery().into_any(),
        PageName::YourOwn => OwnPage().into_any(),
        PageName::FreeGame => FreePage().into_any(),
        PageName::MakingChange => ChangePage().into_any(),
        PageName::History => HistoryPage().into_any(),
        PageName::Paste => PastePage().into_any(),
        PageName::Backup => BackupPage().into_any(),
        PageName::Account => AccountPage().into_any(),
        PageName::Settings => SettingsPage().into_any(),
    });
}

pub fn follow_link(fragment: String) {
    // Facebook adds "#_=_" to links that have no fragment.
    if fragment.chars().nth(1).is_some_and(char::is_alphabetic) {
        open_pasted(fragment, refuse_link);
    }
}

fn refuse_link(error: &RequestError) {
    let why = match error.cause {
        Cause::NoRecord => words::error(&Cause::LinkCutShort.into()),
        _ => words::error(error),
    };
    layers::open_dialog(move || {
        let why = why.clone();
        view! {
            <Dialog title=say::bad_link()>
                <p>{why}</p>
                <Button look="pill main" label=say::to_the_game() press=layers::close />
            </Dialog>
        }
    });
}
