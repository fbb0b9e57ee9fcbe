//! The coach that stays on in a practice game, and speaks after a mistake, or a slip in guarding the corner.

use dobbar_protocol::{AskPrompt, AskWarning, GameAction, Rules, View, Warning};
use leptos::{prelude::*, task::spawn_local};

use super::coach::Coach;
use crate::{
    effects::{effect, effect_with_last},
    ipc,
    language::say,
    reasons,
    state::{change_settings, part, peek, perform, toast},
    widgets::{Button, Icon},
    words,
};

/// Somebody who swipes fast has moved on before they can read it.
const MOVES_SHOWN: usize = 6;

fn can_stay_on(view: &View) -> bool {
    !view.is_coached && !view.game.ranked && view.game.rules == Rules::classic()
}

fn is_on(view: &View) -> bool {
    view.is_coached || can_stay_on(view) && view.settings.coach_on == Some(true)
}

/// The swipe to speak of, for as long as that lasts.
pub fn watch(coach: Coach) -> RwSignal<Option<Warning>> {
    let warning = RwSignal::new(None::<Warning>);
    // The moves that need no judging. A request that a newer one replaces leaves this as it was.
    let seen = StoredValue::new(0);
    let now = part(|view| (view.stamp.game.clone(), view.game.moves, is_on(view)));
    effect_with_last(move |before: Option<(String, usize)>| {
        let (game, moves, is_on) = now.get();
        let is_same_game = before.as_ref().is_some_and(|before| before.0 == game);
        let is_recent = |it: &mut Warning| {
            is_on && is_same_game && (it.at + 1..=it.at + MOVES_SHOWN).contains(&moves)
        };
        warning.maybe_update(|shown| shown.take_if(|it| !is_recent(it)).is_some());
        let has_moved = is_same_game && before.is_some_and(|before| before.1 < moves);
        if is_on && has_moved && !untrack(|| coach.is_playing()) {
            let game = game.clone();
            spawn_local(async move {
                let Ok(found) = ipc::ask(AskWarning(seen.get_value())).await else { return };
                if peek(|view| view.stamp.game == game && view.game.moves >= moves) {
                    seen.try_set_value(moves);
                    found.into_iter().for_each(|found| _ = warning.try_set(Some(found)));
                }
            });
        } else {
            seen.set_value(moves);
        }
        (game, moves)
    });
    warning
}

pub fn speak(Warning { at, played, analysis }: Warning) -> impl IntoView {
    let take_back = move || {
        ipc::enqueue(async move {
            for _ in at..peek(|view| view.game.moves) {
                perform(GameAction::Undo).await;
            }
        });
    };
    view! {
        <div class="now spoken">
            <p class="words" role="alert">{reasons::explain(&analysis, played)}</p>
            <Button look="link" label=say::take_it_back() press=take_back />
        </div>
    }
}

#[component]
pub fn CoachSwitch() -> impl IntoView {
    let (is_offered, is_on) = (part(can_stay_on), part(is_on));
    let toggle = move |_| {
        let on = !is_on.get_untracked();
        change_settings(move |settings| settings.coach_on = Some(on));
        toast(if on { say::coach_is_on() } else { say::coach_is_off() });
    };
    view! {
        <Show when=move || is_offered.get()>
            <button type="button" class="bare coach-switch" title=say::coach_on() aria-label=say::coach_on() aria-pressed=move || is_on.get().to_string() on:click=toggle>
                <Icon name="graduation-cap" />
            </button>
        </Show>
    }
}

/// What the teacher says before a swipe in the course's whole game.
pub fn prompt() -> Memo<Option<String>> {
    let (prompt, taught) =
        (RwSignal::new(None), part(|view| view.is_coached.then(|| view.stamp.clone())));
    effect(move || match taught.get() {
        None => prompt.set(None),
        Some(stamp) => spawn_local(async move {
            let found = ipc::ask(AskPrompt).await.ok().flatten();
            if peek(|view| view.stamp == stamp) {
                let top = words::tile(peek(|view| view.game.top));
                prompt.try_set(found.map(|it| say::prompt(it, top)));
            }
        }),
    });
    Memo::new(move |_| prompt.get())
}
