//! Asks whether the player's games may join the account that is signing in.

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
    let GamesQuestion { account: name, games, played_in } = question;
    let answer = |label, are_mine: bool| {
        view! { <Button label press=move || account.send(AccountAct::GamesAreMine(are_mine)) /> }
    };
    // Neither answer is the main one, so that nobody gives it without reading.
    view! {
        <h2>{say::are_these_yours()}</h2>
        <p>{played_in.map_or(say::played_signed_out().into(), say::played_in)}</p>
        <p class="panel">{words::some_games(&games)}</p>
        <p>{say::are_these_yours_why(name)}</p>
        {answer(say::yes_mine(), true)}
        {answer(say::not_mine(), false)}
        <Button look="link" label=say::cancel() press=move || account.send(AccountAct::CancelSignIn) />
        <Waiting when=account.busy label=say::working() />
    }
}
