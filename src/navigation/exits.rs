//! The ways out of a browser's page: to the real browser from inside another app, and to the app.

use dobbar_protocol::{AskCarry, Cause, Exit, PageName};
use leptos::{prelude::*, task::spawn_local};

use super::open_page;
use crate::{
    ipc,
    language::say,
    layers,
    sharing::copy_by_hand,
    state::{peek, show_error, state, toast},
    widgets::{Button, Dialog},
};

/// What goes along.
#[derive(Clone, Copy, PartialEq)]
pub enum Taking {
    /// The player's games, name and groups.
    Everything,
    LastLink,
}

/// Nothing, where there is no such way out.
#[component]
pub fn ExitLink(exit: Exit, taking: Taking) -> impl IntoView {
    let is_open = ipc::exits().contains(&exit);
    let icon = if exit == Exit::App { "smartphone" } else { "external-link" };
    move || {
        let has_something = taking == Taking::Everything || state().last_link.read().is_some();
        let press = move || spawn_local(leave(exit, taking));
        (is_open && has_something)
            .then(|| view! { <Button look="link" icon label=say::open_in(exit) press /> })
    }
}

async fn leave(exit: Exit, taking: Taking) {
    let fragment = match state().last_link.get_untracked().filter(|_| taking == Taking::LastLink) {
        Some(link) => link,
        None => match ipc::ask(AskCarry).await {
            Ok(backup) => backup,
            Err(error) if error.cause == Cause::TooLarge => {
                toast(say::too_much_to_carry());
                return open_page(PageName::Backup);
            }
            Err(error) => return show_error(&error),
        },
    };
    let leaving = ipc::leave(exit, &fragment).await;
    let link = peek(|view| view.site.clone()).unwrap_or_default() + &fragment;
    if !leaving.has_left {
        layers::open_dialog(move || {
            let by_hand = (!leaving.is_copied).then(|| copy_by_hand(link.clone()));
            view! {
                <Dialog title=say::open_in(exit)>
                    <p>{leaving.is_copied.then(say::link_is_copied)} " " {say::paste_in(exit)}</p>
                    {by_hand}
                    <Button look="pill main" label=say::got_it() press=layers::close />
                </Dialog>
            }
        });
    }
}
