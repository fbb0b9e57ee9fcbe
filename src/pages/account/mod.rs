//! The optional account.

mod form;
mod question;
mod signed_in;
mod signed_out;
mod status;

use dobbar_protocol::{AccountAct, AccountView, GamesQuestion};
use form::Account;
use leptos::prelude::*;

use crate::{
    language::say,
    state::state,
    widgets::{Page, error_message, load},
};

#[derive(Clone, PartialEq)]
enum Stage {
    SignedOut,
    Asking(GamesQuestion),
    SignedIn,
}

impl Stage {
    fn of(view: &AccountView) -> Self {
        match (&view.question, &view.name) {
            (Some(question), _) => Self::Asking(question.clone()),
            (None, Some(_)) => Self::SignedIn,
            (None, None) => Self::SignedOut,
        }
    }
}

#[component]
pub fn AccountPage() -> impl IntoView {
    let latest = load(|| {
        state().account_changed.track();
        AccountAct::Refresh
    });
    // It keeps the last good view, so that a failed refresh loses no typing.
    let view = Memo::new(move |last: Option<&Option<AccountView>>| {
        latest.get().and_then(Result::ok).or_else(|| last.cloned().flatten())
    });
    let stage = Memo::new(move |_| view.read().as_ref().map(Stage::of));
    let account = Account::new(view);
    view! {
        <Page title=say::account()>
            {move || latest.get()?.as_ref().err().map(error_message)}
            {move || stage.get().map(|stage| match stage {
                Stage::SignedOut => view! { <signed_out::SignedOut account /> }.into_any(),
                Stage::Asking(question) => view! { <question::Question account question /> }.into_any(),
                Stage::SignedIn => view! { <signed_in::SignedIn account /> }.into_any(),
            })}
        </Page>
    }
}
