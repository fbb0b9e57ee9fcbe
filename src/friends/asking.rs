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
    state::{peek, perform, show_error, state},
    widgets::{Answer, Answered, Button, Dialog, Form, TextField},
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

/// With no form to show an error in, a toast does.
fn without_a_form() -> Answered {
    Box::new(|named| {
        named.err().iter().for_each(show_error);
        true
    })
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
            move || after_naming(Some(RwSignal::default()), without_a_form(), anyway.clone());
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

/// With any score that they have today.
type Member = (Person, Option<u64>);

pub fn invite(Invitation { group, members }: Invitation) {
    // Nothing is kept until it is answered, so a reload has to follow the link again.
    layers::open_dialog_of_link(state().last_link.get_untracked(), move || {
        let (name, members) = (name_to_ask(), members.clone());
        // A device that knows no name is as likely to have forgotten its player as to have a new one.
        let (has_members, asks_which) = (!members.is_empty(), RwSignal::new(name.is_some()));
        let known = members.clone();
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
        let send = move |answered: Answered| {
            let (typed, join) =
                (name.map(|it| lower_case(it.get_untracked().trim())), join.clone());
            let is_namesake =
                |it: &&Member| typed.is_some() && it.0.name.as_deref().map(lower_case) == typed;
            match known.iter().find(is_namesake) {
                None => after_naming(name, answered, join),
                Some(member) => {
                    answered(Ok(()));
                    let as_new = move || after_naming(name, without_a_form(), join.clone());
                    make_sure(member.clone(), Some(Arc::new(as_new)));
                }
            }
        };
        view! {
            <Dialog title=say::join_group(&group)>
                <p>{say::join_why()}</p>
                {has_members.then_some(which)}
                <Form label=say::join_the_group() send>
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

/// To be somebody who has played today spends today's try, or gives them a second result, so a slip of
/// the finger must not do it.
fn claim((person, score): Member) -> impl IntoView {
    let label = say::i_am(names::public(&person));
    let press = move || match score {
        Some(_) => make_sure((person.clone(), score), None),
        None => join_as(&person),
    };
    view! { <Button label press /> }
}

fn join_as(person: &Person) {
    layers::close();
    answer_invitation(AnswerInvitation::JoinAs(person.key.clone()));
}

/// `as_new` is for a player who typed this member's name, and may only share it.
fn make_sure((person, score): Member, as_new: Option<Then>) {
    layers::open_dialog(move || {
        let (name, person) = (names::public(&person), person.clone());
        let why = match score.map(words::number) {
            None => say::is_a_member(&name),
            Some(score) if peek(|view| view.today_is_done) => say::has_another_score(&name, score),
            Some(score) => say::has_played_today(&name, score),
        };
        let no = match as_new.clone() {
            Some(then) => {
                view! { <Answer label=say::only_the_same_name() then=move || then() /> }.into_any()
            }
            None => view! { <Button label=say::cancel() press=layers::close /> }.into_any(),
        };
        view! {
            <Dialog title=say::are_you(&name)>
                <p>{why}</p>
                <div class="buttons">{no} <Answer look="pill main" label=say::yes_thats_me() then=move || join_as(&person) /></div>
            </Dialog>
        }
    });
}

/// The browser's own, since Rust's tables would slow a friend's link.
fn lower_case(name: &str) -> String {
    js_sys::JsString::from(name).to_lower_case().into()
}
