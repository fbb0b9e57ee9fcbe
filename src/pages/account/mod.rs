//! The optional account.

mod signed_in;
mod signed_out;
mod standings;

use dobbar_protocol::{AccountAct, AccountView, Action, Problem, SyncState};
use leptos::{ev, prelude::*, task::spawn_local};

use crate::{
    ipc,
    language::say,
    layers,
    state::{act, request},
    timers::{after, on_window},
    widgets::{Button, Dialog, Page, loaded, refusal},
};

const RECHECK_MILLIS: u64 = 1000;

#[derive(Clone, Copy)]
struct Account {
    view: RwSignal<AccountView>,
}

#[component]
pub fn AccountPage() -> impl IntoView {
    let page = |first: AccountView| {
        let account = Account { view: RwSignal::new(first) };
        // The shell nudges the page when a sync ends.
        on_window(ev::Custom::<ev::Event>::new("dobbar-look"), move |_| {
            account.send(AccountAct::Look)
        });
        // A quick sync can end before this page has heard that it began.
        Effect::new(move || {
            if account.view.with(|view| view.sync == SyncState::Working && view.name.is_some()) {
                after(RECHECK_MILLIS, move || account.send(AccountAct::Look));
            }
        });
        let signed_in = Memo::new(move |_| account.view.read().name.is_some());
        move || match signed_in.get() {
            true => view! { <signed_in::SignedIn account /> }.into_any(),
            false => view! { <signed_out::SignedOut account /> }.into_any(),
        }
    };
    view! { <Page title=say::account()>{loaded(|| AccountAct::Look, page)}</Page> }
}

impl Account {
    fn send(self, action: AccountAct) {
        request(action, move |view| self.show(view));
    }

    fn show(self, view: AccountView) {
        if let Some(code) = view.recovery_code.clone() {
            layers::open_dialog(move || recovery_code(code.clone()));
        }
        if view.sync == SyncState::Done {
            act(Action::Look);
        }
        self.view.try_set(view);
    }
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

/// Fields, and a button that sends what they hold. A refusal shows in place and loses no typing.
#[component]
fn Form(
    account: Account,
    submit: &'static str,
    action: impl Fn() -> AccountAct + 'static,
    #[prop(optional)] done: Option<fn()>,
    children: Children,
) -> impl IntoView {
    let (busy, problem) = (RwSignal::new(false), RwSignal::new(None::<Problem>));
    let send = move |event: ev::SubmitEvent| {
        event.prevent_default();
        if busy.get_untracked() {
            return;
        }
        busy.set(true);
        let action = untrack(&action);
        spawn_local(async move {
            let answer = ipc::ask(action).await;
            let is_still_open = busy.try_set(false).is_none();
            problem.try_set(answer.as_ref().err().cloned());
            if let Ok(view) = answer {
                if let Some(done) = done.filter(|_| is_still_open) {
                    done();
                }
                account.show(view);
            }
        });
    };
    view! {
        <form on:submit=send>
            {children()}
            {move || problem.read().as_ref().map(refusal)}
            <button class="pill main" aria-disabled=move || busy.get().then_some("true")>{submit}</button>
        </form>
    }
}
