//! Sends the player's actions on the game, in order, and puts any question that they raise.

use std::sync::Arc;

use dobbar_protocol::{Action, Consent};

use crate::{
    consent::Purpose,
    ipc, later, layers,
    state::{send, show_error},
};

/// Runs once an action has been done, and not if it failed or the player said no.
pub type Then = Arc<dyn Fn() + Send + Sync>;

pub fn act(action: impl Into<Action>) {
    later::forget_what_was_asked();
    act_then(action.into(), Arc::new(|| {}));
}

pub fn act_then(action: Action, then: Then) {
    enqueue(action, Consent::default(), then);
}

/// Acts from a page, and goes back to the game.
pub fn play(action: impl Into<Action>) {
    act_then(action.into(), Arc::new(layers::close_all));
}

fn enqueue(action: Action, consent: Consent, then: Then) {
    ipc::enqueue(attempt(action, consent, then));
}

/// Call from a job in [`ipc::enqueue`].
pub async fn attempt(action: Action, consent: Consent, then: Then) {
    let Err(error) = send(action.clone(), consent).await else { return then() };
    let retry = move |consent| enqueue(action.clone(), consent, then.clone());
    if !error.cause.asks_consent() {
        return show_error(&error);
    }
    later::with(move |later| {
        _ = (later.ask_consent)(&error, Purpose::Play, consent, Arc::new(retry))
    });
}
