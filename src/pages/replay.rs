//! Watching a game.

use dobbar_protocol::{About, Action, Replay, Rules, Seek};
use leptos::prelude::*;

use super::{can_review, open_review, open_share, play};
use crate::{
    board::LiveBoard,
    ipc,
    language::say,
    layers,
    state::complain,
    timers::every,
    widgets::{Button, Page, Speed},
    words,
};

const STEP_MILLIS: [u64; 3] = [700, 220, 40];

pub fn game_name(about: &About) -> String {
    match about.date {
        Some(_) if about.rules == Rules::classic() => say::daily_game().into(),
        _ => words::rules(&about.rules),
    }
}

pub fn open_replay(replay: Replay) {
    layers::open_page(move || {
        let (replay, about) = (StoredValue::new(replay.clone()), replay.about.clone());
        let (at, reviewable) = (RwSignal::new(about.moves), can_review(&about));
        let title = about.date.map_or(game_name(&about), words::date);
        view! {
            <Page title>
                <Viewer replay=replay.get_value() at />
                <div class="buttons quiet">
                    <Button look="link" icon="share-2" label=say::share() press=move || open_share(replay.get_value()) />
                    <Show when=move || reviewable>
                        <Button look="link" icon="chart-line" label=say::review() press=move || open_review(replay.get_value()) />
                    </Show>
                </div>
            </Page>
        }
    });
}

/// The watched game after `at` moves, with the controls that change `at`.
#[component]
pub fn Viewer(
    replay: Replay,
    at: RwSignal<usize>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let (total, over) = (replay.about.moves, replay.about.over);
    let frame = RwSignal::new(replay.last);
    Effect::new(move || {
        at.track();
        // Read again in turn, so a drag of the scrubber asks only for where it has got to.
        ipc::in_turn(async move {
            let shown = frame.try_with_untracked(|frame| frame.moves);
            let Some(wanted) = at.try_get_untracked().filter(|&at| Some(at) != shown) else {
                return;
            };
            match ipc::ask(Seek(wanted)).await {
                Ok(found) => _ = frame.try_set(found),
                Err(problem) => complain(&problem),
            }
        });
    });

    let (running, speed) = (RwSignal::new(false), RwSignal::new(1));
    let go_to = move |moves: usize| {
        at.set(moves.min(total));
        if moves >= total {
            running.set(false);
        }
    };
    let step = move |by: isize| go_to(at.get_untracked().saturating_add_signed(by));
    every(move || running.get().then(|| STEP_MILLIS[speed.get()]), move || step(1));
    let toggle = move |_| {
        if at.get_untracked() == total {
            at.set(0);
        }
        running.update(|running| *running = !*running);
    };
    let place = move || say::move_of(words::number(frame.read().moves), words::number(total));
    let at_the_end = Signal::derive(move || over && at.get() == total);
    view! {
        <div class="stage watched"><LiveBoard frame /></div>
        <p class="spread">
            <span>{place}</span>
            <b>{say::score()} " " {move || words::number(frame.read().score)}</b>
        </p>
        {children.map(|children| children())}
        <input
            type="range"
            aria-label=say::moves()
            max=total
            prop:value=move || at.get().to_string()
            on:input=move |event| go_to(event_target_value(&event).parse().unwrap_or(0))
        />
        <div class="transport">
            <Button look="bare" icon="skip-back" label=say::step_back() press=move || step(-1) />
            <button type="button" class="bare" aria-label=move || if running.get() { say::pause() } else { say::watch() } on:click=toggle>
                {move || view! { <crate::widgets::Icon name=if running.get() { "pause" } else { "play" } /> }}
            </button>
            <Button look="bare" icon="skip-forward" label=say::step_forward() press=move || step(1) />
            <Speed speed />
        </div>
        <Button label=say::play_on() disabled=at_the_end press=move || play(Action::PlayOn(at.get_untracked())) />
    }
}
