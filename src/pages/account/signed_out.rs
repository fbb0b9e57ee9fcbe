use dobbar_protocol::AccountAct;
use leptos::prelude::*;

use super::form::{Account, Form};
use crate::{
    language::say,
    widgets::{Button, Segments, TextField, named},
};

#[component]
pub fn SignedOut(account: Account) -> impl IntoView {
    let server = account.part(|view| view.server.clone());
    let (address, editing) = (RwSignal::new(server.get_untracked()), RwSignal::new(false));
    let use_server = move || {
        editing.set(false);
        AccountAct::UseServer(address.get())
    };
    let choose_server = move || {
        view! {
            <Form label=say::use_server() action=use_server>
                <TextField label=say::server_address() text=address inputmode="url" />
                <p class="note">{say::server_note()}</p>
            </Form>
        }
    };
    let ended = account.part(|view| view.ended.clone());
    view! {
        {move || match ended.get() {
            Some(name) => view! { <p class="error" role="alert">{say::sign_in_ended(name)}</p> }.into_any(),
            None if server.read().is_empty() => view! { <p>{say::no_accounts_here()}</p> }.into_any(),
            None => view! { <p>{say::account_about()}</p> }.into_any(),
        }}
        <Show when=move || !server.read().is_empty()>
            <Ways name=ended.get_untracked().unwrap_or_default() />
            <Show when=move || ended.read().is_some()>
                <Button look="link" label=say::stay_signed_out() press=move || account.send(AccountAct::SignOut) />
            </Show>
            <p class="note centred">{move || say::server_is(server.get())}</p>
        </Show>
        <Show when=move || !server.read().is_empty() && !editing.get() && *address.read() == *server.read() fallback=choose_server>
            <Button look="link" label=say::change_server() press=move || editing.set(true) />
        </Show>
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    SignIn,
    SignUp,
    Recover,
}

impl Way {
    fn name(self) -> &'static str {
        match self {
            Self::SignIn => say::sign_in(),
            Self::SignUp => say::sign_up(),
            Self::Recover => say::recover(),
        }
    }
}

#[component]
fn Ways(name: String) -> impl IntoView {
    let way = RwSignal::new(Way::SignIn);
    let options = named(&[Way::SignIn, Way::SignUp, Way::Recover], Way::name);
    let [name, code, password] = [name, String::new(), String::new()].map(RwSignal::new);
    let action = move || {
        let (name, code, password) = (name.get(), code.get(), password.get());
        match way.get() {
            Way::SignIn => AccountAct::SignIn { name, password },
            Way::SignUp => AccountAct::SignUp { name, password },
            Way::Recover => AccountAct::Recover { name, code, password },
        }
    };
    let form = move || {
        let way = way.get();
        let (label, autocomplete) = match way {
            Way::SignIn => (say::password(), "current-password"),
            Way::SignUp | Way::Recover => (say::new_password(), "new-password"),
        };
        view! {
            <Form label=way.name() action>
                <TextField label=say::name() text=name autocomplete="username" />
                {(way == Way::Recover).then(|| view! { <TextField label=say::recovery_code() text=code /> })}
                <TextField label text=password kind="password" autocomplete />
            </Form>
        }
    };
    view! {
        <Segments label=say::account() hide_label=true options chosen=way choose=move |to| way.set(to) />
        {form}
    }
}
