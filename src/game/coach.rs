//! Hints and autoplay on the game screen.

use dobbar_protocol::{Action, AskHint, Cause, Effort, Family, Hint, Swipe};
use leptos::{prelude::*, task::spawn_local};

use super::tools::with_consent;
use crate::{
    ipc,
    language::say,
    layers,
    state::{complain, part, peek, perform},
    timers::{after, visible},
    widgets::{Arrow, Button, Speed},
    words,
};

const AUTOPLAY_PAUSES: [u64; 3] = [600, 160, 0];

#[derive(Clone, PartialEq)]
enum Doing {
    Nothing,
    Thinking,
    Advising(Hint),
    Playing,
}

#[derive(Clone, Copy)]
pub struct Coach {
    doing: RwSignal<Doing>,
    speed: RwSignal<usize>,
}

/// Calls `then` with the hint, unless the game has moved on while the coach thought.
fn consult(effort: Effort, then: impl FnOnce(Option<Hint>) + 'static) {
    let asked_at = peek(|view| view.stamp.clone());
    spawn_local(async move {
        let hint = ipc::ask(AskHint(effort)).await;
        if peek(|view| view.stamp == asked_at) {
            match hint {
                Ok(hint) => then(Some(hint)),
                Err(problem) if problem.cause == Cause::Stopped => {}
                Err(problem) => {
                    complain(&problem);
                    then(None);
                }
            }
        }
    });
}

impl Coach {
    pub fn new() -> Self {
        let coach = Self { doing: RwSignal::new(Doing::Nothing), speed: RwSignal::new(1) };
        let (stamp, visible) = (part(|view| view.stamp.clone()), visible());
        let playing = Memo::new(move |_| coach.is_playing());
        // Advice is for one position, and autoplay for one game.
        Effect::new(move |last_game: Option<String>| {
            let game = stamp.get().game;
            match coach.doing.get_untracked() {
                Doing::Nothing => {}
                Doing::Playing if last_game.as_ref() == Some(&game) => {}
                _ => coach.stop(),
            }
            game
        });
        Effect::new(move || {
            if playing.get() && visible.get() && layers::at_game() {
                stamp.track();
                after(AUTOPLAY_PAUSES[coach.speed.get_untracked()], move || coach.play_a_move());
            }
        });
        coach
    }

    pub fn is_speaking(self) -> bool {
        *self.doing.read() != Doing::Nothing
    }

    pub fn is_playing(self) -> bool {
        self.doing.try_with(|doing| *doing == Doing::Playing) == Some(true)
    }

    pub fn best_swipe(self) -> Option<Swipe> {
        match &*self.doing.read() {
            Doing::Advising(hint) => hint.swipes.first().map(|&(swipe, _)| swipe),
            _ => None,
        }
    }

    fn stop(self) {
        self.doing.set(Doing::Nothing);
    }

    fn hint(self) {
        with_consent(move || {
            ipc::in_turn(perform(Action::TakeHelp));
            // A frame later, so that the change of game is not taken for a reason to stop.
            ipc::in_turn(async move { request_animation_frame(move || self.think()) });
        });
    }

    fn think(self) {
        self.doing.set(Doing::Thinking);
        consult(Effort::Deep, move |hint| {
            if *self.doing.read_untracked() == Doing::Thinking {
                self.doing.set(hint.map_or(Doing::Nothing, Doing::Advising));
            }
        });
    }

    fn play_a_move(self) {
        let asked_at = peek(|view| view.stamp.clone());
        consult(Effort::Quick, move |hint| {
            match hint.and_then(|hint| hint.swipes.first().copied()) {
                _ if !untrack(|| self.is_playing()) => {}
                // A change of game may be queued ahead, and the coach must not move in a ranked one.
                Some((swipe, _)) => ipc::in_turn(async move {
                    if peek(|view| view.stamp == asked_at) {
                        perform(Action::Swipe(swipe)).await;
                    }
                }),
                None => self.stop(),
            }
        });
    }
}

/// Autoplay is offered beside a hint, so the first screen has only the one button.
#[component]
pub fn CoachButtons(coach: Coach) -> impl IntoView {
    let has_coach = part(|view| view.about.rules.family != Family::Numberwang);
    let offered = Memo::new(move |_| coach.is_speaking().then(|| coach.is_playing()));
    let autoplay = move || {
        let (icon, label, doing) = match offered.get()? {
            true => ("square", say::stop(), Doing::Nothing),
            false => ("play", say::autoplay(), Doing::Playing),
        };
        Some(
            view! { <Button look="tool" icon label press=move || coach.doing.set(doing.clone()) /> },
        )
    };
    view! {
        <Show when=move || has_coach.get()>
            <Button look="tool" icon="lightbulb" label=say::hint() press=move || coach.hint() />
        </Show>
        <div>{autoplay}</div>
    }
}

#[component]
pub fn Advice(coach: Coach) -> impl IntoView {
    move || match coach.doing.get() {
        Doing::Nothing => ().into_any(),
        Doing::Thinking => view! { <p>{say::thinking()}</p> }.into_any(),
        Doing::Playing => view! { <Speed speed=coach.speed /> }.into_any(),
        Doing::Advising(hint) => {
            let swipes = hint.swipes.into_iter().enumerate().map(|(rank, (swipe, share))| {
                // A close second must not round up to look like the best.
                let worth = words::percent(share.min(0.99));
                view! {
                    <li>
                        <Arrow swipe />
                        <span class="unseen">{words::swipe(swipe)} " "</span>
                        {if rank == 0 { say::grades(0).into() } else { worth }}
                    </li>
                }
            });
            view! { <ol class="advice">{swipes.collect_view()}</ol> }.into_any()
        }
    }
}
