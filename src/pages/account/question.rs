//! Asks whether the games on this device may join the account that is signing in.

use dobbar_protocol::{AccountAct, GamesQuestion};
use leptos::prelude::*;

use super::form::Account;
use crate::{
    language::say,
    widgets::{Button, Waiting},
    words,
};

#[component]
pub fn Question(account: Account, question: GamesQuestion) -> impl IntoView {
    let whose = match (question.owned, question.owner) {
        (true, Some(owner)) => say::games_of(owner),
        (true, None) => say::games_of_another().into(),
        (false, _) => say::games_of_nobody().into(),
    };
    let answer = |add: bool, look| {
        let label = if add { say::add_them() } else { say::keep_apart() };
        view! { <Button look label press=move || account.send(AccountAct::AddDevicesGames(add)) /> }
    };
    // Another account's games stay out unless the player says otherwise.
    let add_by_default = !question.owned;
    view! {
        <h2>{say::add_games()}</h2>
        <p>{say::games_here(words::number(question.games))} " " {whose}</p>
        <p>{say::add_games_why(question.account)}</p>
        {answer(add_by_default, "pill main")}
        {answer(!add_by_default, "pill")}
        <Button look="link" label=say::cancel() press=move || account.send(AccountAct::SignOut) />
        <Waiting when=account.busy label=say::working() />
    }
}
