//! The few questions that friends raise: the player's name, a new group's, and whether to join one.

use std::sync::Arc;

use dobbar_protocol::{
    Action, AnswerInvitation, Date, Exit, FriendsAct, Invitation, Person, RequestError, StartGroup,
};
use leptos::prelude::*;

use super::names;
use crate::{
    actions::Then,
    ipc,
    language::say,
    layers,
    navigation::{ExitLink, Taking, answer_invitation},
    sharing::share_table,
    state::{peek, perform},
    widgets::{Answer, Answered, Answers, Button, Dialog, Form, TextField},
    words,
};

/// With an empty name, the player goes without one and is not asked again.
async fn set_name(typed: String) -> Result<(), RequestError> {
    ipc::ask(FriendsAct::Name(Some(typed).filter(|it| !it.trim().is_empty()))).await?;
    perform(Action::Refresh).await;
    Ok(())
}

/// Closes the form's dialog and goes on, once any name has been kept.
fn after_naming(name: Option<RwSignal<String>>, answered: Answered, then: Then) {
    let typed = name.map(|name| name.get_untracked());
    ipc::enqueue(async move {
        let named = if let Some(typed) = typed { set_name(typed).await } else { Ok(()) };
        if named.is_ok() & answered(named) {
            layers::close();
            then();
        }
    });
}

/// A field's text, if the player has still to be asked for a name.
fn name_to_ask() -> Option<RwSignal<String>> {
    peek(|view| view.name_to_ask.clone()).map(RwSignal::new)
}

fn name_field(text: RwSignal<String>) -> impl IntoView {
    view! { <TextField label=say::your_name() text autocomplete="given-name" autocapitalize="words" /> }
}

/// Asks for the player's name first, if that has never been done.
pub fn with_name(then: impl Fn() + Send + Sync + 'static) {
    match peek(|view| view.name_to_ask.clone()) {
        Some(suggested) => ask_name(suggested, true, Arc::new(then)),
        None => then(),
    }
}

pub fn ask_name(suggested: String, may_skip: bool, then: Then) {
    layers::open_dialog(move || {
        let (name, then, anyway) = (RwSignal::new(suggested.clone()), then.clone(), then.clone());
        let skip =
            move || after_naming(Some(RwSignal::default()), Box::new(|_| true), anyway.clone());
        view! {
            <Dialog title=say::whats_your_name()>
                <p>{say::name_why()}</p>
                <Form label=say::keep_the_name() send=move |answered| after_naming(Some(name), answered, then.clone())>
                    {name_field(name)}
                </Form>
                {may_skip.then(|| view! { <Button look="link" label=say::skip() press=skip /> })}
            </Dialog>
        }
    });
}

/// From that day's result, or else from today. Its first link is sent at once.
pub fn start_group(from: Option<Date>) {
    layers::open_dialog(move || {
        let (group, name) = (RwSignal::new(String::from(say::family_group())), name_to_ask());
        let send = move |answered: Answered| {
            let (group, typed) = (group.get(), name.map(|name| name.get()));
            ipc::enqueue(async move {
                let named = if let Some(typed) = typed { set_name(typed).await } else { Ok(()) };
                let started = match named {
                    Ok(()) => ipc::ask(StartGroup { name: group, from }).await,
                    Err(why) => Err(why),
                };
                let table = started.as_ref().ok().and_then(|it| it.group.clone().zip(it.date));
                if let (true, Some((group, date))) = (answered(started.map(drop)), table) {
                    layers::close();
                    share_table(group.key, date);
                }
            });
        };
        view! {
            <Dialog title=say::start_a_group()>
                <p>{say::start_a_group_why()}</p>
                <Form label=say::start_and_send() send>
                    <TextField label=say::groups_name() text=group autocapitalize="words" />
                    {name.map(name_field)}
                </Form>
            </Dialog>
        }
    });
}

pub fn invite(Invitation { group, members }: Invitation) {
    layers::open_dialog(move || {
        let (name, members) = (name_to_ask(), members.clone());
        // A device that knows no name is as likely to have forgotten its player as to have a new one.
        let (has_members, asks_which) = (!members.is_empty(), RwSignal::new(name.is_some()));
        let which = move || {
            match asks_which.get() {
            true => view! {
                <h3>{say::which_one_are_you()}</h3>
                <div class="people">{members.iter().cloned().map(claim).collect_view()}</div>
                <h3>{say::new_here()}</h3>
            }
            .into_any(),
            false => view! { <Button look="link" label=say::already_in_it() press=move || asks_which.set(true) /> }.into_any(),
        }
        };
        let join: Then = Arc::new(|| answer_invitation(AnswerInvitation::JoinAsNew));
        view! {
            <Dialog title=say::join_group(&group)>
                <p>{say::join_why()}</p>
                {has_members.then_some(which)}
                <Form label=say::join_the_group() send=move |answered| after_naming(name, answered, join.clone())>
                    {name.map(name_field)}
                </Form>
                <div class="buttons quiet">
                    <Answer look="link" label=say::just_play() then=|| answer_invitation(AnswerInvitation::Decline) />
                    <ExitLink exit=Exit::Browser taking=Taking::LastLink />
                    <ExitLink exit=Exit::App taking=Taking::LastLink />
                </div>
            </Dialog>
        }
    });
}

/// To be somebody who has played today spends today's try, so a slip of the finger must not do it.
fn claim((person, score): (Person, Option<u64>)) -> impl IntoView {
    let (name, key) = (names::public(&person), person.key);
    let label = say::i_am(&name);
    let join = move || {
        layers::close();
        answer_invitation(AnswerInvitation::JoinAs(key.clone()));
    };
    let press = move || {
        let Some(score) = score.filter(|_| peek(|view| !view.today_is_done)) else { return join() };
        let (name, join) = (name.clone(), join.clone());
        layers::open_dialog(move || {
            let (why, join) = (say::has_played_today(&name, words::number(score)), join.clone());
            view! { <Dialog title=say::are_you(&name)><p>{why}</p> <Answers yes=say::yes_thats_me() then=join /></Dialog> }
        });
    };
    view! { <Button label press /> }
}
