use dobbar_protocol::AccountAct;
use leptos::prelude::*;

use super::{
    form::{Account, Form},
    status::Status,
};
use crate::{
    language::say,
    layers::open_dialog,
    widgets::{Button, Dialog, Switch, TextField, Waiting},
};

#[component]
pub fn SignedIn(account: Account) -> impl IntoView {
    let name = account.part(|view| view.name.clone());
    let listed = account.part(|view| view.listed);
    // Also read when an action ends, so that the switch goes back if the server refused.
    let is_listed = Signal::derive(move || {
        account.busy.track();
        listed.get()
    });
    view! {
        <h2><bdi>{name}</bdi></h2>
        <Status status=account.part(|view| view.sync.clone()) />
        <div class="rows">
            <Switch label=say::be_listed() on=is_listed set=move |on| account.send(AccountAct::BeListed(on)) />
            <Button look="row" icon="refresh-cw" label=say::sync_now() press=move || account.send(AccountAct::SyncNow) />
            <Button look="row" icon="settings" label=say::change_password() press=|| open_dialog(change_password) />
            <Button look="row" icon="rotate-ccw" label=say::new_recovery_code() press=|| open_dialog(new_recovery_code) />
            <Button look="row" icon="user" label=say::sign_out() press=move || account.send(AccountAct::SignOut) />
            <Button look="row" icon="x" label=say::delete_account() press=|| open_dialog(delete) />
        </div>
        <div class="floating"><Waiting when=account.busy label=say::waiting_for_server() /></div>
    }
}

fn password_field(text: RwSignal<String>) -> impl IntoView {
    view! { <TextField label=say::password() text kind="password" autocomplete="current-password" /> }
}

fn change_password() -> impl IntoView {
    let [old, new] = [(); 2].map(|()| RwSignal::new(String::new()));
    let action = move || AccountAct::ChangePassword { old: old.get(), new: new.get() };
    view! {
        <Dialog title=say::change_password()>
            <Form label=say::change_password() action closes=true success=say::password_changed()>
                {password_field(old)}
                <TextField label=say::new_password() text=new kind="password" autocomplete="new-password" />
            </Form>
        </Dialog>
    }
}

fn new_recovery_code() -> impl IntoView {
    let password = RwSignal::new(String::new());
    let action = move || AccountAct::NewRecoveryCode { password: password.get() };
    view! {
        <Dialog title=say::new_recovery_code()>
            <p>{say::new_recovery_code_why()}</p>
            <Form label=say::get_a_new_code() action closes=true>{password_field(password)}</Form>
        </Dialog>
    }
}

fn delete() -> impl IntoView {
    let password = RwSignal::new(String::new());
    let action = move || AccountAct::Delete { password: password.get() };
    view! {
        <Dialog title=say::delete_account()>
            <p>{say::delete_why()}</p>
            <Form label=say::delete_for_good() action closes=true success=say::account_deleted()>
                {password_field(password)}
            </Form>
        </Dialog>
    }
}
