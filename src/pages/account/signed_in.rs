use dobbar_protocol::{AccountAct, AskStandings, SyncState};
use leptos::prelude::*;

use super::{Account, Form, standings::standings};
use crate::{
    language::say,
    layers,
    state::tell,
    widgets::{Button, Dialog, Switch, TextField, loaded},
    words,
};

#[component]
pub(super) fn SignedIn(account: Account) -> impl IntoView {
    let view = account.view;
    let sync = move || match view.read().sync {
        SyncState::Working => say::syncing().into(),
        SyncState::Done => say::synced().into(),
        SyncState::Failed(cause) => say::sync_waits(words::problem(&cause.into())),
    };
    let changes = Memo::new(move |_| view.with(|view| (view.sync, view.listed)));
    let latest = move || {
        // Read, and not just tracked: a memo that nobody reads never notifies.
        changes.get();
        AskStandings
    };
    view! {
        <h2><bdi>{move || view.get().name}</bdi></h2>
        <p class="note" role="status">{sync}</p>
        <h2>{say::standings()}</h2>
        {loaded(latest, standings)}
        <div class="rows">
            <Switch
                label=say::be_listed()
                on=Signal::derive(move || view.read().listed)
                set=move |on| {
                    view.notify();
                    account.send(AccountAct::BeListed(on));
                }
            />
            <Button look="row" icon="refresh-cw" label=say::sync_now() press=move || account.send(AccountAct::SyncNow) />
            <Button look="row" icon="settings" label=say::change_password() press=move || layers::open_dialog(move || change_password(account)) />
            <Button look="row" icon="user" label=say::sign_out() press=move || account.send(AccountAct::SignOut) />
            <Button look="row" icon="x" label=say::delete_account() press=move || layers::open_dialog(move || delete(account)) />
        </div>
    }
}

fn change_password(account: Account) -> impl IntoView {
    let [old, new] = [(); 2].map(|()| RwSignal::new(String::new()));
    let action = move || AccountAct::ChangePassword { old: old.get(), new: new.get() };
    let done = || {
        layers::close();
        tell(say::password_changed());
    };
    view! {
        <Dialog title=say::change_password()>
            <Form account submit=say::change_password() action done>
                <TextField label=say::password() text=old kind="password" autocomplete="current-password" />
                <TextField label=say::new_password() text=new kind="password" autocomplete="new-password" />
            </Form>
        </Dialog>
    }
}

fn delete(account: Account) -> impl IntoView {
    let password = RwSignal::new(String::new());
    let action = move || AccountAct::Delete { password: password.get() };
    view! {
        <Dialog title=say::delete_account()>
            <p>{say::delete_why()}</p>
            <Form account submit=say::delete_for_good() action done=layers::close>
                <TextField label=say::password() text=password kind="password" autocomplete="current-password" />
            </Form>
        </Dialog>
    }
}
