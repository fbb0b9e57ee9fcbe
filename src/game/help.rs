//! Undo and hints end a ranked game, so the player is first told what they cost.

use std::sync::Arc;

use dobbar_protocol::{Act, Action, Cause, Consent, Family, GameAction, View};
use leptos::{prelude::*, task::spawn_local};

use super::Extra;
use crate::{
    actions::{Then, act_then, attempt},
    ipc,
    language::say,
    later, layers,
    state::{change_settings, part, peek, show_error},
    widgets::{Answer, Answers, Button, Dialog, Switch},
    words,
};

pub fn undo() {
    take(GameAction::Undo, Arc::new(|| {}));
}

/// Calls `then` once the game on the board is one that the coach may see.
pub fn allow_the_coach(then: Then) {
    take(GameAction::TakeHelp, then);
}

/// Decided in the queue, so that it goes by the game that the action would really meet.
fn take(action: GameAction, then: Then) {
    ipc::enqueue(async move {
        if action == GameAction::Undo && peek(|view| view.game.moves == 0) {
            return;
        }
        if !peek(|view| is_unstarted_day(view) || (view.game.at_stake() && view.settings.ask_first))
        {
            go_ahead(action, then).await;
        } else if untrack(layers::at_game) {
            let hint = (action == GameAction::TakeHelp).then_some(then);
            later::with(|_| {
                layers::open_dialog(move || later::draw(Extra::CostOfHelp(hint.clone())))
            });
        }
    });
}

async fn go_ahead(action: GameAction, then: Then) {
    if action != GameAction::TakeHelp
        || !peek(|view| view.game.at_stake() && !is_unstarted_day(view))
    {
        return attempt(action.into(), Consent::default(), then).await;
    }
    // This waits for the coach, which the queue of swipes must not. A swipe meanwhile calls it off.
    let act = Act {
        stamp: peek(|view| view.stamp.clone()),
        action: action.into(),
        consent: Consent::default(),
    };
    spawn_local(async move {
        match ipc::ask(act).await {
            Ok(reply) if !reply.view.game.ranked => act_then(Action::Refresh, then),
            Err(error) if error.cause != Cause::Stopped => show_error(&error),
            _ => {}
        }
    });
}

/// Help is then given on another deal, and costs nothing.
fn is_unstarted_day(view: &View) -> bool {
    view.game.at_stake() && view.game.date.is_some() && view.game.moves == 0
}

fn cost(view: &View) -> String {
    let score = words::number(view.game.score);
    match view.game.date {
        Some(date) if date == view.today => say::ends_todays_try(score),
        Some(date) => say::ends_days_try(words::weekday(date), score),
        None if view.game.moves == 0 => say::makes_it_practice().into(),
        None => say::ends_ranked_game(score),
    }
}

/// It follows the view, because sync may bring more moves while the question is open. With no
/// `hint`, only Undo was asked for.
pub fn question(hint: Option<Then>) -> impl IntoView {
    let is_free = part(is_unstarted_day);
    move || match hint.clone() {
        Some(hint) if is_free.get() => offer_another_deal(hint).into_any(),
        hint => state_the_cost(hint).into_any(),
    }
}

fn offer_another_deal(hint: Then) -> impl IntoView {
    let then = move || ipc::enqueue(go_ahead(GameAction::TakeHelp, hint.clone()));
    view! {
        <Dialog title=say::help_elsewhere()>
            <p>{say::help_elsewhere_why()}</p>
            <Answers yes=say::practise() then />
        </Dialog>
    }
}

fn state_the_cost(hint: Option<Then>) -> impl IntoView {
    let (cost, stop_asking) = (part(cost), RwSignal::new(false));
    let answer = move |label, action, then: Then| {
        let then = move || {
            if stop_asking.get_untracked() {
                change_settings(|settings| settings.ask_first = false);
            }
            ipc::enqueue(go_ahead(action, then.clone()));
        };
        view! { <Answer label then /> }
    };
    let (can_undo, has_coach) =
        peek(|view| (view.game.moves > 0, view.game.rules.family != Family::Numberwang));
    view! {
        <Dialog title=say::carry_on_as_practice()>
            <p><b>{cost}</b> " " {peek(|view| view.has_rankings).then(say::groups_see_it)} " " {say::practice_copy()}</p>
            <Switch label=say::do_not_ask_again() on=stop_asking set=move |on| stop_asking.set(on) />
            <div class="buttons">
                {can_undo.then(|| answer(say::undo(), GameAction::Undo, Arc::new(|| {})))}
                {hint.filter(|_| has_coach).map(|then| answer(say::hint(), GameAction::TakeHelp, then))}
            </div>
            <Button look="pill main" label=say::keep_it_ranked() press=layers::close />
        </Dialog>
    }
}
