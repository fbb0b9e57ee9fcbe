//! Sending the account's actions, from a button or from a form.

use dobbar_protocol::{AccountAct, AccountView, RequestError};
use leptos::{prelude::*, task::spawn_local};

use crate::{
    ipc,
    language::say,
    layers,
    state::{refresh, show_error, state, toast},
    widgets::{self, Answered, Button, Dialog},
};

#[derive(Clone, Copy)]
pub struct Account {
    view: Memo<Option<AccountView>>,
    /// A button's action has been sent, and not yet answered.
    pub busy: RwSignal<bool>,
}

impl Account {
    pub fn new(view: Memo<Option<AccountView>>) -> Self {
        Self { view, busy: RwSignal::new(false) }
    }

    /// One part of the account's view, which notifies only when that part changes.
    pub fn part<T: Default + PartialEq + Send + Sync + 'static>(
        self,
        pick: fn(&AccountView) -> T,
    ) -> Memo<T> {
        Memo::new(move |_| self.view.read().as_ref().map(pick).unwrap_or_default())
    }

    pub fn send(self, action: AccountAct) {
        if !self.busy.get_untracked() {
            self.busy.set(true);
            submit(action, move |outcome| {
                self.busy.try_set(false);
                outcome.unwrap_or_else(|error| show_error(&error));
            });
        }
    }
}

/// The page then loads its view again, so that it never shows an answer that sync has overtaken.
fn submit(action: AccountAct, answered: impl FnOnce(Result<(), RequestError>) + 'static) {
    spawn_local(async move {
        let answer = ipc::ask(action).await;
        let code = answer.as_ref().ok().and_then(|view| view.recovery_code.clone());
        answered(answer.map(drop));
        // Shown even if the player has left the page, since it is never sent again.
        if let Some(code) = code {
            layers::open_dialog(move || recovery_code(code.clone()));
        }
        state().account_changed.notify();
        refresh();
    });
}

fn recovery_code(code: String) -> impl IntoView {
    view! {
        <Dialog title=say::recovery_code()>
            <p>{say::recovery_code_why()}</p>
            <p class="code">{code}</p>
            <Button look="pill main" label=say::written_down() press=layers::close />
        </Dialog>
    }
}

#[component]
pub fn Form(
    label: &'static str,
    action: impl Fn() -> AccountAct + 'static,
    /// The form is in a dialog, which closes when the action succeeds.
    #[prop(optional)]
    closes: bool,
    /// Tells the player that it succeeded.
    #[prop(optional)]
    success: Option<&'static str>,
    children: Children,
) -> impl IntoView {
    let send = move |answered: Answered| {
        submit(action(), move |outcome| {
            let is_done = outcome.is_ok();
            if answered(outcome) && is_done && closes {
                layers::close();
            }
            success.filter(|_| is_done).into_iter().for_each(toast);
        });
    };
    view! { <widgets::Form label waiting=say::waiting_for_server() send children /> }
}
