//! Hints and autoplay on the game screen.

use std::sync::Arc;

use dobbar_protocol::{AskHint, AskMove, Cause, Family, GameAction, Hint, Request};
use leptos::{prelude::*, task::spawn_local};

use super::help::allow_the_coach;
use crate::{
    actions::Then,
    effects::{effect, effect_with_last},
    ipc,
    language::say,
    layers,
    listeners::visible,
    reasons,
    state::{part, peek, perform, show_error, state},
    timers::after,
    widgets::{Icon, Speed, SpeedChoice},
};

fn pause_millis(speed: Speed) -> u64 {
    match speed {
        Speed::Slow => 600,
        Speed::Steady => 160,
        Speed::Fast => 0,
    }
}

#[derive(Clone, PartialEq)]
enum Activity {
    Idle,
    Thinking,
    Advising(Hint),
    Playing,
}

#[derive(Clone, Copy)]
pub struct Coach {
    activity: RwSignal<Activity>,
    speed: RwSignal<Speed>,
}

/// Calls `then` with the answer, unless the game has moved on while the coach thought.
fn ask_coach<R: Request + 'static>(request: R, then: impl FnOnce(Option<R::Answer>) + 'static) {
    let asked_at = peek(|view| view.stamp.clone());
    spawn_local(async move {
        let answer = ipc::ask(request).await;
        if peek(|view| view.stamp == asked_at) {
            match answer {
                Ok(answer) => then(Some(answer)),
                // A newer request has replaced this one.
                Err(error) if error.cause == Cause::Stopped => {}
                Err(error) => {
                    show_error(&error);
                    then(None);
                }
            }
        }
    });
}

impl Coach {
    pub fn new() -> Self {
        let coach = Self { activity: RwSignal::new(Activity::Idle), speed: RwSignal::default() };
        let (stamp, visible) = (part(|view| view.stamp.clone()), visible());
        let playing = Memo::new(move |_| coach.is_playing());
        // Advice is for one position, and autoplay for one game.
        effect_with_last(move |last_game: Option<String>| {
            let game = stamp.get().game;
            match coach.activity.get_untracked() {
                Activity::Idle => {}
                Activity::Playing if last_game.as_ref() == Some(&game) => {}
                _ => coach.stop(),
            }
            game
        });
        effect(move || {
            if playing.get() && visible.get() && layers::at_game() {
                stamp.track();
                after(pause_millis(coach.speed.get_untracked()), move || coach.play_a_move());
            }
        });
        coach
    }

    pub fn is_active(self) -> bool {
        *self.activity.read() != Activity::Idle
    }

    pub fn is_playing(self) -> bool {
        self.activity.try_with(|activity| *activity == Activity::Playing) == Some(true)
    }

    pub fn hint(self) -> Option<Hint> {
        if let Activity::Advising(hint) = self.activity.get() { Some(hint) } else { None }
    }

    fn stop(self) {
        self.activity.set(Activity::Idle);
    }

    pub fn start_thinking(self) -> Then {
        // A frame later, so that the change of game is not taken for a reason to stop.
        Arc::new(move || request_animation_frame(move || self.think()))
    }

    fn think(self) {
        self.activity.set(Activity::Thinking);
        ask_coach(AskHint, move |hint| {
            if *self.activity.read_untracked() == Activity::Thinking {
                self.activity.set(hint.flatten().map_or(Activity::Idle, Activity::Advising));
            }
        });
    }

    fn play_a_move(self) {
        let asked_at = peek(|view| view.stamp.clone());
        ask_coach(AskMove, move |swipe| {
            match swipe.flatten() {
                _ if !untrack(|| self.is_playing()) => {}
                // A change of game may be queued ahead, and the coach must not move in a ranked one.
                Some(swipe) => ipc::enqueue(async move {
                    if peek(|view| view.stamp == asked_at) {
                        perform(GameAction::Swipe(swipe)).await;
                    }
                }),
                None => self.stop(),
            }
        });
    }
}

/// Once a hint is showing, the button offers autoplay, so the first screen needs only the one.
#[component]
pub fn CoachButton(coach: Coach) -> impl IntoView {
    let has_coach = part(|view| view.game.rules.family != Family::Numberwang);
    let face = Memo::new(move |_| match *coach.activity.read() {
        Activity::Idle | Activity::Thinking => ("lightbulb", say::hint()),
        Activity::Advising(_) => ("play", say::autoplay()),
        Activity::Playing => ("square", say::stop()),
    });
    let press = move |_| match coach.activity.get_untracked() {
        Activity::Idle | Activity::Thinking => allow_the_coach(coach.start_thinking()),
        Activity::Advising(_) => coach.activity.set(Activity::Playing),
        Activity::Playing => coach.stop(),
    };
    view! {
        <Show when=move || has_coach.get()>
            <button type="button" class="pill tool" on:click=press>
                {move || view! { <Icon name=face.get().0 /> }}
                <span>{move || face.get().1}</span>
            </button>
        </Show>
    }
}

#[component]
pub fn Advice(coach: Coach) -> impl IntoView {
    let download = state().coach_download;
    move || match coach.activity.get() {
        _ if download.read().is_some() => {
            view! { <p>{download.get().map(say::fetching_coach)}</p> }.into_any()
        }
        Activity::Idle => ().into_any(),
        Activity::Thinking => view! { <p>{say::thinking()}</p> }.into_any(),
        Activity::Playing => view! { <SpeedChoice speed=coach.speed /> }.into_any(),
        Activity::Advising(hint) => {
            view! { <p class="hint">{reasons::recommend(hint)}</p> }.into_any()
        }
    }
}
