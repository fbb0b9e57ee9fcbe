//! Undo, redo and the coach's button. In a ranked game they end the try, so they share one button.

use dobbar_protocol::GameAction;
use leptos::prelude::*;

use super::{
    coach::{Coach, CoachButton},
    help::{allow_the_coach, undo},
    live_coach::CoachSwitch,
};
use crate::{actions::act, language::say, state::part, widgets::Button};

#[component]
pub fn Tools(coach: Coach) -> impl IntoView {
    let (at_start, can_redo) = (part(|view| view.game.moves == 0), part(|view| view.can_redo));
    let is_costly = part(|view| view.game.at_stake() && view.settings.ask_first);
    // Undo comes last, so that it stays under the finger when Redo takes the card's place.
    let all = move || {
        view! {
            <CoachSwitch />
            <CoachButton coach />
            <Show when=move || can_redo.get()>
                <Button look="bare" icon="redo-2" label=say::redo() repeats=true press=|| act(GameAction::Redo) />
            </Show>
            <Button look="pill tool" icon="undo-2" label=say::undo() repeats=true press=undo disabled=at_start />
        }
    };
    view! {
        <div class="tools">
            <Show when=move || is_costly.get() fallback=all>
                <Button look="pill tool" icon="lightbulb" label=say::help() press=move || allow_the_coach(coach.start_thinking()) />
            </Show>
        </div>
    }
}
