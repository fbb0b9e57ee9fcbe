//! Stepping through a watched game.

use dobbar_protocol::{GameAction, Replay, Rules, Seek};
use leptos::prelude::*;

use crate::{
    actions::play,
    board::LiveBoard,
    ipc,
    language::say,
    listeners::follow_shape,
    navigation::{Destination, navigate},
    state::show_error,
    timers::every,
    widgets::{Button, Icon, Speed, SpeedChoice},
    words,
};

fn step_millis(speed: Speed) -> u64 {
    match speed {
        Speed::Slow => 700,
        Speed::Steady => 220,
        Speed::Fast => 40,
    }
}

/// The watched game after `at` moves, with the controls that change `at`.
#[component]
pub fn Viewer(replay: Replay, at: RwSignal<usize>, children: Children) -> impl IntoView {
    let (game, total, over) = (replay.handle, replay.game.moves, replay.game.over);
    let is_classic = replay.game.rules == Rules::classic();
    let frame = RwSignal::new(replay.last);
    Effect::new(move || {
        at.track();
        // `at` is read when the job runs, so a drag of the scrubber skips the places that it passed.
        ipc::enqueue(async move {
            let shown = frame.try_with_untracked(|frame| frame.moves);
            let Some(moves) = at.try_get_untracked().filter(|&at| Some(at) != shown) else {
                return;
            };
            let with_motion = shown.is_some_and(|shown| moves == shown + 1);
            match ipc::ask(Seek { game, moves, with_motion }).await {
                Ok(found) => _ = frame.try_set(found),
                Err(error) => show_error(&error),
            }
        });
    });

    let (stage, upright) = (NodeRef::new(), RwSignal::new(false));
    follow_shape(stage, upright);
    let (running, speed) = (RwSignal::new(false), RwSignal::default());
    let go_to = move |moves: usize| {
        at.set(moves.min(total));
        if moves >= total {
            running.set(false);
        }
    };
    let step = move |by: isize| go_to(at.get_untracked().saturating_add_signed(by));
    every(move || running.get().then(|| step_millis(speed.get())), move || step(1));
    let toggle = move |_| {
        if at.get_untracked() == total {
            at.set(0);
        }
        running.update(|running| *running = !*running);
    };
    let place = move || say::move_of(words::number(frame.read().moves), words::number(total));
    let at_the_end = Signal::derive(move || over && at.get() == total);
    view! {
        <div class="viewer">
            <div class="stage" node_ref=stage><LiveBoard frame upright /></div>
            <div class="controls">
                <p class="spread">
                    <span>{place}</span>
                    <b>{say::score()} " " {move || words::number(frame.read().score)}</b>
                </p>
                <input
                    type="range"
                    aria-label=say::moves()
                    max=total
                    prop:value=move || at.get().to_string()
                    on:input=move |event| go_to(event_target_value(&event).parse().unwrap_or(0))
                />
                <div class="transport">
                    <Button look="bare" icon="skip-back" label=say::step_back() repeats=true press=move || step(-1) />
                    <button type="button" class="bare main" aria-label=move || if running.get() { say::pause() } else { say::watch() } on:click=toggle>
                        {move || view! { <Icon name=if running.get() { "pause" } else { "play" } /> }}
                    </button>
                    <Button look="bare" icon="skip-forward" label=say::step_forward() repeats=true press=move || step(1) />
                    <SpeedChoice speed />
                </div>
                <Button label=say::play_on() disabled=at_the_end press=move || play(GameAction::PlayOn { game, moves: at.get_untracked() }) />
                <div class="buttons quiet">
                    {children()}
                    <Show when=move || is_classic>
                        <Button look="link" icon="microscope" label=say::analyse() press=move || navigate(Destination::Analysis(frame.read_untracked().board.numbers())) />
                    </Show>
                </div>
            </div>
        </div>
    }
}
