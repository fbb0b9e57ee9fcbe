//! Hiding a group's members, and leaving it.

use dobbar_protocol::{FriendsAct, GroupView, Person};
use leptos::prelude::*;

use crate::{
    friends::names,
    language::say,
    layers,
    state::request,
    widgets::{Button, Dialog, Switch, confirm},
};

pub fn open(view: Memo<Option<GroupView>>) {
    let Some(GroupView { day, members, .. }) = view.get_untracked() else { return };
    let Some(group) = day.group.map(|group| group.key) else { return };
    layers::open_dialog(move || {
        let row = |(person, is_hidden): &(Person, bool)| {
            let (group, member, on) =
                (group.clone(), person.key.clone(), RwSignal::new(!is_hidden));
            let set = move |is_shown: bool| {
                on.set(is_shown);
                request(
                    FriendsAct::Hide {
                        group: group.clone(),
                        member: member.clone(),
                        hidden: !is_shown,
                    },
                    drop,
                );
            };
            view! { <Switch label=names::public(person) on set /> }
        };
        let (rows, group) = (members.iter().map(row).collect_view(), group.clone());
        let leave = move || {
            // The group's page lies under this dialog.
            layers::close();
            layers::close();
            request(FriendsAct::Leave(group.clone()), drop);
        };
        let ask =
            move || confirm(say::leave_the_group(), say::leave_why(), say::leave(), leave.clone());
        let why = if members.is_empty() { say::no_other_members() } else { say::members_why() };
        view! {
            <Dialog title=say::members()>
                <p>{why}</p>
                <div class="rows one-line">{rows}</div>
                <Button label=say::leave_the_group() press=ask />
            </Dialog>
        }
    });
}
