//! Undo, redo and the coach's button.

use dobbar_protocol::GameAction;
use leptos::prelude::*;

use super::{
    blunder::CoachSwitch,
    coach::{Coach, CoachButton},
    help::undo,
};
use crate::{actions::act, language::say, state::part, widgets::Button};

#[component]
pub fn Tools(coach: Coach) -> impl IntoView {
    let (at_start, can_redo) = (part(|view| view.game.moves == 0), part(|view| view.can_redo));
    view! {
        <div class="tools">
            <Button look="pill tool" icon="undo-2" label=say::undo() repeats=true press=undo disabled=at_start />
            <Show when=move || can_redo.get()>
                <Button look="bare" icon="redo-2" label=say::redo() repeats=true press=|| act(GameAction::Redo) />
            </Show>
            <CoachButton coach />
            <CoachSwitch />
        </div>
    }
}
