//! The questions that a request may raise before it costs the player a game.

use std::sync::Arc;

use dobbar_protocol::{Action, Cause, Consent, RequestError};
use leptos::prelude::*;

use crate::{
    ipc,
    language::say,
    layers,
    state::{peek, perform},
    widgets::{Answer, Answers, Button, Dialog},
    words,
};

/// Sends the request again, with the player's answer.
pub type Retry = Arc<dyn Fn(Consent) + Send + Sync>;

/// What the request was for. Only watching can be put off until after the player's own try.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Play,
    Watch,
}

/// Puts the question that an error stands for. False if it stands for none.
pub fn ask(error: &RequestError, purpose: Purpose, given: Consent, retry: Retry) -> bool {
    let score = error.detail.parse().unwrap_or(0);
    let cause = error.cause;
    if cause.asks_consent() {
        layers::open_dialog(move || match cause {
            Cause::WouldBeHelp => would_be_help(score, purpose, given, retry.clone()).into_any(),
            Cause::RankedBoard => ranked_board(score, given, retry.clone()).into_any(),
            _ => would_replace(score, given, retry.clone()).into_any(),
        });
    }
    cause.asks_consent()
}

fn answer(retry: &Retry, consent: Consent) -> impl Fn() + use<> {
    let retry = retry.clone();
    move || retry(consent)
}

fn would_be_help(score: u64, purpose: Purpose, given: Consent, retry: Retry) -> impl IntoView {
    let cost = match score {
        0 => say::see_the_luck_untried().into(),
        _ => say::see_the_luck_at(words::number(score)),
    };
    let answers = move || {
        let accept = answer(&retry, Consent { help: true, ..given });
        let put_off = answer(&retry, Consent { play_first: true, ..given });
        match purpose {
            Purpose::Play => view! { <Answers yes=say::carry_on() then=accept /> }.into_any(),
            Purpose::Watch => view! {
                <Answer look="pill main" label=say::play_first() then=put_off />
                <Answer label=say::watch_now() then=accept />
            }
            .into_any(),
        }
    };
    view! {
        <Dialog title=say::see_the_luck()>
            <p>{cost}</p>
            {answers()}
        </Dialog>
    }
}

fn ranked_board(score: u64, given: Consent, retry: Retry) -> impl IntoView {
    view! {
        <Dialog title=say::ranked_board()>
            <p>{say::ranked_board_why(words::number(score))}</p>
            <Answers yes=say::carry_on() then=answer(&retry, Consent { help: true, ..given }) />
        </Dialog>
    }
}

fn would_replace(score: u64, given: Consent, retry: Retry) -> impl IntoView {
    let go_back = || {
        layers::close_all();
        ipc::enqueue(perform(Action::ChoosePractice));
    };
    view! {
        <Dialog title=say::replace_practice()>
            <p>{say::replace_practice_why(words::number(score))} " " <b>{peek(|view| view.has_coached_game).then(say::replaces_the_coached)}</b></p>
            <Answers yes=say::replace_it() then=answer(&retry, Consent { replace: true, ..given }) />
            <Button look="link" icon="play" label=say::back_to_practice() press=go_back />
        </Dialog>
    }
}
