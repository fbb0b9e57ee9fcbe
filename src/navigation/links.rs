//! Following a link, whether it came in the browser's address or from the system.

use dobbar_protocol::{Cause, PageName, RequestError, TakeLink};
use leptos::{prelude::*, task::spawn_local};

use super::open;
use crate::{
    language::say,
    later, layers,
    state::{request, state},
    widgets::{Button, Dialog},
    words,
};

pub fn follow_browsers_link(fragment: String) {
    // Facebook adds "#_=_" to links that have no fragment.
    if fragment.chars().nth(1).is_some_and(char::is_alphabetic) {
        // A page's own link also comes back with every reload.
        let is_game = PageName::find(&fragment).is_none();
        let last_link = is_game.then(|| fragment.clone());
        follow(fragment);
        state().last_link.set(last_link);
    }
}

/// If the core has one. An address with no fragment only opens the app.
pub fn follow_systems_link() {
    request(TakeLink, |address| {
        if let Some((_, fragment)) = address.as_deref().and_then(layers::split_at_fragment) {
            layers::close_all();
            follow(fragment);
        }
    });
}

fn follow(fragment: String) {
    spawn_local(async {
        later::open_link(fragment).await.unwrap_or_else(|_| later::say_not_fetched())
    });
}

pub fn open_link(fragment: String) {
    open::open_link(fragment, refuse);
}

fn refuse(error: &RequestError) {
    state().last_link.set(None);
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
