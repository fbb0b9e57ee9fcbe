//! Undo, redo and the coach's buttons.

use dobbar_protocol::Action;
use leptos::prelude::*;

use super::Coach;
use crate::{
    language::say,
    layers,
    state::{act, part, peek, prefer},
    widgets::{Answers, Button, Dialog, Switch},
};

/// Asks first if this would turn a ranked game into practice.
pub fn with_consent(then: impl Fn() + Copy + Send + Sync + 'static) {
    if !peek(|view| view.about.at_stake() && view.settings.ask_first) {
        return then();
    }
    layers::open_dialog(move || {
        let stop_asking = ArcRwSignal::new(false);
        let (shown, set) = (stop_asking.clone(), stop_asking.clone());
        let go_ahead = move || {
            if stop_asking.get_untracked() {
                prefer(|settings| settings.ask_first = false);
            }
            then();
        };
        view! {
            <Dialog title=say::carry_on_as_practice()>
                <p>{say::carry_on_as_practice_why()}</p>
                <Switch label=say::do_not_ask_again() on=shown set=move |on| set.set(on) />
                <Answers yes=say::carry_on() then=go_ahead />
            </Dialog>
        }
    });
}

pub fn undo() {
    if peek(|view| view.about.moves > 0) {
        with_consent(|| act(Action::Undo));
    }
}

#[component]
pub fn Tools(coach: Coach) -> impl IntoView {
    let (at_start, can_redo) = (part(|view| view.about.moves == 0), part(|view| view.can_redo));
    view! {
        <div class="tools">
            <div>
                <Show when=move || can_redo.get()>
                    <Button look="tool" icon="redo-2" label=say::redo() press=|| act(Action::Redo) />
                </Show>
            </div>
            <Button look="tool" icon="undo-2" label=say::undo() press=undo disabled=at_start />
            <super::coach::CoachButtons coach />
        </div>
    }
}
