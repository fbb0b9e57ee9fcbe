use dobbar_protocol::{AccountAct, SyncState};
use leptos::prelude::*;

use super::{Account, Form};
use crate::{
    language::say,
    widgets::{Button, Segments, TextField, labels, refusal},
};

#[component]
pub(super) fn SignedOut(account: Account) -> impl IntoView {
    let server = Memo::new(move |_| account.view.read().server.clone());
    let (address, editing) = (RwSignal::new(server.get_untracked()), RwSignal::new(false));
    let use_server = move || {
        editing.set(false);
        AccountAct::UseServer(address.get())
    };
    let choose_server = move || {
        view! {
            <Form account submit=say::use_server() action=use_server>
                <TextField label=say::server_address() text=address inputmode="url" />
                <p class="note">{say::server_note()}</p>
            </Form>
        }
    };
    let ended = move || match account.view.read().sync {
        SyncState::Failed(cause) => Some(refusal(&cause.into())),
        _ => None,
    };
    view! {
        <p>{say::account_about()}</p>
        {ended}
        <Show when=move || !server.read().is_empty()>
            <Ways account />
            <p class="note centred">{move || say::server_is(server.get())}</p>
        </Show>
        <Show when=move || !server.read().is_empty() && !editing.get() && *address.read() == *server.read() fallback=choose_server>
            <Button look="link" label=say::change_server() press=move || editing.set(true) />
        </Show>
    }
}

#[component]
fn Ways(account: Account) -> impl IntoView {
    let way = RwSignal::new(0);
    let [name, code, password] = [(); 3].map(|()| RwSignal::new(String::new()));
    let action = move || {
        let (name, code, password) = (name.get(), code.get(), password.get());
        match way.get() {
            0 => AccountAct::SignIn { name, password },
            1 => AccountAct::SignUp { name, password },
            _ => AccountAct::Recover { name, code, password },
        }
    };
    let form = move || {
        let way = way.get();
        let (label, autocomplete) = match way {
            0 => (say::password(), "current-password"),
            _ => (say::new_password(), "new-password"),
        };
        view! {
            <Form account submit=say::account_ways(way) action>
                <TextField label=say::name() text=name autocomplete="username" />
                {(way == 2).then(|| view! { <TextField label=say::recovery_code() text=code /> })}
                <TextField label text=password kind="password" autocomplete />
            </Form>
        }
    };
    view! {
        <Segments label=say::account() hide_label=true options=labels(3, say::account_ways) chosen=way choose=move |to| way.set(to) />
        {form}
    }
}
